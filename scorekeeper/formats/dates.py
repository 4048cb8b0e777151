"""When a game was played, as people write it. With no zone, a time is this computer's."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from scorekeeper.errors import Refused

DAYS = "%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"
TIMES = "%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p"
PADDING = re.compile(
    r"[-/.,]|\bat\b|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)"
)
YEARS = range(1971, 3000)  # Windows has no local time outside these


def read_date(text: str) -> datetime:
    """Reads a date as a time in UTC, taking noon if only a day is given.

    Text that is no date, or could be either of two, raises `Refused`.
    """
    found = sorted({each for each in _readings(text) if each.year in YEARS})
    if not found:
        raise Refused(
            f"{text[:40]!r} is not a date from {YEARS[0]} on. Write it like 'date: 2026-12-22', "
            "or 'date: 2026-12-22 19:30'."
        )
    if found[1:]:
        either = " or ".join(f"'date: {each:%Y-%m-%d}'" for each in found)
        raise Refused(f"{text[:40]!r} could be either of two days. Write {either}.")
    return found[0].astimezone(UTC)


def write_date(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def _readings(text: str) -> list[datetime]:
    if ":" in text:
        with suppress(ValueError):
            return [datetime.fromisoformat(text)]
    words, found = " ".join(PADDING.sub(" ", text.lower()).split()), []
    for day in DAYS:
        with suppress(ValueError):
            found.append(datetime.strptime(words, day).replace(hour=12))
        for time in TIMES:
            with suppress(ValueError):
                found.append(datetime.strptime(words, f"{day} {time}"))
    return found
