"""Light that is uneven across the picture: a lamp's rolling bands, and shadows of passers-by."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from training.films.raster import Bytes
from training.films.scene import Scene
from training.render.randomness import Chance

GRID = 48, 72  # columns and rows at which the light is worked out
UNIT = 128  # a gain of 1, as a byte


class Shadow(NamedTuple):
    """Of someone outside the picture. Lengths are shares of the picture's sides."""

    began: float
    seconds: float
    side: complex  # that it comes from
    reach: float
    softness: float
    left: tuple[float, ...]  # of each colour: the light that remains is another lamp's


class Room:
    def __init__(self, scene: Scene, times: list[float], chance: Chance) -> None:
        """A shadow begins to fall at each of these `times`."""
        self._depth = scene.bands
        self._count, self._hertz = chance.uniform(1.5, 5), chance.ratio(0.2, 5)
        self._shadows = [_shadow(time, chance) for time in times]
        across, down = np.meshgrid(*(np.linspace(-0.5, 0.5, each) for each in GRID))
        self._places = across + 1j * down

    def lit(self, frame: Bytes, time: float) -> Bytes:
        shadows = [each for each in self._shadows if 0 < time - each.began < each.seconds]
        if not (self._depth or shadows):
            return frame
        waves = np.sin((self._places.imag * self._count + time * self._hertz) * math.tau)
        gains = np.dstack([1 - self._depth * (1 + waves) / 2] * 3)
        for began, seconds, side, reach, softness, left in shadows:
            middle = side * (1.3 - reach * math.sin(math.pi * (time - began) / seconds))
            along = (self._places - middle) / side
            inside = np.clip((0.5 - np.hypot(along.real, 1.7 * along.imag)) / softness, 0, 1)
            gains *= 1 - inside[..., None] * (1 - np.array(left))
        field = cv2.resize(np.rint(gains * UNIT).astype(np.uint8), frame.shape[1::-1])
        return np.asarray(cv2.multiply(frame, field, scale=1 / UNIT), np.uint8)


def _shadow(time: float, chance: Chance) -> Shadow:
    angle, left, tint = (
        chance.uniform(0, math.tau),
        chance.uniform(0.45, 0.8),
        chance.gauss(0, 0.08),
    )
    return Shadow(
        began=time,
        seconds=chance.ratio(0.8, 6),
        side=complex(math.cos(angle), math.sin(angle)),
        reach=chance.uniform(0.6, 1.2),
        softness=chance.ratio(0.04, 0.2),
        left=(left * (1 + tint), left, left * (1 - tint)),
    )
