"""The barrel distortion of a wide lens: the corners stay, and the middle swells."""

import math
from functools import cached_property

import cv2
import numpy as np

from training.films.raster import Bytes
from training.films.rotations import Array
from training.render.randomness import Floats

STEPS = 8  # of undoing the distortion; each leaves less than a third of the error


class Lens:
    def __init__(self, size: tuple[int, int], distortion: float) -> None:
        self._size, self._distortion = size, distortion
        self._middle = (np.array(size) - 1) / 2

    @property
    def corners(self) -> Array:
        """Of the largest upright box of the straight picture that is all shown, anticlockwise."""
        half = np.array(self._size) / 2
        half *= self._shrinking(np.diag(half))
        return np.asarray(self._middle + half * np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]))

    def bend(self, picture: Bytes) -> Bytes:
        if not self._distortion:
            return picture
        border = cv2.BORDER_REPLICATE
        bent = cv2.remap(picture, *self._sources, cv2.INTER_LINEAR, borderMode=border)
        return np.asarray(bent, np.uint8)

    def bent(self, pixels: Array) -> Array:
        """Where these pixels of the straight picture show."""
        offsets = straight = pixels - self._middle
        for _ in range(STEPS):
            offsets = straight / self._shrinking(offsets)[..., None]
        return np.asarray(offsets + self._middle)

    def _shrinking(self, offsets: Array) -> Array:
        """From offsets in the frame to those in the straight picture."""
        squares = np.minimum((offsets**2).sum(axis=-1) / math.hypot(*self._middle) ** 2, 1)
        return np.asarray((1 + self._distortion * squares) / (1 + self._distortion))

    @cached_property
    def _sources(self) -> tuple[Floats, Floats]:
        offsets = np.indices(self._size).T - self._middle
        sources = offsets * self._shrinking(offsets)[..., None] + self._middle
        x, y = (np.ascontiguousarray(sources[..., axis], np.float32) for axis in (0, 1))
        return x, y
