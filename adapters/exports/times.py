"""Dates as each exporter's locale writes them, as seconds."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from adapters.exports.text import InputError

MOMENT = (
    r"(?P<date>\d{1,4}[./-] ?(?:\d{1,2}|[A-Za-z]{3})[./-] ?\d{1,4})\.?,?\s"
    r"(?P<hour>\d{1,2})[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d))?"
    r"(?:\s?(?P<half>[AaPp])\.?\s?[Mm]\.?)?"
)
_ORDERS = ("dmy", "mdy", "ymd")


def iso_seconds(timestamp: str) -> float:
    moment = datetime.fromisoformat(timestamp)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


class Timeline:
    """Only the gaps between messages matter, so 03/04 need not be settled as March or April.

    Of the orders that fit every date so far, the one that puts a message soonest after the last
    is taken. It is wrong only if a chat is silent for a month or more, to within a day.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._last: dict[str, float] = {}
        self._at = 0.0

    def seconds(self, moment: re.Match[str], line: int) -> float:
        readings = {}
        for order in self._last or _ORDERS:
            with suppress(ValueError):
                readings[order] = _seconds(moment, order)
        if not readings:
            raise InputError(
                f"{self._name}, line {line}: the date is impossible, or in a new order."
            )
        gaps = [at - self._last.get(order, 0) for order, at in readings.items()]
        self._at += min((gap for gap in gaps if gap >= 0), default=max(gaps))
        self._last = readings
        return self._at


def _seconds(moment: re.Match[str], order: str) -> float:
    date = dict(zip(order, re.findall(r"\w+", moment["date"]), strict=True))
    month = datetime.strptime(date["m"], "%b").month if date["m"].isalpha() else int(date["m"])
    if len(date["y"]) not in (2, 4):
        raise ValueError("not a year")
    year, hour = int(date["y"]), int(moment["hour"])
    if moment["half"]:
        hour = hour % 12 + 12 * (moment["half"] in "Pp")
    clock = hour, int(moment["minute"]), int(moment["second"] or 0)
    return datetime(
        year + 2000 * (year < 100), month, int(date["d"]), *clock, tzinfo=UTC
    ).timestamp()
