"""Tells when dice have newly landed, where there is no game to go by."""

from collections import Counter

from vision.reading import doubt
from vision.tracking.tracker import Tracker

CLEAR = 1.2  # die widths from any arm
CARRIED = 4.0  # seconds for which a die may be in a hand, and still be known by its face


def have_landed(tracker: Tracker, time: float) -> bool:
    """Whether the last frame brought dice that rolled clear of the hand, or that show new faces."""
    new = [r for r in tracker.landed if r.real > doubt.A_DIE and r.clearance is not None]
    if any((rest.clearance or 0) > CLEAR for rest in new):
        return True
    gone = (r for r in tracker.rests if r.ending and time - r.seen < CARRIED)
    came, went = (Counter(r.die.value for r in each if r.die) for each in (new, gone))
    return len(new) > 1 and (came - went).total() > len(new) / 3
