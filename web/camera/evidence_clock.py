"""The evidence's clock. A run is one stretch of watching, and a gap lies before each."""

import time

from scorekeeper.referee.evidence import Evidence, Gap, NewTracker, from_values
from web.camera.messages import SHORTEST_STEP, Report


class EvidenceClock:
    wall_clock = staticmethod(time.time)  # not the monotonic one, which stops during sleep

    def __init__(self) -> None:
        self.run = 0
        self.seen = 0.0  # the time of the last picture that the referee was told of
        self._seen_at = self.wall_clock()
        self._cause: NewTracker | None = None  # of the gap that the next picture ends

    @property
    def now(self) -> float:
        """The present time, for a live camera."""
        return self.seen + max(SHORTEST_STEP, self.wall_clock() - self._seen_at)

    def begin_run(self, cause: NewTracker) -> None:
        """Begins a run after a gap. A gap still open keeps its cause, unless a game starts."""
        self.run += 1
        self._cause = cause if cause == "start" else self._cause or cause

    def begin_game(self, at: float) -> None:
        self.seen, self._seen_at = at, self.wall_clock()
        self.begin_run("start")

    def skip_start_gap(self) -> None:
        """Drops the gap at a game's start, while the players know that nothing is scored."""
        if self._cause == "start":
            self.seen, self._seen_at = self.now, self.wall_clock()

    def evidence(self, report: Report, now: float) -> list[Evidence]:
        """A report's evidence at this time, preceded by any gap that it ends."""
        gap = [Gap(now, min(now, round(self.seen, 3)), self._cause)] if self._cause else []
        self.seen, self._seen_at, self._cause = now, self.wall_clock(), None
        return [*gap, *map(from_values, report.evidence)]
