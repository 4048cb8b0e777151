"""Frames, and the holds between them: screen recorders write none while nothing moves."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.reading.layout import Picture

# In seconds.
LEAST_HOLD = 0.3  # a shorter step is the camera's own rate
REPEAT = 1 / 15
LAST_HOLD = 1.5  # no file says how long its last frame was held
SIDE = 320  # pixels, at which two frames are compared
CHANGED = 30  # of 255
MOST_ENTERING = 0.05  # of the picture
SLIVER = np.ones((5, 5), np.uint8)  # what moves in one frame's time is thinner than this


class Frame(NamedTuple):
    number: int
    time: float  # seconds
    picture: Picture


def with_holds(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Repeats each frame that was held. A long step over which the table changed stays a gap."""
    last, holds = None, False
    for frame, then in pairwise(chain(frames, [None])):
        assert frame
        if last and frame.time - last.time > LEAST_HOLD and _carries_on(last, frame, then or frame):
            holds = True
            yield from _repeated(last, frame.time - last.time)
        yield (last := frame)
    if last and holds:
        yield from _repeated(last, LAST_HOLD)


def _repeated(frame: Frame, seconds: float) -> Iterator[Frame]:
    for step in range(1, math.floor(seconds / REPEAT + 0.5)):
        yield frame._replace(time=frame.time + step * REPEAT)


def _carries_on(held: Frame, frame: Frame, then: Frame) -> bool:
    """Whether all that differs from the held frame is on the move, or has just crossed the edge."""
    if not held.picture.shape == frame.picture.shape == then.picture.shape:
        return False
    lasting = cv2.subtract(_changed(held, frame), cv2.dilate(_changed(frame, then), SLIVER))
    solid = cv2.morphologyEx(lasting, cv2.MORPH_OPEN, SLIVER)
    left, top, wide, tall, _ = cv2.connectedComponentsWithStats(solid)[2][1:].T
    inside = (left > 0) & (top > 0) & (left + wide < solid.shape[1]) & (top + tall < len(solid))
    return not inside.any() and bool(solid.mean() < MOST_ENTERING)


def _changed(before: Frame, after: Frame) -> MatLike:
    zoom, change = SIDE / max(before.picture.shape), cv2.absdiff(before.picture, after.picture)
    small = cv2.resize(change, None, None, zoom, zoom, cv2.INTER_AREA)
    return np.asarray(small.max(axis=2) > CHANGED, np.uint8)
