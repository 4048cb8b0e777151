"""What can happen at the table. The camera, the keyboard and taps all make these same moves."""

from dataclasses import dataclass
from typing import Literal

from scorekeeper.rules.scoring import UNSEEN, Faces

KeptBy = Literal["assumed", "seen", "chosen"]
Query = Literal[
    "",
    "count",  # no rule fits this number of dice
    "rolled out",  # a die is missing
    "put down",  # it is not scored, but may have been a throw
    "no throw",  # the reverse
    "dice",  # the `rival` dice may be the ones thrown
    "keep",  # the `rival` dice may have been kept before it
    "bank",  # it is either the same player's or the next one's
    "thrower",  # it may have been thrown out of turn
    "whose",  # it opens a turn, after a gap
    "gap",  # it is in mid-turn, after a gap
    "slow",  # too few frames showed it
]


@dataclass(frozen=True)
class Throw:
    faces: Faces
    kept: Faces | None = None  # None: the best keep that fits whatever comes next
    kept_by: KeptBy = "assumed"
    set_aside: tuple[Faces, ...] = ()  # what seemed to be kept, should the turn go on after all
    unsure: tuple[tuple[int, str], ...] = ()  # which dice the camera doubts, and why
    query: Query = ""  # what else the referee wants confirmed
    stray: bool = False  # remembered, but not scored
    rival: Faces = ()  # the other answer to the query

    @property
    def seen(self) -> Faces:
        return tuple(face for face in self.faces if face != UNSEEN)

    @property
    def doubtful(self) -> bool:
        return bool(self.unsure) or self.query in ("count", "rolled out", "dice")


@dataclass(frozen=True)
class Bank:
    inferred: bool = False  # from the next throw, with no press


@dataclass(frozen=True)
class Springboard:
    inferred: bool = False


@dataclass(frozen=True)
class Total:
    """A whole turn, entered as its points."""

    points: int
    offered: tuple[int, int] | None = None  # the springboard of the turn it was written over


@dataclass(frozen=True)
class Farkle:
    """A lost turn whose last dice were not recorded."""


@dataclass(frozen=True)
class TakeTurn:
    """The move's player has the turn, whoever was due."""


@dataclass(frozen=True)
class Join:
    player: int
    name: str


@dataclass(frozen=True)
class Leave:
    player: int


@dataclass(frozen=True)
class Rename:
    player: int
    name: str


Action = Throw | Bank | Springboard | Total | Farkle | TakeTurn | Join | Leave | Rename


@dataclass(frozen=True)
class Move:
    id: int
    turn: int  # shared by the moves of one turn
    player: int  # whose turn it was
    action: Action
    accepted: bool = False  # the players have seen what is odd about it, and let it stand

    @property
    def inferred(self) -> bool:
        return isinstance(self.action, Bank | Springboard) and self.action.inferred
