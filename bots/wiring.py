"""Builds the parts from the settings. Each part is imported when asked for, to start quickly."""

from typing import TYPE_CHECKING

from platformdirs import user_data_path
from pydantic import SecretStr

from bots.settings import Settings, SettingsError
from models.options import Endpoint, ModelOptions

if TYPE_CHECKING:
    from adapters.discord.api import DiscordOptions
    from adapters.telegram.api import TelegramOptions
    from core.policy import Policy
    from models.suite import Models

NO_TOKEN = (
    "Set TELEGRAM_TOKEN or DISCORD_TOKEN in the environment or .env; `navvu chat` needs none."
)


def build_models(settings: Settings, is_server: bool = False) -> "Models":
    from models.suite import Models

    chosen = settings.models
    options = ModelOptions(
        chosen.cache_dir,
        chosen.folders,
        chosen.threads,
        chosen.live_puns,
        pun_endpoint(settings),
        is_server,
    )
    return Models(options)


def pun_endpoint(settings: Settings) -> Endpoint | None:
    server, api_key = settings.models.endpoint, _reveal(settings.environment.endpoint_api_key)
    return Endpoint(server.url, server.model, api_key, server.timeout_seconds) if server else None


def build_policy(settings: Settings) -> "Policy":
    from core.policy import ChatSettings, Policy

    return Policy(
        defaults=ChatSettings(**settings.defaults.model_dump()),
        force_consent=settings.tagging.force_consent,
        consent_platforms=frozenset(["telegram"] if settings.telegram.require_consent else []),
        contact=settings.operator.contact,
        quiet_seconds=settings.tagging.quiet_minutes * 60,
        longest_wait_seconds=settings.tagging.wait_seconds,
        grace_days=settings.storage.grace_days,
        **settings.limits.model_dump(),
    )


def database_url(settings: Settings) -> str:
    file = settings.storage.sqlite_file or user_data_path("navvu") / "navvu.db"
    return _reveal(settings.environment.database_url) or f"sqlite:///{file}"


def disposable_disk_warning(settings: Settings) -> str | None:
    if settings.environment.dyno and database_url(settings).lower().startswith("sqlite"):
        return (
            "SQLite is on a dyno's disposable disk, so every restart will lose all settings"
            " and opt-outs; set DATABASE_URL to a PostgreSQL database."
        )
    return None


def http_address(settings: Settings) -> tuple[str, int] | None:
    """Only a host that hands out $PORT gets every interface unasked."""
    given_port = settings.environment.port
    port = given_port or settings.http.port
    host = settings.http.host or ("0.0.0.0" if given_port else "127.0.0.1")
    return (host, port) if port else None


def telegram_options(settings: Settings) -> "TelegramOptions | None":
    if not (token := _reveal(settings.environment.telegram_token)):
        return None
    from adapters.telegram.api import TelegramOptions

    webhook_url = settings.telegram.webhook_url
    secret = _reveal(settings.environment.telegram_webhook_secret)
    if webhook_url and not secret:
        raise SettingsError("telegram.webhook_url needs TELEGRAM_WEBHOOK_SECRET to be set.")
    if webhook_url and not http_address(settings):
        raise SettingsError("telegram.webhook_url needs PORT or http.port to be set.")
    return TelegramOptions(token, settings.telegram.api_url, webhook_url, secret)


def discord_options(settings: Settings) -> "DiscordOptions | None":
    if not (token := _reveal(settings.environment.discord_token)):
        return None
    from adapters.discord.api import DiscordOptions

    return DiscordOptions(token, **settings.discord.model_dump())


def secrets(settings: Settings) -> list[str]:
    values = (value for _, value in settings.environment if isinstance(value, SecretStr))
    return [secret for value in values if (secret := _reveal(value))]


def _reveal(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
