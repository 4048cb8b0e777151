"""What a camera tells the referee, as plain values."""

from dataclasses import dataclass
from typing import Literal

# "there" is a die that was never seen to arrive; "unknown" one that came, but not plainly how.
Arrival = Literal["tumbled", "placed", "unknown", "there"]


@dataclass(frozen=True)
class SeenDie:
    id: int  # stays with a die until it is thrown again
    face: int
    arrival: Arrival = "tumbled"
    doubt: str = ""
    hidden: bool = False  # under a hand, or perhaps already in it
    faint: bool = False  # may be no die at all


@dataclass(frozen=True)
class Sighting:
    """Every die at rest on the table."""

    time: float  # seconds
    dice: tuple[SeenDie, ...]
    unread: int = 0  # dice of a new throw that rolled out of the picture or cannot be read
