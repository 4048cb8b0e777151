"""The recent evidence, gathered into landings: dice that came to rest at about the same time."""

import math
from collections import deque
from copy import copy
from dataclasses import dataclass, field
from typing import get_args

from msgspec import structs

from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.referee.decoding.position import Position
from scorekeeper.referee.decoding.seats import Seats
from scorekeeper.referee.evidence import Arm, Evidence, Gap, NewTracker, Rest, Traits, Visit

# In seconds.
SAME_FRAME = 0.05
FOUND_TOGETHER = 0.8
SETTLING = 0.3  # from a die's stopping until it is reported
STACKING = 1.5  # from covering a die to letting go of the one on top
IN_HAND, GATHERING = 0.5, 1.0  # the least before a throw; and while dice are picked up
REMEMBERED = 60.0
ON_TOP = 0.9  # die widths
MOST_LANDINGS, MOST_ARMS = 600, 600
MOST_IN_A_LANDING = 14


@dataclass(eq=False)
class Landing:
    began: float
    ended: float
    first_id: MoveId  # of the moves that it may make, the same in every hypothesis
    gap: Gap | None = None  # whose end showed these dice
    rests: list[int] = field(default_factory=list)
    visit: int = 0  # that brought them, if they were seen to come
    on_request: bool = False  # the players say that a throw is among them

    def takes_unseen(self, rest: Rest) -> bool:
        """Whether a die that came unseen was found with these."""
        room = len(self.rests) < MOST_IN_A_LANDING and abs(rest.began - self.began) < FOUND_TOGETHER
        return room and not (self.visit or self.on_request)

    def add(self, rest: Rest) -> None:
        self.rests.append(rest.id)
        self.began, self.ended = min(self.began, rest.began), max(self.ended, rest.began)


class Scene:
    def __init__(self) -> None:
        self.now = -math.inf
        self.rests: dict[int, Rest] = {}
        self.visits: dict[int, Visit] = {}
        self.arms: deque[Arm] = deque(maxlen=MOST_ARMS)
        self.arm_behind: dict[MoveId, Traits | None] = {}  # by the move that each landing would be
        self.requested: set[MoveId] = set()  # the throws that the players asked to have read
        self.throwers: dict[MoveId, PlayerId] = {}  # of the last rounds that are settled
        self._on_top: dict[int, int] = {}  # the rest that a hand has put on another
        self.gaps: deque[Gap] = deque(maxlen=50)

    @property
    def in_sight(self) -> list[Rest]:
        return [rest for rest in self.rests.values() if rest.seen is None]

    def copy(self) -> "Scene":
        """One on which to decode again, leaving this one as it is."""
        other = copy(self)
        other.arm_behind = dict(self.arm_behind)
        return other

    def seats(self, position: Position) -> Seats:
        return Seats(self.arm_behind, self.throwers | position.throwers)

    def note(self, line: Evidence) -> Rest | Visit | None:
        """Takes in one line. For news of a rest or a visit, gives what was known of it."""
        match line:
            case Rest():
                was, self.rests[line.id] = self.rests.get(line.id), line
                return was
            case Visit():
                earlier, self.visits[line.id] = self.visits.get(line.id), line
                moved = (self.rests.get(e[0]) for e in line.versions[0].moves if e[2] == "moved")
                for top in filter(None, moved):
                    self._on_top |= {e.id: top.id for e in self.rests.values() if _is_under(e, top)}
                return earlier
            case Arm():
                self.arms.append(line)
            case Gap():
                self.gaps.append(line)
                for rest in self.in_sight if line.cause in get_args(NewTracker) else ():
                    self.rests[rest.id] = structs.replace(rest, seen=line.began, ending="hidden")
        return None

    def lies(self, rest: Rest, time: float) -> bool:
        """Whether its die was still there then, if only under another that was put on top."""
        top = self.rests.get(self._on_top.get(rest.id, 0))
        return rest.until > time or (top is not None and self.lies(top, time))

    def landed(self, landing: Landing) -> list[Rest]:
        """The rests of a landing, in the order that they stopped."""
        rests = (self.rests[each] for each in landing.rests if each in self.rests)
        return sorted(rests, key=lambda rest: rest.began)

    def gatherer(self, time: float) -> Traits | None:
        """The arm that last picked up dice, before some that landed at this time."""
        lifted = (each.until for each in self.rests.values() if each.ending == "lifted")
        taken = max((each for each in lifted if each < time - IN_HAND), default=math.inf)
        until = min(time, taken + GATHERING)
        return next((e.traits for e in self.arms if e.traits and taken < e.time < until), None)

    def gap_before(self, rest: Rest) -> Gap | None:
        """The gap in which this die came, if it did."""
        gaps = (gap for gap in reversed(self.gaps) if gap.cause != "slow")
        return next((gap for gap in gaps if abs(rest.began - gap.time) < SAME_FRAME), None)

    def unseen(self, start: float, end: float) -> float:
        """For how many seconds between these times nothing could be seen."""
        return sum(max(0, min(end, gap.time) - max(start, gap.began)) for gap in self.gaps)

    def forget(self, open_from: float) -> None:
        """Forgets what no landing from this time on can need."""
        self.rests = {i: e for i, e in self.rests.items() if open_from - e.until < REMEMBERED}
        for visit in list(self.visits)[:-MOST_LANDINGS]:
            del self.visits[visit]
        for move in list(self.arm_behind)[:-MOST_LANDINGS]:
            del self.arm_behind[move]
        self._on_top = {under: top for under, top in self._on_top.items() if under in self.rests}


def _is_under(rest: Rest, top: Rest) -> bool:
    """Whether `top` was put on this die. One with the same face may be the same die, nudged."""
    covered = (
        rest.began < top.began
        and rest.until < top.began + SETTLING
        and top.began - rest.until < STACKING
    )
    return covered and rest.face != top.face and math.dist(rest.place, top.place) < ON_TOP
