"""A coarse record of the last observations, which covers the time for which a hand holds dice.

Places are complex numbers, in table coordinates. Each method takes arrays, which broadcast.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.tracking.foreground import Foreground
from vision.tracking.hands import STEP, Hand, hands_in

Array = NDArray[Any]

ARM, MOTION, THING = 1, 2, 4  # bits. The last is an edge that the background lacks.
KEPT = 256  # observations, which is 14 seconds or more
MOST_HANDS, MOST_SPOTS = 3, 16
NOWHERE = 1e6

_arm, _motion, _thing = (np.arange(8) & bit > 0 for bit in (ARM, MOTION, THING))
# What is seen at a place: an arm, one that moves, and apart from arms motion, and a thing.
SIGNS = np.array([_arm, _arm & _motion, _motion & ~_arm, _thing & ~_arm], np.float32).T
HAND = np.dtype([("entry", complex), ("tip", complex), ("area", float), ("motion", float)])


class Moment(NamedTuple):
    time: float
    corner: complex  # of the picture
    width: float  # of a die
    upheaval: bool
    layers: MatLike  # the bits above, at every `STEP`th pixel
    hands: Sequence[Hand]
    spots: Sequence[complex]  # where the finder saw something like a die

    @classmethod
    def of(cls, foreground: Foreground, spots: Sequence[complex]) -> "Moment":
        seen, coarse = foreground.observation, np.s_[::STEP, ::STEP]
        layers, corner = np.array(foreground.arms[coarse], np.uint8), complex(*seen.place(0, 0))
        if seen.moving or foreground.any_arm:
            things = cv2.min(seen.front, seen.outline)[coarse]
            layers += np.asarray(MOTION * seen.motion[coarse] + THING * things, np.uint8)
        hands = hands_in(foreground)
        return cls(seen.time, corner, foreground.width, seen.upheaval, layers, hands, spots)

    @property
    def centre(self) -> complex:
        return self.corner + STEP * complex(*self.layers.shape[::-1]) / 2


class Moments:
    """They are numbered from 0, the oldest, to `KEPT` - 1, the latest."""

    def __init__(self) -> None:
        self.width = 1.0  # of a die
        self.times, self.upheavals = np.full(KEPT, -NOWHERE), np.zeros(KEPT, bool)
        self._corners = np.zeros(KEPT, complex)  # of the picture
        self._hands, self._spots = (
            np.zeros((KEPT, MOST_HANDS), HAND),
            np.zeros((KEPT, MOST_SPOTS), complex),
        )
        self._hands["tip"] = self._spots[:] = NOWHERE
        self._layers, self._oldest = np.zeros((KEPT, 0, 0), np.uint8), 0  # a ring, as it is large

    @property
    def now(self) -> float:
        return float(self.times[-1])

    def add(self, moment: Moment) -> None:
        time, corner, self.width, upheaval, layers, hands, spots = moment
        if layers.shape != self._layers.shape[1:]:
            self._layers = np.zeros((KEPT, *layers.shape), np.uint8)
        self._layers[self._oldest], self._oldest = layers, (self._oldest + 1) % KEPT
        largest = sorted(hands, key=lambda hand: -hand.area)
        rows = [(hand.entry, hand.tip, hand.area, hand.motion) for hand in largest]
        for kept, new in (
            (self.times, time),
            (self.upheavals, upheaval),
            (self._corners, corner),
            (self._hands, [*rows, *[(NOWHERE, NOWHERE, 0, 0)] * MOST_HANDS][:MOST_HANDS]),
            (self._spots, [*spots, *[NOWHERE] * MOST_SPOTS][:MOST_SPOTS]),
        ):
            kept[:-1], kept[-1] = kept[1:], new

    def at(self, times: Array, later: Array | int = 0) -> Array:
        """The nearest to each time, or the one so many after that."""
        nearest = np.searchsorted((self.times[1:] + self.times[:-1]) / 2, times)
        return np.asarray(np.clip(nearest + later, 0, KEPT - 1))

    def signs(self, moments: Array, places: Array) -> Array:
        """The `SIGNS` at each place. Beyond the picture's border they are as on it."""
        at = (places - self._corners[moments]) / STEP + (0.5 + 0.5j)
        rows, columns = self._layers.shape[1:]
        row, column = (
            at.imag.astype(int).clip(0, rows - 1),
            at.real.astype(int).clip(0, columns - 1),
        )
        return np.asarray(SIGNS[self._layers[(moments + self._oldest) % KEPT, row, column]])

    def hand(self, moments: Array, places: Array) -> Array:
        """The `HAND` nearest to each place. If there is none, it has no area."""
        nearest = abs(self._hands["tip"][moments] - places[..., None]).argmin(axis=-1)
        return np.asarray(self._hands[moments, nearest])

    def to_a_spot(self, moments: Array, places: Array) -> Array:
        """In die widths."""
        return np.asarray(abs(self._spots[moments] - places[..., None]).min(axis=-1) / self.width)

    def inset(self, places: Array) -> Array:
        """How far inside the picture each place is, in die widths."""
        at, (rows, columns) = places - self._corners[-1], self._layers.shape[1:]
        sides = at.real, at.imag, STEP * columns - at.real, STEP * rows - at.imag
        return np.asarray(np.min(sides, axis=0) / self.width)
