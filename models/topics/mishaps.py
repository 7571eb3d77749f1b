"""Names what went wrong in a sentence about oneself: "i missed my stop" is missing my stop."""

import re

from models.text.inflection import base_form
from models.topics.sorts import sorts

_TOLD = re.compile(
    r"(?:when |so )?(?:i |ive )?(?:just |accidentally )*(?P<verb>[a-z]+) "
    r"(?P<rest>(?:on |over )?(?:my|the|an?) .+?)"
    r"(?: (?:because|and|but|so|again|today|yesterday|twice|this|last|lol)\b.*)?"
)
_IRREGULAR = {"lost": "lose", "broke": "break", "burnt": "burn", "spilt": "spill"}


def mishap_in(sentence: str) -> str:
    """Empty unless its verb is one of the cues of a mishap."""
    told = _TOLD.fullmatch(sentence)
    if not told:
        return ""
    verb = _IRREGULAR.get(told["verb"]) or base_form(told["verb"])
    gerunds = (f"{verb}ing", f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1]}ing")
    cued = (each for each in gerunds if each in sorts()["mishap"].first and verb != told["verb"])
    return next((f"{gerund} {told['rest']}" for gerund in cued), "")
