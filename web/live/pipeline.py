"""Joins the tracker to the referee, for frames that were recorded."""

from collections.abc import Iterable, Iterator

from scorekeeper.referee.evidence import Clock, Evidence, from_values
from vision.reading.advice import is_blind
from vision.sources.video import Frame
from vision.tracking.tracker import Tracker


def evidence_in(frames: Iterable[Frame], tracker: Tracker) -> Iterator[Evidence]:
    time = 0.0
    for _, time, picture in frames:
        if is_blind(picture):
            tracker.interrupt("dark")
        else:
            yield from map(from_values, tracker.see(picture, time))
            tracker.learn()
    yield Clock(time)
