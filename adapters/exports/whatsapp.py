"""WhatsApp's text export, from Android or iPhone. It records no replies or reactions."""

import re
from collections.abc import Iterable, Iterator

from adapters.exports.text import blocks
from adapters.exports.times import MOMENT, Timeline
from core.events import Post
from core.preview import Line
from models.text.words import visible

# An iPhone puts this before whatever WhatsApp wrote itself, and before a line that has media.
_MARK = "\u200e"
_HEADING = re.compile(rf"(?P<marked>{_MARK})?(?P<iphone>\[)?{MOMENT}(?(iphone)\]\s|\s[-–]\s)")
# A notice has no sender, though it may quote a group's name that has a colon.
_SENDER = re.compile(r"((?:(?! (?:changed|created) )[^:\n]){1,100}):(?:[^\S\n]|$)", re.MULTILINE)
_MEDIA = re.compile(
    rf"{_MARK}(?:<[^<>\n]{{1,300}}>|[\w ]{{1,20}} omitted)$"
    r"|\A<(?i:[^<>\n]{0,40}(?:omitted|m[eéií]di[ae])[^<>\n]{0,40})>$"
    r"|\A[^\n]{1,200}\.\w{2,4} \(file attached\)$"
    r"|\A(?:null|(?i:location): https://\S+)$",
    re.MULTILINE,
)
_EDITED = re.compile(r"<This message was edited>\s*\Z")
_DELETED = re.compile(r"(This message was deleted|You deleted this message)( \w+ admin.*)?\.?")


def is_export(first_line: str) -> bool:
    return bool(_HEADING.match(first_line))


def read(lines: Iterable[str], name: str) -> Iterator[Line | None]:
    timeline = Timeline(name)
    for number, heading, body in blocks(lines, _HEADING, name):
        at, sender = timeline.seconds(heading, number), _SENDER.match(body)
        text = _text(body[sender.end() :], bool(heading["marked"])) if sender else None
        if sender and text is not None:
            yield Line(Post(str(number), visible(sender[1]), text), "", at)
        else:
            yield None


def _text(written: str, has_media: bool) -> str | None:
    """What the member typed: nothing, for a picture with no caption. None for a notice."""
    text, media = _MEDIA.subn("", _EDITED.sub("", written))
    if not media and text.startswith(_MARK):
        return "" if has_media else None
    if text.startswith("POLL:\n"):
        return ""
    return None if _DELETED.fullmatch(text := visible(text)) else text
