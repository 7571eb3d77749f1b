"""Finds the NAVVU_ variables that set nothing, which pydantic-settings would pass over."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import get_args, get_origin

from pydantic import BaseModel

PREFIX, DELIMITER = "NAVVU_", "__"
# Kubernetes gives every container such variables for each service, which may be named navvu.
_SERVICE_LINK = re.compile(r"NAVVU(_[A-Z0-9]+)*_(SERVICE_(HOST|PORT\w*)|PORT(_\d+_\w+)?)")


def names_of(model: type[BaseModel], prefix: str = PREFIX) -> Iterator[str]:
    """A variable for each key. That of a map ends in the delimiter, since any key may follow."""
    for key, field in model.model_fields.items():
        name = prefix + key.upper()
        yield name
        if get_origin(field.annotation) is dict:
            yield name + DELIMITER
        for kind in (field.annotation, *get_args(field.annotation)):
            if get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, BaseModel):
                yield from names_of(kind, name + DELIMITER)


def complaint(variables: Collection[str], known: Collection[str]) -> str | None:
    """A sentence about the first variable that is neither `known` nor somebody else's."""
    given = sorted(name.upper() for name in variables)
    maps = tuple(name for name in known if name.endswith(DELIMITER))
    for name in given:
        if not name.startswith(PREFIX) or name in known or name.startswith(maps):
            continue
        if "KUBERNETES_SERVICE_HOST" in given and _SERVICE_LINK.fullmatch(name):
            continue
        unprefixed = name.removeprefix(PREFIX).replace(DELIMITER, "_")
        close = [unprefixed] if unprefixed in known else get_close_matches(name, known, 1, 0.7)
        advice = f"did you mean {close[0]}?" if close else "config.yaml lists them all."
        return f"{name} is not a setting; {advice}"
    return None
