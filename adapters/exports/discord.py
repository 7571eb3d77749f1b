"""DiscordChatExporter's JSON, CSV and text. Only JSON says what a message answers."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import Any

from adapters.discord.markup import SPOILER
from adapters.exports.history import History, unnamed
from adapters.exports.text import InputError, blocks
from adapters.exports.times import MOMENT, Timeline, iso_seconds
from core.events import Post
from core.preview import Line
from models.text.words import visible

_RULE = "=" * 62
_HEADING = re.compile(rf"\[{MOMENT}\]\s(?P<author>.+?)(?: \(pinned\))?$")
_FOOTER = re.compile(rf"^{_RULE}\nExported .*\n{_RULE}\s*\Z", re.MULTILINE)
_SECTION = re.compile(
    r"^\{(Attachments|Embed|Components|Stickers|Reactions|Forwarded Message)\}$", re.MULTILINE
)
_REACTION = re.compile(r"([^\s,]+)(?: \((\d{1,9})\))?")
_NOTICE = re.compile(
    r"(Joined the server|Pinned a message|Started a (thread|call.*)|Left the group"
    r"|(Added|Removed) (a recipient|\S+ (to|from) the group)|Changed the channel (icon|name))\."
    r"|Changed the channel name: .*"
)
_TAG = re.compile(r"#(\d{4})$")
# A webhook has this where a bot has a number of its own.
_NO_TAG = "0000"
_COLUMNS = {"author", "date", "content"}


def from_json(message: dict[str, Any], history: History) -> Line | None:
    if message.get("type", "Default") not in ("Default", "Reply"):
        return None
    author, reference = message.get("author") or {}, message.get("reference") or {}
    is_bot, forwarded = bool(author.get("isBot")), message.get("forwardedMessage")
    relayed = is_bot and author.get("discriminator") == _NO_TAG and not message.get("interaction")
    text = _text((forwarded or message)["content"])
    post = Post(str(message["id"]), _member(author), text, is_bot, relayed)
    parent = None if forwarded else reference.get("messageId")
    replied_to = history.find(str(parent))[0] if parent else None
    history.remember(post)
    counts, named = [], []
    for reaction in message.get("reactions") or ():
        emoji, users = visible(reaction["emoji"]["name"]), reaction.get("users") or ()
        counts.append((emoji, int(reaction["count"]) - len(users)))
        named += [(str(user["id"]), emoji) for user in users if not user.get("isBot")]
    at = iso_seconds(message["timestamp"])
    return Line(
        post, history.chat, at, replied_to, reactions=unnamed(counts), named_reactions=tuple(named)
    )


def is_text(opening: Sequence[str]) -> bool:
    first = [line.strip() for line in opening if line.strip()][:2]
    return len(first) == 2 and first[0] == _RULE and first[1].startswith("Guild:")


def read_text(lines: Iterable[str], name: str) -> Iterator[Line | None]:
    timeline, channel, is_empty = Timeline(name), _Channel(), True
    for number, heading, body in blocks(lines, _HEADING, name):
        text, *rest = _SECTION.split(_FOOTER.sub("", body))
        sections = dict(zip(rest[::2], rest[1::2], strict=True))
        text = sections.get("Forwarded Message", text).partition("\nOriginally sent: ")[0]
        at, author, is_empty = timeline.seconds(heading, number), heading["author"], False
        yield channel.line(number, author, author, at, text, sections.get("Reactions", ""))
    if is_empty:
        raise InputError(f"{name} has no message with a date that can be read; export it as JSON.")


def csv_delimiter(line: str) -> str | None:
    """None unless this line is the heading of the exporter's CSV."""
    for delimiter in ",;\t":
        if _COLUMNS.issubset(cell.strip().strip('"').lower() for cell in line.split(delimiter)):
            return delimiter
    return None


def read_csv(lines: Iterable[str], name: str) -> Iterator[Line | None]:
    numbered = dropwhile(lambda line: not csv_delimiter(line[1]), enumerate(lines, 1))
    first, heading = next(numbered)
    delimiter = csv_delimiter(heading) or ","
    columns = [cell.strip().strip('"').lower() for cell in heading.split(delimiter)]
    rows = csv.reader((line for _, line in numbered), delimiter=delimiter, strict=True)
    timeline, channel = Timeline(name), _Channel()
    try:
        for row in filter(lambda cells: "".join(cells).strip(), rows):
            cells, number = dict(zip(columns, row, strict=False)), first + rows.line_num
            date, author = cells["date"].strip(), cells["author"].strip()
            moment = re.fullmatch(MOMENT, date)
            at = timeline.seconds(moment, number) if moment else iso_seconds(date)
            # A spreadsheet rounds ids to the likes of 1E+17, which several members may share.
            member = given if (given := cells.get("authorid", "").strip()).isdigit() else author
            yield channel.line(
                number, member, author, at, cells["content"], cells.get("reactions", "")
            )
        return
    except csv.Error as error:
        cause = f"not valid CSV ({error})"
    except KeyError:
        cause = "a column is missing"
    except ValueError:
        cause = "the date cannot be read"
    raise InputError(f"{name}, line {first + rows.line_num}: {cause}.")


class _Channel:
    """Text and CSV mark neither notices nor bots, so these are known by their wording and names."""

    def __init__(self) -> None:
        self._members_lack_tags = False

    def line(
        self, number: int, member: str, name: str, at: float, text: str, reactions: str
    ) -> Line | None:
        if _NOTICE.fullmatch(text := _text(text)):
            return None
        # Since members lost their #1234, only bots have one. In an older export, everybody does.
        tag = _TAG.search(name)
        self._members_lack_tags |= not tag
        by_bot = self._members_lack_tags and tag is not None and tag[1] != _NO_TAG
        counts = ((emoji, int(count or 1)) for emoji, count in _REACTION.findall(reactions))
        return Line(Post(str(number), member, text, by_bot), "", at, reactions=unnamed(counts))


def _text(content: str) -> str:
    return visible(SPOILER.sub(r"\1", content).replace("\r\n", "\n"))


def _member(author: dict[str, Any]) -> str | None:
    known_as = author.get("id") or author.get("name")
    return str(known_as) if known_as else None
