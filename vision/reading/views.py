"""Ways of showing a spot to the face net, whose chance errors differ from one to the next."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import layout
from vision.reading.finder import Spot
from vision.reading.layout import CROP, CROP_DIE, Floats, Picture
from vision.reading.pyramid import Pyramid


class View(NamedTuple):
    turns: int = 0  # anticlockwise quarter turns
    mirrored: bool = False  # after them
    zoom: float = 1

    def crops(self, pyramid: Pyramid, spots: Sequence[Spot]) -> Picture:
        width = self.zoom * CROP_DIE
        crops = np.stack([pyramid.crop(s.x, s.y, width / s.size, CROP) for s in spots])
        crops = np.rot90(crops, self.turns, (1, 2))
        return crops[:, :, ::-1] if self.mirrored else crops

    def undo(self, verdicts: Floats, maps: Floats) -> tuple[Floats, Floats]:
        """The net's outputs, as they would be for the plain view."""
        verdicts, maps = verdicts.copy(), maps[:, 0]
        if self.zoom != 1:
            verdicts[:, layout.SHIFT] /= self.zoom
            verdicts[:, layout.GROWTH] -= 10 * math.log(self.zoom)
            maps = np.stack([_zoomed(each, 1 / self.zoom) for each in maps])
        xs, ys = ([layout.SHIFT.start + axis, layout.LEAN.start + axis] for axis in (0, 1))
        if self.mirrored:
            verdicts[:, xs], maps = -verdicts[:, xs], maps[:, :, ::-1]
        steps = layout.turned_back(verdicts[:, xs], verdicts[:, ys], self.turns)
        verdicts[:, xs], verdicts[:, ys] = steps
        return verdicts, np.rot90(maps, -self.turns, (1, 2))


# Each begins with the plain view.
FIRST_LOOK = (View(),)
SECOND_LOOK = View(), View(mirrored=True, zoom=1.2), View(turns=1, zoom=1.1)


def _zoomed(square: Floats, zoom: float) -> Floats:
    middle = (len(square) - 1) / 2
    warp = cv2.getRotationMatrix2D((middle, middle), 0, zoom)
    zoomed = cv2.warpAffine(square, warp, square.shape, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
    return np.asarray(zoomed, np.float32)
