"""Measures masks of 0s and 1s. Each function here is several times quicker than the usual call."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.reading.results import Point

Integers = NDArray[np.intp]


class Blobs:
    """The connected components of a mask, numbered from 1."""

    def __init__(self, mask: MatLike) -> None:
        self._mask = mask
        self.count, self._labels = cv2.connectedComponents(mask)
        self.areas = self.overlap(mask)

    def overlap(self, other: MatLike) -> Integers:
        """How many pixels each shares with another mask."""
        shared = cv2.min(self._mask, other).view(bool)
        return np.bincount(np.asarray(self._labels[shared], np.intp), minlength=self.count)

    def mask(self, *labels: int) -> MatLike:
        chosen = np.zeros(self._mask.shape, bool)
        for label in labels:
            chosen |= self._labels == label
        return chosen.view(np.uint8)

    def middle(self, label: int) -> Point:
        rows, columns = pixels_of(self.mask(label))
        return int(columns.sum()) / len(columns), int(rows.sum()) / len(rows)


def pixels_of(mask: MatLike) -> tuple[Integers, Integers]:
    """The rows and columns of its 1s."""
    return np.divmod(np.flatnonzero(mask.view(bool)), max(1, mask.shape[1]))


def rim(mask: MatLike, width: int) -> MatLike:
    """The part of it that lies along the picture's border."""
    outer = mask.copy()
    outer[width:-width, width:-width] = 0
    return outer
