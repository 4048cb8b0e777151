"""Random numbers, colours and noise in the shapes that the renderer wants."""

import colorsys
import math
import random

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Chance(random.Random):
    """One seeded source for single values (quicker than NumPy's) and for arrays."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def odds(self, share: float) -> bool:
        return self.random() < share

    def ratio(self, low: float, high: float) -> float:
        """Uniform in the logarithm, as suits sizes and strengths."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def colour(
        self,
        hue: tuple[float, float] = (0, 1),
        saturation: tuple[float, float] = (0, 1),
        value: tuple[float, float] = (0.1, 1),
    ) -> Floats:
        """BGR from 0 to 1, as a screen shows it."""
        hsv = self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value)
        return np.array(colorsys.hsv_to_rgb(*hsv)[::-1], np.float32)

    def noise(self, shape: tuple[int, ...], wide: float, tall: float | None = None) -> Floats:
        """Smooth noise of about unit spread, with blobs `wide` by `tall` pixels."""
        height, width = shape[:2]
        cells = int(height / (tall or wide)) + 2, int(width / wide) + 2
        coarse = self.arrays.standard_normal(cells, np.float32)
        return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC))
