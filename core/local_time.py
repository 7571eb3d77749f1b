"""A time of day in a time zone, every day or once a week."""

import itertools
import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from core.feature import Declined

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TYPED = re.compile(
    r"(?:(?P<day>[a-z]{3,9}) )?(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-5][0-9]))?"
    r"(?: ?(?P<half>[ap]m))?(?: (?P<zone>.{1,40}))?"
)


@dataclass(frozen=True)
class LocalTime:
    zone: str
    minute: int
    """Since midnight."""
    weekday: int | None = None

    def first_after(self, moment: float) -> float:
        """When the clocks change, a skipped time comes that much later, and a repeated one once."""
        zone, at = ZoneInfo(self.zone), time(*divmod(self.minute, 60))
        yesterday = datetime.fromtimestamp(moment, zone).date() - timedelta(1)
        days = (yesterday + timedelta(count) for count in itertools.count())
        wanted = (day for day in days if self.weekday in (None, day.weekday()))
        moments = (datetime.combine(day, at, zone).timestamp() for day in wanted)
        return next(each for each in moments if each > moment)

    @property
    def clock(self) -> str:
        return f"{self.minute // 60:02}:{self.minute % 60:02}"


def parse(text: str, is_weekly: bool, usual_zone: str | None) -> LocalTime | None:
    """As in "fri 6pm Asia/Kolkata". None if it is not a time. It may block, to list the zones."""
    typed = _TYPED.fullmatch(" ".join(text.casefold().split()))
    if not typed or bool(typed["day"]) != is_weekly:
        return None
    hour, half = int(typed["hour"]), typed["half"]
    days = [n for n, name in enumerate(WEEKDAYS) if is_weekly and name.startswith(typed["day"])]
    if hour not in (range(1, 13) if half else range(24)) or (is_weekly and not days):
        return None
    zone = _zones().get(typed["zone"].replace(" ", "_")) if typed["zone"] else usual_zone
    if not zone:
        raise Declined("unknown_zone")
    hour = hour % 12 + 12 * (half == "pm") if half else hour
    return LocalTime(zone, 60 * hour + int(typed["minute"] or 0), days[0] if days else None)


@cache
def _zones() -> dict[str, str]:
    """By full name and by city. Etc/GMT+5 is left out, since it means five hours behind."""
    names = sorted(name for name in available_timezones() if "/" in name and "Etc/" not in name)
    cities = {name.rpartition("/")[2].casefold(): name for name in reversed(names)}
    return cities | {name.casefold(): name for name in (*names, "UTC")}
