"""A close look at each spot: is it a top face, which one, and where are its pips?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import layout, nets, pips
from vision.finder import Spot
from vision.layout import CROP, CROP_DIE, Floats
from vision.pyramid import Pyramid
from vision.reading import Point

CLEAR = 0.99  # a first look as clear as this needs no second
HOPELESS = 0.02
MIDDLE = slice(19, 46, 3)  # of a crop


@dataclass(frozen=True)
class Face:
    spot: Spot
    odds: tuple[float, ...]  # of no top face, then of 1 to 6
    pips: tuple[Point, ...]  # in die widths from the spot
    lean: Point
    hidden: float
    cocked: float
    colour: tuple[float, ...]  # of the die itself

    @property
    def real(self) -> float:
        return 1 - self.odds[0]

    @cached_property
    def counted(self) -> int | None:
        """The face that the pips make, if they make one."""
        return len(self.pips) if pips.form_a_face(self.pips) else None

    @cached_property
    def value(self) -> int:
        """The pips settle a close call."""
        return max(range(1, 7), key=lambda v: self.odds[v] * (8 if v == self.counted else 1))

    @property
    def pips_agree(self) -> bool:
        return self.counted == self.value


class FaceReader:
    def __init__(self, net: cv2.dnn.Net | None = None) -> None:
        self._net = net or nets.load("face")

    def read(self, pyramid: Pyramid, spots: Sequence[Spot]) -> list[Face]:
        """An unclear face is centred and looked at again, as is and mirrored."""
        faces = [face for face in self._look(pyramid, spots) if face.real > HOPELESS]
        clear = [f for f in faces if f.odds[f.value] > CLEAR and f.pips_agree]
        unclear = [face.spot for face in faces if face not in clear]
        return clear + self._look(pyramid, unclear, mirrored_too=True)

    def _look(
        self, pyramid: Pyramid, spots: Sequence[Spot], mirrored_too: bool = False
    ) -> list[Face]:
        if not spots:
            return []
        crops = np.stack([pyramid.crop(s.x, s.y, CROP_DIE / s.size, CROP) for s in spots])
        colours = np.median(crops[:, MIDDLE, MIDDLE].reshape(len(crops), -1, 3), axis=1)
        if mirrored_too:
            crops = np.concatenate([crops, crops[:, :, ::-1]])
        self._net.setInput(layout.face_input(crops))
        verdicts, maps = (
            np.array(out, np.float32) for out in self._net.forward(("verdict", "pips"))
        )
        if mirrored_too:
            count = len(spots)
            verdicts[count:, [layout.SHIFT.start, layout.LEAN.start]] *= -1
            verdicts = (verdicts[:count] + verdicts[count:]) / 2
            maps = (maps[:count] + maps[count:, :, :, ::-1]) / 2
        return [_face(*each) for each in zip(spots, verdicts, maps[:, 0], colours, strict=True)]


def _face(spot: Spot, verdict: Floats, pip_map: Floats, colour: Floats) -> Face:
    odds = np.exp(verdict[layout.VALUE] - verdict[layout.VALUE].max())
    odds /= odds.sum()
    dx, dy = (verdict[layout.SHIFT] / 10).tolist()
    growth = math.exp(min(0.5, max(-0.5, verdict[layout.GROWTH] / 10)))
    centred = Spot(spot.x + dx * spot.size, spot.y + dy * spot.size, spot.size * growth, spot.heat)
    found = pips.locate(_odds(pip_map)) if 1 - odds[0] > HOPELESS else []
    hidden, cocked = _odds(verdict[[layout.HIDDEN, layout.COCKED]]).tolist()
    lean_x, lean_y = verdict[layout.LEAN].tolist()
    on_face = tuple(((x - dx) / growth, (y - dy) / growth) for x, y in found)
    lean, body = (lean_x, lean_y), tuple(colour.tolist())
    return Face(centred, tuple(odds.tolist()), on_face, lean, hidden, cocked, body)


def _odds(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)
