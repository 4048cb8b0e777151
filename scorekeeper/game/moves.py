"""What can happen at the table. The camera, the keyboard and taps all make these same moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorekeeper.game.doubts import Doubts, Query, Unsure
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.rules.scoring import UNSEEN, Faces


class KeptBy(StrEnum):
    ASSUMED = "assumed"
    SEEN = "seen"
    CHOSEN = "chosen"


class Strength(StrEnum):
    """How well a computer plays."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Throw:
    faces: Faces
    kept: Faces | None = None  # None: the best keep that fits whatever comes next
    kept_by: KeptBy = KeptBy.ASSUMED
    likely_keeps: tuple[Faces, ...] = ()  # preferred to the best, should the turn go on
    stray: bool = False  # remembered, but not scored
    doubts: Doubts = field(default_factory=Doubts)
    lapsed: Faces | None = None  # a keep that a correction rules out, until it is corrected back

    @property
    def seen(self) -> Faces:
        return tuple(face for face in self.faces if face != UNSEEN)

    @property
    def is_partly_typed(self) -> bool:
        """Whether its unseen dice are ones that did not score, and that nobody cared to type."""
        return UNSEEN in self.faces and self.kept_by == KeptBy.CHOSEN and not self.doubts

    def queried(self, query: Query) -> "Throw":
        """The same throw, with this query in place of its own and of the answers to that."""
        return replace(self, doubts=Doubts(self.doubts.unsure, query))

    def padded(self, size: int) -> "Throw":
        """The same throw with unseen dice added, up to `size`."""
        return replace(self, faces=self.faces + (UNSEEN,) * (size - len(self.faces)))

    def unsure_of(self, unsure: Unsure) -> "Throw":
        """The same throw, with these dice in doubt in place of its own."""
        return replace(self, doubts=replace(self.doubts, unsure=unsure))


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
    offered: tuple[int, int] | None = None  # the points and the dice of its springboard
    held: Faces = ()  # the sets that go with that


@dataclass(frozen=True)
class Stake:
    """The points of the turn so far, in place of any throws before it. The turn goes on."""

    points: int
    leaving: int | None = None  # the dice to throw next, if that is known


@dataclass(frozen=True)
class Farkle:
    """A lost turn whose last dice were not recorded."""

    first_throw: bool = False  # they were the turn's first


@dataclass(frozen=True)
class CrossedOut:
    """Play that was struck from this turn, and can be brought back.

    It follows whatever was written in its place. With nothing written, the turn is removed.
    """

    moves: "tuple[Move, ...]"


@dataclass(frozen=True)
class TakeTurn:
    """Gives the turn to this move's player, whoever was due."""

    guessed: bool = field(default=False, compare=False)  # by the camera, from the arm that threw


@dataclass(frozen=True)
class Join:
    player: PlayerId
    name: str
    after: PlayerId | None = None  # whom a newcomer follows; None for the last seat
    teammate: PlayerId | None = None
    meld: int | None = None  # their own
    computer: Strength | None = None


@dataclass(frozen=True)
class Leave:
    player: PlayerId


@dataclass(frozen=True)
class Rename:
    player: PlayerId
    name: str


@dataclass(frozen=True)
class Adjust:
    """A head start, a fine or a correction. It is no turn and no meld."""

    player: PlayerId
    points: int


@dataclass(frozen=True)
class End:
    """The game stops now, and the leader wins."""


Aside = Join | Leave | Rename | Adjust | End  # made during a turn, but no part of its play
Action = Throw | Bank | Springboard | Total | Stake | Farkle | CrossedOut | TakeTurn | Aside


@dataclass(frozen=True)
class Move:
    id: MoveId
    turn: MoveId  # shared by the moves of one turn
    player: PlayerId  # whose turn it was
    action: Action
    accepted: bool = False  # the players have seen what is odd about it, and let it stand

    @property
    def inferred(self) -> bool:
        return isinstance(self.action, Bank | Springboard) and self.action.inferred


def with_crossed_out(moves: Iterable[Move]) -> Iterator[Move]:
    """Each move, followed by any that it holds crossed out."""
    for move in moves:
        yield move
        if isinstance(move.action, CrossedOut):
            yield from with_crossed_out(move.action.moves)
