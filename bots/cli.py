"""The `navvu` command. Imports wait inside the commands, so that `--help` is quick."""

import atexit
import errno
import gc
import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from models.languages import DEFAULT, PACK_OF
from models.puns.context import ContextMethod

if TYPE_CHECKING:
    from bots.settings import Settings
    from bots.shell import Shell

MAX_COUNT = 100
_OBJECTS_PER_COLLECTION = 100_000
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
JokeLanguage = StrEnum("JokeLanguage", {c: c for c, p in PACK_OF.items() if p.joke_maker})  # type: ignore[misc]
PunLanguage = StrEnum(  # type: ignore[misc]
    "PunLanguage", {c: c for c, p in PACK_OF.items() if p.pun_maker or c == DEFAULT}
)
USUAL_LANGUAGE = JokeLanguage(DEFAULT)
USUAL_PUN_LANGUAGE = PunLanguage(DEFAULT)

app = typer.Typer(
    help="Navvu: jokes, puns and laughs for Telegram and Discord, in English and Telugu.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Config = Annotated[Path | None, typer.Option(help="The settings file, if not ./config.yaml.")]
Topic = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TOPIC|-]", help="Picked for you if left out; - reads one per line."),
]
Count = Annotated[int, typer.Option("-n", min=1, max=MAX_COUNT, help="How many for each topic.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same result.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object per input.")]


@app.command()
def joke(
    topic: Topic = None,
    count: Count = 1,
    seed: Seed = None,
    language: Annotated[
        JokeLanguage, typer.Option(help="The language to joke in.")
    ] = USUAL_LANGUAGE,
    as_json: Json = False,
    config: Config = None,
) -> None:
    """Tell an "I like my X like I like my Y, Z" joke."""
    _shell(config, as_json).jokes(topic, count, seed, language)


@app.command()
def pun(
    word: Topic = None,
    count: Count = 1,
    seed: Seed = None,
    language: Annotated[
        PunLanguage, typer.Option(help="The language to pun in.")
    ] = USUAL_PUN_LANGUAGE,
    live: Annotated[bool, typer.Option("--live", help="Generate now; skip the reserve.")] = False,
    senses: Annotated[
        tuple[str, str] | None, typer.Option(metavar="A B", help="Two definitions to pun on.")
    ] = None,
    context: Annotated[
        ContextMethod | None,
        typer.Option(case_sensitive=False, help="How to find the other words; implies --live."),
    ] = None,
    as_json: Json = False,
    config: Config = None,
) -> None:
    """Make a pun on a word."""
    if language != DEFAULT:
        if live or senses or context:
            raise typer.BadParameter(f"--live, --senses and --context need --language {DEFAULT}.")
        _shell(config, as_json).own_puns(word, count, seed, language)
    elif live or senses or context:
        method = context or ContextMethod.PHRASE
        _shell(config, as_json).live_puns(word, count, seed, senses, method)
    else:
        _shell(config, as_json).puns(word, count, seed)


@app.command()
def detect(
    file: Annotated[
        str,
        typer.Argument(metavar="FILE|-", help="Lines of text, .jsonl, or a chat export."),
    ],
    as_json: Json = False,
    config: Config = None,
) -> None:
    """Score messages for humor, and say which the bot would react to."""
    from bots.wiring import build_policy

    _shell(config, as_json).detect(file, build_policy(_settings(config)))


@app.command()
def translit(
    text: Annotated[list[str], typer.Argument(metavar="TEXT|-", help="- reads one per line.")],
    everything: Annotated[bool, typer.Option("--all", help="Convert English words too.")] = False,
    config: Config = None,
) -> None:
    """Write romanized Telugu in Telugu script."""
    _shell(config, as_json=False).translit(text, everything)


@app.command()
def chat(config: Config = None) -> None:
    """Talk to the whole bot in this terminal, with no token."""
    from bots import terminal

    terminal.chat(_settings(config))


@app.command()
def run(config: Config = None) -> None:
    """Serve every platform that has a token."""
    from bots import serve

    serve.run(_settings(config))


@app.command()
def download(config: Config = None) -> None:
    """Download and convert the base models now, so that later runs need no network."""
    from bots.logs import configure_logging
    from bots.wiring import build_models, secrets

    settings = _settings(config)
    configure_logging(settings.log_level, secrets(settings))
    print(*build_models(settings).download(), sep="\n", flush=True)


@app.command()
def doctor(config: Config = None) -> None:
    """Check the settings, tokens, database and models, and say how to fix each."""
    from bots import doctor

    raise typer.Exit(doctor.doctor(_settings(config)))


def _settings(config: Path | None) -> "Settings":
    from bots.settings import load_settings

    return load_settings(config)


def _shell(config: Path | None, as_json: bool) -> "Shell":
    from bots.shell import Shell
    from bots.wiring import build_models

    return Shell(build_models(_settings(config)), as_json)


def main() -> None:
    """Run a command. A failure that the user can mend is one sentence, not a traceback."""
    # The arrays here are small; idle BLAS threads would only compete with the transformers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.argv[1:2] == ["run"]:
        from bots.heap import restart_with_lean_malloc

        restart_with_lean_malloc()
    elif sys.argv[1:2] in (["joke"], ["pun"]):
        # Loading makes no garbage, and walking the lexicons, on the way out too, is a fifth of it.
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        atexit.register(gc.freeze)
    if sys.stdout is None:
        sys.exit("Standard output is closed.")
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except OSError as error:
        if error.filename or error.errno not in _NO_ROOM:
            raise
        # Python would try the rest again as it exits, and complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(f"Cannot write the output: {error.strerror}.")
    except Exception as error:
        from adapters.exports import InputError
        from bots.settings import SettingsError
        from models.runtime.errors import ModelError

        if not isinstance(error, InputError | SettingsError | ModelError):
            raise
        sys.exit(str(error))
