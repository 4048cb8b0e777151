"""What the camera was not sure of in a throw. It is stored with the throw until it is answered."""

from dataclasses import dataclass
from enum import StrEnum

from scorekeeper.game.ids import PlayerId

Unsure = tuple[tuple[int, str], ...]  # each die's place in the throw, and why it is in doubt


class Query(StrEnum):
    """What the referee wants confirmed about a throw as a whole."""

    NONE = ""
    COUNT = "count"  # no rule fits this number of dice
    ROLLED_OUT = "rolled out"  # a die is missing
    PUT_DOWN = "put down"  # it is not scored, but may have been a throw
    DICE = "dice"  # other dice may be the ones thrown
    TURN = "turn"  # its turn's score may be wrong
    GAP = "gap"  # it is the first after a gap
    SLOW = "slow"  # too few frames showed it
    LOST = "lost"  # it is the second running that nothing explains, so the referee has stopped


ABOUT_UNSEEN_PLAY = Query.GAP, Query.LOST


@dataclass(frozen=True)
class Doubts:
    unsure: Unsure = ()
    query: Query = Query.NONE
    # The answers on offer. They are stored, so that they never change once they are shown.
    scores: tuple[int | None, ...] = ()  # of its turn; None is a farkle
    throwers: tuple[PlayerId | None, ...] = ()  # None is nobody

    def __bool__(self) -> bool:
        return bool(self.unsure or self.query or self.throwers)

    @property
    def about_faces(self) -> bool:
        """Whether the faces may be wrong, so that a throw which scores nothing may be no farkle."""
        return bool(self.unsure) or self.query in (Query.COUNT, Query.ROLLED_OUT, Query.DICE)
