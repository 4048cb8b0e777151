"""What the table remembers from one evening to the next. Each field is stored under its name."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, get_type_hints

import msgspec

from scorekeeper.rules.rule_sets import Rules
from vision.reading.family import Family
from web.people import People

Area = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture
Changes = dict[str, Any]  # settings to store, by name

MOST_RULE_SETS = 50


@dataclass(frozen=True)
class Phone:
    """A phone that has scanned the code."""

    id: str
    name: str
    key: str  # a hash of its cookie
    since: datetime
    until: datetime  # the end of that evening
    plays: bool = True
    family: bool = False  # then it never lapses

    @property
    def is_in(self) -> bool:
        return self.family or datetime.now(UTC) < self.until


@dataclass(frozen=True)
class Settings:
    game: str | None = None  # the one on the table
    camera: str = ""  # a webcam's name; or "browser", "phone" or "none"; or "" until one sees dice
    area: Area | None = None
    paused: bool = False
    guide_seen: bool = False
    icon_offered: bool = False
    secret: str = ""
    secret_until: datetime | None = None
    phones: list[Phone] = field(default_factory=list)
    phone_address: str = ""  # this computer's, on the network where they were let in
    phone_port: int = 0  # where phones were let in, or 0 while they are shut out
    guests_watch_only: bool = False  # for phones that scan the code from now on
    stopped_phones: list[str] = field(default_factory=list)  # those that played until that was set
    seated_by_guests: list[str] = field(default_factory=list)  # the keys of people
    show_chances: bool = False
    rule_sets: dict[str, Rules] = field(default_factory=dict)  # the family's own, by name
    removed_rule_sets: dict[str, Rules] = field(default_factory=dict)  # or replaced
    dice: Family = field(default_factory=Family)  # what has been learnt of them
    forgotten_dice: Family = field(default_factory=Family)
    people: People = field(default_factory=People)


def load_settings(stored: dict[str, str]) -> tuple[Settings, list[str]]:
    """Decodes stored settings, and lists the damaged ones, which get their defaults."""
    values: dict[str, Any] = {}
    damaged = []
    for name, kind in get_type_hints(Settings).items():
        try:
            if name in stored:
                values[name] = msgspec.json.decode(stored[name], type=kind)
        except (msgspec.MsgspecError, TypeError):
            damaged.append(name)
    return Settings(**values), damaged
