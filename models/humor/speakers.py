"""Removes the speakers' names from a dialogue that is pasted as "speaker: line"."""

import re

_NAME = r"[A-Za-z\u0c00-\u0c63\u200c\u200d]{1,24}"
# After a line break or a sentence, a name can be "రెండో దొంగ". In mid-sentence, where the turn
# before had no full stop, only the last word is surely the name.
_START = rf"(?:^|(?<=[\n.?!…\"”|]))\s?(?:{_NAME} ){{0,2}}|(?<=\s)"
_NUMBER_OR_ASIDE = r"(?:[ -]?\d)?(?: ?\([^()\n]{1,40}\))?"
# The colon of a link, a smiley, a time or an :emoji: follows no name.
_COLON = r" ?:(?![/)(]|(?<=\d:)\d|\w+:)"
_SPEAKER = re.compile(f"(?:{_START}){_NAME}{_NUMBER_OR_ASIDE}{_COLON}")


def without_speakers(text: str) -> str:
    """The turns alone."""
    return _SPEAKER.sub(" ", text) if ":" in text else text
