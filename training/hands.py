"""A hand and its sleeve, drawn over a picture, for rendered films."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from training.chance import Chance, Floats

Place = NDArray[np.float64]
# In die widths from the palm, ahead and across: each finger's knuckle and outstretched tip.
FINGERS = (
    ((1.4, -1.3), (5.2, -1.5)), ((1.6, -0.4), (5.6, -0.4)), ((1.5, 0.5), (5.2, 0.7)),
    ((1.2, 1.3), (4.2, 1.8)), ((-0.8, -1.5), (1.9, -3.3)),
)  # fmt: skip
FINGERTIP = np.array(FINGERS[0][1])


@dataclass(frozen=True)
class Hand:
    skin: Floats
    sleeve: Floats
    bearing: float  # the way that the fingers point, in the picture

    @classmethod
    def random(cls, chance: Chance) -> "Hand":
        skin = chance.colour((0.02, 0.08), (0.25, 0.55), (0.4, 1))
        return cls(skin, chance.colour(saturation=(0, 0.8)), chance.uniform(0, math.tau))

    @property
    def ahead(self) -> Place:
        return np.array([math.cos(self.bearing), math.sin(self.bearing)])

    def turned(self, point: Place) -> Place:
        x, y = self.ahead
        return np.asarray(point @ np.array([[x, y], [-y, x]]))

    def draw(self, picture: Floats, palm: Place, width: float, pointing: bool) -> Floats:
        """With the palm at this pixel, over dice that are `width` pixels wide."""
        paint, cover = np.zeros(picture.shape, np.uint8), np.zeros(picture.shape[:2], np.uint8)

        def limb(start: Place, end: Place, girth: float, colour: Floats) -> None:
            a, b = (np.rint(palm + self.turned(at) * width).astype(int) for at in (start, end))
            cv2.line(cover, a.tolist(), b.tolist(), (255,), round(girth * width), cv2.LINE_AA)
            for share, light in ((1.15, 170), (0.85, 225), (0.5, 255)):
                thickness = max(1, round(girth * width * share))
                cv2.line(paint, a.tolist(), b.tolist(), (colour * light).tolist(), thickness)

        for number, (knuckle, tip) in enumerate(np.array(FINGERS)):
            reach = 0.3 if pointing and number else 1 if pointing else 0.75
            limb(knuckle, knuckle + (tip - knuckle) * reach, 0.95, self.skin)
        limb(np.array([-6.0, 0]), np.zeros(2), 2.8, self.skin)
        limb(np.array([-0.5, 0]), np.array([0.5, 0]), 3.8, self.skin)
        limb(np.array([-40.0, 0]), np.array([-6.5, 0]), 3.6, self.sleeve)
        blur = (round(width) // 4 + 1,) * 2
        lowered = cv2.copyMakeBorder(cover, round(width * 0.7), 0, 0, 0, cv2.BORDER_REPLICATE)
        shadow = cv2.blur(lowered[: len(cover)], (round(width),) * 2)
        shown = picture * (1 - shadow[..., None] / np.float32(700))
        hand = cv2.blur(paint, blur) / np.float32(255)
        share = cv2.blur(cover, (3, 3))[..., None] / np.float32(255)
        return np.asarray(shown + (hand - shown) * share, np.float32)
