"""The harmless side of a topic that the safety lists refuse: a festival's sweets, or parenting."""

import re
from functools import cache

from models.languages import PACKS
from models.languages.requests import wish_in
from models.results import MAX_TOPIC_LENGTH
from models.topics.things import plain_words

_LEAD_IN = re.compile("(?:(?:about|on|my|our|the|a) )*")


def safe_side(request: str) -> str:
    """The topic to answer in its place, if the request says nothing else; or else the request."""
    if len(request) > MAX_TOPIC_LENGTH:
        return request
    wish = wish_in(request, ("joke", "pun"))
    plain = " ".join(plain_words(wish.topic if wish and wish.topic else request))
    return _sides().get(_LEAD_IN.sub("", plain, count=1), request)


@cache
def _sides() -> dict[str, str]:
    paths = (path for pack in PACKS for path in pack.folder.glob("safe_sides.txt"))
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    pairs = (line.split(" = ") for line in lines if not line.startswith("#"))
    return {
        " ".join(plain_words(name)): side for side, names in pairs for name in names.split(", ")
    }
