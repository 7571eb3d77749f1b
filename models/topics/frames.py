"""How a topic reads after "I like"."""

import re
from functools import cache

from models.topics.things import FOLDER

_TAKES_NO_OWNER = re.compile(
    r"(?i:the|an?|my|this) "
    r"|(?:not|being|getting|doing|taking|letting|having|losing|making|going|saying) "
    r"|[a-z]{2,}ing (?:a|an|the|my|to|up|in|on|out|for|from|at|with|about|home) "
    r"|[a-z]{2,}ing (?:up|in|out)$"
)


@cache
def listed_frames() -> dict[str, str]:
    lines = FOLDER.with_name("frames.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.partition(" = ") for line in lines if not line.startswith("#"))
    return {form: framed or form for form, _, framed in pairs}


def liked(x: str) -> str:
    """X with "my", unless it has an article or is an activity: "The Sims", "being broke"."""
    return listed_frames().get(x) or (x if _TAKES_NO_OWNER.match(x) else f"my {x}")
