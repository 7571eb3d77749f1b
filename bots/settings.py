"""Settings: config.yaml, overridden by the environment. Secrets come only from the environment."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import pydantic_settings
import yaml
from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    DotEnvSettingsSource,
    EnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bots import variables
from models.languages import LOCALES
from models.runtime.recipes import REVISIONS

CONFIG_FILE = Path("config.yaml")


class SettingsError(Exception):
    """The settings cannot be used. The message is one sentence that names the key."""


def _address(*schemes: str) -> AfterValidator:
    def check(url: str) -> str:
        if not re.fullmatch(rf"({'|'.join(schemes)})://[^\s/]+\S*", url, re.IGNORECASE):
            raise ValueError(f"must be an address that starts with {schemes[0]}://")
        return url.rstrip("/")

    return AfterValidator(check)


def _secret(pattern: str, expected: str) -> BeforeValidator:
    def check(value: str | None) -> str | None:
        if value and not re.fullmatch(pattern, value.strip()):
            raise ValueError(f"must be {expected}")
        return value and value.strip()

    return BeforeValidator(check)


def _known_language(typed: str) -> str:
    codes = {code.lower(): code for code in (*LOCALES, "auto")}
    if typed.strip().lower() not in codes:
        raise ValueError(f"must be one of {', '.join(codes.values())}")
    return codes[typed.strip().lower()]


def _in_home(path: Path) -> Path:
    if "\0" in str(path):
        raise ValueError("must be a path")
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError(f"starts with {path.parts[0]}, which is no user's home folder") from None


def _base_model(typed: str) -> str:
    names = {name.lower(): name for name in REVISIONS}
    if typed.lower() not in names:
        raise ValueError(f"must be one of {', '.join(REVISIONS)}")
    return names[typed.lower()]


AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Url = Annotated[str, _address("https", "http")]
HomePath = Annotated[Path, AfterValidator(_in_home)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Defaults(Section):
    sensitivity: Annotated[Literal["low", "normal", "high"], AnyCase] = "normal"
    emoji: str = "🤣"
    cooldown_seconds: int = Field(default=120, ge=0, le=86_400)
    language: Annotated[str, AfterValidator(_known_language)] = "auto"


class Tagging(Section):
    force_consent: bool = False
    quiet_minutes: float = Field(default=30, ge=0)
    wait_seconds: float = Field(default=15, ge=0, le=60)


class Operator(Section):
    contact: str | None = Field(default=None, max_length=200)


class Limits(Section):
    user_commands_per_minute: int = Field(default=12, ge=1)
    chat_commands_per_minute: int = Field(default=20, ge=1)
    pun_queue: int = Field(default=8, ge=1)
    tagging_queue: int = Field(default=2000, ge=1)
    max_age_seconds: float = Field(default=120, ge=1)


class Storage(Section):
    sqlite_file: HomePath | None = None
    grace_days: float = Field(default=7, ge=0)


class Telegram(Section):
    api_url: Url = "https://api.telegram.org"
    webhook_url: Url | None = None
    require_consent: bool = True


class Discord(Section):
    api_url: Url = "https://discord.com/api/v10"
    gateway_url: Annotated[str, _address("wss", "ws")] = "wss://gateway.discord.gg"
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: tuple[int, ...] | None = Field(default=None, min_length=1)

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if any(not 0 <= shard < (self.shard_count or 0) for shard in self.shard_ids or ()):
            raise ValueError("needs a shard_count above every number in shard_ids")
        return self


class Http(Section):
    host: str | None = None
    port: int | None = Field(default=None, ge=1, le=65_535)


class Endpoint(Section):
    url: Url
    model: str
    timeout_seconds: float = Field(default=10, gt=0)


class Models(Section):
    cache_dir: HomePath | None = None
    folders: dict[Annotated[str, AfterValidator(_base_model)], HomePath] = {}
    threads: int = Field(default=2, ge=1)
    live_puns: bool = True
    endpoint: Endpoint | None = None


class _FromEnvironment(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )


class Environment(_FromEnvironment):
    """The variables that have no key in config.yaml."""

    telegram_token: Annotated[
        SecretStr | None, _secret(r"[0-9]+:[A-Za-z0-9_-]+", "digits, a colon, then letters")
    ] = Field(default=None, validation_alias=AliasChoices("telegram_token", "telegram_bot_token"))
    telegram_webhook_secret: Annotated[
        SecretStr | None, _secret(r"[A-Za-z0-9_-]{1,256}", "up to 256 letters, digits, _ or -")
    ] = None
    discord_token: Annotated[SecretStr | None, _secret(r"[!-~]+", "the token alone")] = Field(
        default=None, validation_alias=AliasChoices("discord_token", "discord_bot_token")
    )
    database_url: Annotated[SecretStr | None, _secret(r".*", "one line")] = None
    endpoint_api_key: Annotated[SecretStr | None, _secret(r"[!-~]+", "the key alone")] = None
    port: int | None = Field(default=None, ge=1, le=65_535)
    dyno: str | None = None


class Settings(_FromEnvironment):
    model_config = SettingsConfigDict(
        env_prefix=variables.PREFIX, env_nested_delimiter=variables.DELIMITER
    )

    defaults: Defaults = Defaults()
    tagging: Tagging = Tagging()
    operator: Operator = Operator()
    limits: Limits = Limits()
    storage: Storage = Storage()
    telegram: Telegram = Telegram()
    discord: Discord = Discord()
    http: Http = Http()
    models: Models = Models()
    log_level: Annotated[Literal["debug", "info", "warning", "error"], AnyCase] = "info"
    environment: Environment

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, dotenv_settings, init_settings  # The file comes in as arguments.


def load_settings(path: Path | None = None) -> Settings:
    """Read `path`; by default config.yaml in the working folder, if there is one."""
    if path is None and CONFIG_FILE.exists():
        path = CONFIG_FILE
    values = _read(path) if path else {}
    try:
        _check_variables()
        return Settings(**values, environment=Environment())
    except ValidationError as invalid:
        error = invalid.errors()[0]
        key = ".".join(map(str, error["loc"])).removesuffix(".[key]")
        key = key.upper() if invalid.title == Environment.__name__ else key
        raise SettingsError(f"{key} {_complaint(error['type'], error['msg'])}.") from None
    except pydantic_settings.SettingsError as error:
        raise SettingsError(f"A NAVVU_ variable is not valid JSON: {error}.") from None
    except UnicodeDecodeError:
        raise SettingsError(".env is not UTF-8; save it as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read .env: {error.strerror}.") from None


def _check_variables() -> None:
    known = [name for name in variables.names_of(Settings) if "_ENVIRONMENT" not in name]
    known += variables.names_of(Environment, prefix="")
    sources = EnvSettingsSource(Settings), DotEnvSettingsSource(Settings)
    given = [name for source in sources for name, value in source.env_vars.items() if value]
    if complaint := variables.complaint(given, known):
        raise SettingsError(complaint)


def _complaint(kind: str, message: str) -> str:
    known = {
        "extra_forbidden": "is not a setting",
        "missing": "is required",
        "model_type": "must be a section, with its keys indented below it",
        "bool_parsing": "must be true or false",
        "int_parsing": "must be a whole number",
        "float_parsing": "must be a number",
        "path_type": "must be a path",
    }
    return known.get(kind) or re.sub("^Value error, ", "", re.sub(r"^\w+ should", "must", message))


def _read(path: Path) -> dict[str, Any]:
    try:
        loader = yaml.SafeLoader(path.read_text(encoding="utf-8-sig"))
        root = loader.get_single_node()
        if root is not None and not isinstance(root, yaml.MappingNode):
            raise SettingsError(f"{path} must hold lines of the form key: value.")
        return _section(loader, root, Settings, path, "") if root else {}
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8; save it as UTF-8.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SettingsError(f"{path}, line {line}: not valid YAML ({error.problem}).") from None
    except (yaml.YAMLError, ValueError):
        raise SettingsError(f"{path} is not valid YAML.") from None


def _section(
    loader: yaml.SafeLoader, node: yaml.MappingNode, model: type[BaseModel], path: Path, prefix: str
) -> dict[str, Any]:
    """A section's values by lower-case key. YAML alone would let a repeated key pass in silence."""
    keys = [name for name in model.model_fields if name != "environment"]
    values: dict[str, Any] = {}
    for key_node, value_node in node.value:
        key = str(key_node.value).lower().replace("-", "_")
        where = f"{path}, line {key_node.start_mark.line + 1}: {prefix}{key}"
        if key in values:
            raise SettingsError(f"{where} is set twice.")
        if key not in keys:
            raise SettingsError(f"{where} is not a setting{_advice(key, keys)}")
        inner = Endpoint if key == "endpoint" else type(model.model_fields[key].default)
        if issubclass(inner, Section) and isinstance(value_node, yaml.MappingNode):
            values[key] = _section(loader, value_node, inner, path, f"{prefix}{key}.")
        else:
            values[key] = loader.construct_object(value_node, deep=True)
    # A key with nothing after it keeps its default.
    return {key: value for key, value in values.items() if value not in (None, {})}


def _advice(key: str, keys: list[str]) -> str:
    if re.search("token|secret|api_key|database", key):
        return "; secrets go in the environment or .env."
    close = get_close_matches(key, keys, n=1)
    return f"; did you mean {close[0]}?" if close else f"; this level has {', '.join(keys)}."
