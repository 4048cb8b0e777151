"""Cuts a piece from a scene, turned, mirrored and stretched at random."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from training.render.camera_faults import spoil
from training.render.randomness import Chance
from training.render.textures import add_sheen
from training.render.tracer import Record

UPRIGHT_FROM = 40  # degrees of tilt: cameras as low as this are mostly held the right way up


@dataclass(frozen=True)
class Frame:
    turn: NDArray[np.float64]  # without the zoom
    zoom: float
    middle: NDArray[np.float64]
    side: int
    window: tuple[int, int, int, int] | None = None  # left, top, right, bottom: all that is shown

    def closed_in(self, chance: Chance, middle: NDArray[np.float64], reach: float) -> "Frame":
        """As a photo that shows little but the thing at `middle`, `reach` pixels each way."""
        ends = np.tile(middle, 2) + chance.arrays.uniform(1, 1.4, 4) * reach * (-1, -1, 1, 1)
        left, top, right, bottom = np.rint(ends).clip(0, self.side).astype(int).tolist()
        return replace(self, window=(left, top, right, bottom))

    def place(self, points: NDArray[np.float32]) -> NDArray[np.float64]:
        return (points - self.middle) @ self.turn.T * self.zoom + (self.side - 1) / 2

    def cut(self, picture: Record, chance: Chance, die_pixels: float) -> cv2.typing.MatLike:
        linear, middle, zoom = self.turn * self.zoom, self.middle, self.zoom
        while zoom < 0.5:  # warping alone would alias
            picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            linear, middle, zoom = linear * 2, (middle - 0.5) / 2, zoom * 2
        warp = np.column_stack([linear, (self.side - 1) / 2 - linear @ middle])
        size = self.side, self.side
        piece = cv2.warpAffine(picture, warp, size, borderMode=cv2.BORDER_REPLICATE)
        piece = spoil(add_sheen(piece, chance) if chance.odds(0.5) else piece, chance, die_pixels)
        if not self.window:
            return piece
        left, top, right, bottom = self.window
        margins = top, self.side - bottom, left, self.side - right
        return cv2.copyMakeBorder(piece[top:bottom, left:right], *margins, cv2.BORDER_REPLICATE)


def random_frame(
    chance: Chance, tilt: float, middle: NDArray[np.float64], zoom: float, side: int
) -> Frame:
    upright = chance.odds(0.75 if tilt > UPRIGHT_FROM else 0.25)
    angle = chance.gauss(0, 0.2) if upright else chance.uniform(0, math.tau)
    cos, sin = math.cos(angle), math.sin(angle)
    stretch = chance.ratio(0.72, 1.39) if tilt < UPRIGHT_FROM and chance.odds(0.22) else 1
    scales = [[stretch * chance.choice([-1, 1])], [1 / stretch]]
    return Frame(np.array([[cos, -sin], [sin, cos]]) * scales, zoom, middle, side)
