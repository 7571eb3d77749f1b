"""Logging that cannot leak a token or a message, at any level."""

import copy
import logging
import traceback
from collections.abc import Iterable, Iterator

_OURS = ("bots", "adapters", "core", "models")
_HIDDEN = "…"


def configure_logging(level: str, secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(secrets))
    # Below WARNING, the libraries log whole requests and updates.
    libraries = logging.ERROR if level == "error" else logging.WARNING
    logging.basicConfig(level=libraries, handlers=[handler], force=True)
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in str(record.msg))
    for package in _OURS:
        logging.getLogger(package).setLevel(level.upper())


class DiscreetFormatter(logging.Formatter):
    """Leaves out whatever could quote a user: exceptions' messages, and libraries' arguments."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        error = record.exc_info[1] if record.exc_info else None
        record.exc_info = record.exc_text = None
        if record.name.partition(".")[0] not in _OURS:
            record.msg = str(record.msg).partition("\n")[0]
            arguments = record.args if isinstance(record.args, tuple) else ()
            record.args = tuple(a if isinstance(a, int | float) else _HIDDEN for a in arguments)
        text = "\n".join([super().format(record), *_trace(error)])
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        return text


def _trace(error: BaseException | None) -> Iterator[str]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        # These two name a file, a host or a module, which an operator needs.
        detail = f" ({error})" if isinstance(error, OSError | ImportError) else ""
        yield f"{type(error).__qualname__}{detail}, raised at:"
        yield "".join(traceback.format_tb(error.__traceback__)).rstrip()
        error = error.__cause__ or error.__context__
