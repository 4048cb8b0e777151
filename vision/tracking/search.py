"""Searches for dice only where the picture has changed, and remembers the spots elsewhere."""

from collections.abc import Iterable

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.reading.finder import Box, Spot, apart
from vision.reading.reader import FINEST_ZOOM, USUAL_ZOOM, Reader, zooms_for
from vision.reading.results import Point
from vision.tracking.observed_frame import ObservedFrame

COARSER = 1.1  # than for a single picture, since there are many observations
# Shares of a square as wide as a die. A die that has come there has far more of both.
LEAST_CHANGED, LEAST_OUTLINE = 0.04, 0.05


class Search:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._finder = reader, reader.finder
        self._spots: list[Spot] = []
        self._changed: MatLike | None = None  # since the last search; None for everything
        self._framing: object = None

    def see(self, frame: ObservedFrame) -> None:
        """Notes what has changed. It must be shown every observation."""
        was, self._framing = self._framing, frame.framing
        if self._changed is None or was != self._framing:
            self.forget()
        else:
            self._changed = cv2.max(self._changed, frame.observation.motion)

    def forget(self) -> None:
        """The next search is of the whole picture."""
        self._changed = None

    def of_any_size(self, frame: ObservedFrame, finest: bool) -> list[Spot]:
        """Searches the whole picture, as if it were a photo."""
        reading, _ = self._reader.search(frame.pyramid, FINEST_ZOOM if finest else USUAL_ZOOM)
        return [Spot(die.x, die.y, die.size, die.confidence) for die in reading.dice]

    def spots(self, frame: ObservedFrame, width: float | None, lost: Iterable[Point]) -> list[Spot]:
        """`width` is that of a die, if it is known. `lost` are where dice may show again."""
        observation, zooms = (
            frame.observation,
            zooms_for(frame.pyramid, width and width * COARSER / frame.zoom),
        )
        changed, self._changed = self._changed, np.zeros_like(observation.motion)
        if width and changed is not None:
            changed = _dense(changed, width, LEAST_CHANGED)
            # Shade and bared table have no outline; nor has a die that is part of the background.
            likely = _dense(observation.outline, width, LEAST_OUTLINE)
            for place in lost:
                observation.around(likely, place, width / 3)[:] = 1
            boxes = _boxes(cv2.min(changed, likely), width)
            if sum(box.padded_area(width / 2) for box in boxes) < 0.7 * changed.size:
                parts = [Box(*(side / frame.zoom for side in box)) for box in boxes]
                kept = (
                    spot
                    for spot in self._spots
                    if not observation.around(changed, frame.place(spot.x, spot.y), 1).all()
                    and not any(part.holds(spot) for part in parts)
                )
                found = self._finder.find_within(frame.pyramid, zooms[0], parts) if parts else []
                self._spots = apart([*found, *kept])
                return self._spots
        self._spots = self._finder.find(frame.pyramid, zooms)
        return self._spots


def _dense(mask: MatLike, width: float, share: float) -> MatLike:
    """1 where more than this share of a square about the pixel is in the mask."""
    side = round(width) | 1
    return cv2.threshold(cv2.blur(mask * 255, (side, side)), 255 * share, 1, cv2.THRESH_BINARY)[1]


def _boxes(mask: MatLike, margin: float) -> list[Box]:
    """They cover the mask. Two are joined if that makes less to search, margins and all."""
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    apiece = (Box(x, y, x + wide, y + tall) for x, y, wide, tall in map(cv2.boundingRect, contours))
    boxes: list[Box] = []
    for box in sorted(apiece, key=lambda box: -box.padded_area(0)):
        for i, other in enumerate(boxes):
            both = box.union(other)
            if both.padded_area(margin) < box.padded_area(margin) + other.padded_area(margin):
                boxes[i] = both
                break
        else:
            boxes.append(box)
    return boxes
