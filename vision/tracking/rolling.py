"""A thing like the dice that rolls in with them is a die, whatever the nets make of it."""

import math
from collections.abc import Iterable, Sequence

from vision.reading.face import Face
from vision.reading.results import Point
from vision.tracking.foreground import Foreground

LAST_ROLL = 0.4  # seconds before it stops
# In die widths.
ROLLS_FROM = 1.5
APART = 1.1  # anything nearer to a die may be its side, or its shadow


def unmarked(history: Sequence[Foreground], marked: Iterable[Point]) -> list[Point]:
    """Where things have just rolled to a stop, away from all that the finder has `marked`."""
    now, taken = history[-1], list(marked)
    return [
        place
        for place, moving in now.loose
        if not moving
        and all(math.dist(place, each) > APART * now.width for each in taken)
        and rolled_to(place, now.observation.time, history)
    ]


def rolled_to(place: Point, stopped: float, history: Sequence[Foreground]) -> bool:
    """Whether something moved to this place with no hand on it, and lies there still."""
    now = history[-1]
    rolling = (
        loose.moving and math.dist(loose.place, place) < ROLLS_FROM * now.width
        for then in history
        if 0 <= stopped - then.observation.time < LAST_ROLL
        for loose in then.loose
    )
    return any(rolling) and any(math.dist(each.place, place) < now.width for each in now.loose)


def is_fellow(face: Face, dice: Iterable[Face], earlier: Iterable[Face]) -> bool:
    """Whether it is no part of the dice in sight, and is like one of them or of the `earlier`."""
    others = [die for die in dice if die is not face]
    apart = (math.dist(face.spot[:2], die.spot[:2]) > APART * die.spot.size for die in others)
    return any(map(face.is_of_one_set, [*others, *earlier])) and all(apart)
