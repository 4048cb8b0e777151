"""When new rests are ready to report. Those of one throw go together, once the last has stopped."""

import math
from collections.abc import Sequence

from vision.tracking.foreground import Foreground
from vision.tracking.rests import COVERING, TrackedRest

# In seconds.
AT_REST = 0.12
UNSURE_DELAY = 0.3  # a doubtful die is read for this long before it is reported
LONGEST_WAIT = 1.2  # for the last die of a throw to stop
LEAST_REAL = 0.1
LIKELY_HEAT = 0.5


def is_awaited(rest: TrackedRest) -> bool:
    """Whether it has yet to be read or reported."""
    return not rest.ending and (rest.stale or (not rest.id and rest.real > LEAST_REAL))


def settled(rests: Sequence[TrackedRest], foreground: Foreground) -> list[TrackedRest]:
    time = foreground.observation.time
    new = [rest for rest in rests if not rest.id and is_awaited(rest)]
    still = [
        rest
        for rest in new
        if rest.real > LEAST_REAL and time - rest.found >= (AT_REST if rest.sure else UNSURE_DELAY)
    ]
    ready = still
    # Dice on an open palm are not on the table. Beside one that is well clear, they lie in shade.
    if not any(foreground.clearance(rest.place) > COVERING for rest in still):
        still = [rest for rest in still if not foreground.holds(rest.place)]
    if not still:
        return []
    coming = any(rest.heat > LIKELY_HEAT for rest in new if rest not in ready)
    lying = [
        rest for rest in rests if not rest.ending and rest.found < time and rest.real > LEAST_REAL
    ]
    rolling = any(
        loose.moving and all(math.dist(loose.place, rest.place) > rest.size / 2 for rest in lying)
        for loose in foreground.loose
    )
    waited = time - max(rest.found for rest in still)
    return [] if (coming or rolling) and waited < LONGEST_WAIT else still
