"""`navvu doctor`: checks the set-up, and says how to fix each fault."""

import asyncio

from rich.console import Console
from rich.text import Text

from adapters.discord.checkup import check_discord
from adapters.platform import Finding
from adapters.sql.store import SqlStore
from adapters.telegram.checkup import check_telegram
from bots import wiring
from bots.logs import configure_logging
from bots.settings import Settings, SettingsError
from core.ports import StoreError
from models.puns.writers import EndpointError, RemoteWriter

_MARKS = {True: ("ok  ", "green"), None: ("note", "yellow"), False: ("FAIL", "bold red")}


def doctor(settings: Settings) -> int:
    """Print the findings, and return the exit status: 1 if the bot could not run as set up."""
    configure_logging("error", wiring.secrets(settings))
    findings = asyncio.run(examine(settings, wiring.build_models(settings).missing()))
    console = Console(soft_wrap=True)
    for finding in findings:
        console.print(Text.assemble(_MARKS[finding.ok], " ", finding.text))
    return int(any(finding.ok is False for finding in findings))


async def examine(settings: Settings, missing_models: list[str]) -> list[Finding]:
    return [
        Finding(True, "The settings are valid."),
        _check_models(missing_models),
        *await asyncio.to_thread(_check_endpoint, settings),
        *await _check_database(settings),
        *await _check_platforms(settings),
    ]


def _check_models(missing: list[str]) -> Finding:
    if not missing:
        return Finding(True, "The models are downloaded.")
    cure = "Each is fetched when it is first needed; `navvu download` fetches them now."
    return Finding(None, f"Not downloaded yet, or damaged: {', '.join(missing)}. {cure}")


def _check_endpoint(settings: Settings) -> list[Finding]:
    if not (endpoint := wiring.pun_endpoint(settings)):
        return []
    try:
        RemoteWriter(endpoint).try_out()
    except EndpointError as error:
        return [Finding(False, f"{error} Check models.endpoint and ENDPOINT_API_KEY.")]
    return [Finding(True, f"The pun endpoint answers with {endpoint.model}.")]


async def _check_database(settings: Settings) -> list[Finding]:
    try:
        store = await SqlStore.open(wiring.database_url(settings))
    except StoreError as error:
        return [Finding(False, f"{error} Check DATABASE_URL and storage.sqlite_file.")]
    store.close()
    warning = wiring.disposable_disk_warning(settings)
    return [Finding(None, warning) if warning else Finding(True, f"Data goes to {store.location}.")]


async def _check_platforms(settings: Settings) -> list[Finding]:
    findings, emoji = [], settings.defaults.emoji
    try:
        if telegram := wiring.telegram_options(settings):
            findings += await check_telegram(telegram, emoji)
    except SettingsError as error:
        findings.append(Finding(False, str(error)))
    if discord := wiring.discord_options(settings):
        findings += await check_discord(discord, emoji)
    return findings or [Finding(False, wiring.NO_TOKEN)]
