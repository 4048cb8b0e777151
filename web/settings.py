"""What the table remembers from one evening to the next. Each field is stored under its name."""

from dataclasses import dataclass, field, fields
from typing import Any

Area = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture


@dataclass(frozen=True)
class Settings:
    game: str | None = None  # the one on the table
    camera: str = ""  # a webcam's name; or "browser", "phone" or "none"; or "" for the first webcam
    area: Area | None = None
    paused: bool = False
    guide_seen: bool = False
    secret: str = ""
    phone_port: int = 0  # where phones were let in, or 0 while they are shut out
    guests_watch_only: bool = False
    coached: list[str] = field(default_factory=list)  # names
    rule_sets: dict[str, dict[str, Any]] = field(default_factory=dict)  # the family's own, by name

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Settings":
        return cls(**{each.name: stored[each.name] for each in fields(cls) if each.name in stored})
