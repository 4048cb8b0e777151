"""The log of what truly happened. Times are seconds of the film. See docs/simulator.md."""

from dataclasses import dataclass, field
from typing import Literal

How = Literal["tumbled", "set down", "slid", "knocked", "uncovered"]
Role = Literal["counts", "void", "idle"]  # of a tumble


@dataclass(frozen=True)
class TrueThrow:
    """A throw that counts."""

    player: str  # whose turn it is
    thrower: str  # whose arm it is
    faces: list[int]
    way: str
    released: float  # the first die that counts
    stopped: float  # the last die
    uncovered: float  # by then the hand or cup has left


@dataclass(frozen=True)
class Event:
    time: float
    kind: str
    player: str = ""


@dataclass(frozen=True)
class TrueRest:
    """A die comes to rest, or comes into sight again where it lay."""

    time: float
    seen: float | None  # the first frame from then on that shows its top face
    until: float  # it is covered after being seen, or is moved, or the film ends
    die: int  # from 6 on they are spares
    x: float  # of the middle of its top face, in the frame's pixels
    y: float
    width: float
    face: int
    how: How
    role: Role | None
    throw: int | None  # in `Truth.throws`: the throw that it counts in, or that replaces it
    lie: Literal["flat", "cocked", "stacked"]
    moved: float | None  # die widths from its last rest, unless it has been in a fist or a cup


@dataclass
class Truth:
    throws: list[TrueThrow] = field(default_factory=list)
    mishaps: list[Event] = field(default_factory=list)  # and odd habits
    acts: list[Event] = field(default_factory=list)  # when keeping, gathering and passing begin
