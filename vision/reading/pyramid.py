"""A picture at any scale, without aliasing and without resizing more than is needed."""

from copy import copy

import cv2
import numpy as np

from vision.reading.layout import Picture


class Pyramid:
    def __init__(self, picture: Picture, turns: int = 0) -> None:
        self.turns = turns  # anticlockwise quarter turns, by which the nets are shown it upright
        self.height, self.width = picture.shape[:2]
        self.picture, self._halves = picture, [picture]

    def turned(self, turns: int) -> "Pyramid":
        other = copy(self)
        other.turns = turns
        return other

    def whole(self, zoom: float) -> Picture:
        size = max(1, round(self.width * zoom)), max(1, round(self.height * zoom))
        return np.asarray(cv2.resize(self._source(zoom)[0], size), np.uint8)

    def crop(self, x: float, y: float, zoom: float, side: int) -> Picture:
        source, shrunk = self._source(zoom)
        zoom *= shrunk
        left, top = ((side - 1) / 2 - ((at + 0.5) / shrunk - 0.5) * zoom for at in (x, y))
        warp = np.array([[zoom, 0, left], [0, zoom, top]])
        piece = cv2.warpAffine(source, warp, (side, side), borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(piece, np.uint8)

    def _source(self, zoom: float) -> tuple[Picture, int]:
        """The smallest halving that is still at least as large as wanted."""
        level = 0
        while zoom * 2**level <= 0.5 and min(self._halves[level].shape[:2]) > 1:
            level += 1
            if level == len(self._halves):
                last = self._halves[-1]
                even = last[: len(last) // 2 * 2, : last.shape[1] // 2 * 2]
                half = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
                self._halves.append(np.asarray(half, np.uint8))
        return self._halves[level], 2**level
