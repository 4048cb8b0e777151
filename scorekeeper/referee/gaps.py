"""Whether play may have gone unseen, and which throws that puts in question."""

from collections.abc import Iterator, Sequence

from scorekeeper.game.doubts import Query
from scorekeeper.referee.doubts import Mark
from scorekeeper.referee.evidence import Gap
from scorekeeper.referee.explanation import Call
from scorekeeper.referee.scene import Scene
from scorekeeper.rules.scoring import UNSEEN

# In seconds.
LOOK_AGAIN = 1.0  # after a gap, for the dice to be found again
TOO_SHORT = 2.0  # for a throw to be made and picked up
FOLLOWED_BY_HAND = 15.0  # a tap this near a gap's end shows that the players kept the score
A_THROW = 2.0


class Gaps:
    def __init__(self, scene: Scene, blind: bool) -> None:
        self._scene = scene
        self._blind = blind  # the camera has looked away, and not come back
        self._tapped: float | None = None  # when the players last said where the game stands
        self._ended: tuple[Gap, list[int]] | None = None  # with what lay in sight as it began
        self._missed: list[float] = []  # the ends of gaps over which the table changed

    def unsettled(self, calls: Sequence[Call]) -> bool:
        """Play may have been missed, and no throw since carries the question."""
        since = (self._first(calls, time) for time in self._missed)
        return self._blind or self._ended is not None or not all(since)

    def begin(self) -> None:
        self._blind, self._tapped = True, None

    def end(self, gap: Gap, begun: bool) -> None:
        """`begun` says that the game has."""
        self.check(gap.began + LOOK_AGAIN)
        followed = self._tapped is not None and self._tapped > max(
            gap.began, gap.time - FOLLOWED_BY_HAND
        )
        self._blind = False
        if begun and not followed and (gap.cause == "restart" or gap.time - gap.began > TOO_SHORT):
            self._ended = gap, self._lying()

    def tapped(self, time: float) -> None:
        self._blind, self._tapped, self._ended, self._missed = False, time, None, []

    def check(self, now: float) -> bool:
        """Compares the table with what it was before a gap. Says if it has done so now."""
        if self._ended is None or now < self._ended[0].time + LOOK_AGAIN:
            return False
        (gap, before), self._ended = self._ended, None
        rests = self._scene.rests.values()
        after = sorted(
            r.face for r in rests if r.real > 0.5 and r.began <= gap.time + 0.05 < r.until
        )
        if not before or before != after:
            self._missed.append(gap.time)
        return True

    def marks(self, calls: Sequence[Call]) -> Iterator[Mark]:
        for call in filter(None, (self._first(calls, time) for time in self._missed)):
            yield Mark(call.move, Query.GAP if call.goes_on or call.kept_before else Query.WHOSE)
        for call in calls:
            slow = [
                g
                for g in self._scene.gaps
                if g.cause == "slow" and abs(g.time - call.time) < A_THROW
            ]
            if call.counts and sum(gap.time - gap.began for gap in slow) > A_THROW:
                yield Mark(call.move, Query.SLOW)

    def forget(self, calls: Sequence[Call]) -> None:
        """These throws carry their marks for good."""
        self._missed = [time for time in self._missed if not self._first(calls, time)]

    def _lying(self) -> list[int]:
        return sorted(rest.face for rest in self._scene.in_sight if rest.real > 0.5)

    def _first(self, calls: Sequence[Call], time: float) -> Call | None:
        whole = (call for call in calls if call.counts and UNSEEN not in call.faces)
        return next((call for call in whole if call.time > time - 0.05), None)
