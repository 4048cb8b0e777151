"""A close look at each spot: is it a top face, which one, and where are its pips?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import layout, nets, pips
from vision.reading.finder import Spot
from vision.reading.layout import CROP, CROP_DIE, Floats, Picture
from vision.reading.pyramid import Pyramid
from vision.reading.results import Point

CLEAR = 0.99  # a first look as clear as this needs no second
HOPELESS = 0.05
FAINT = 0.4  # of the finder's heat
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

    @property
    def clear(self) -> bool:
        return self.odds[self.value] > CLEAR and self.pips_agree


class View(NamedTuple):
    """A way of showing crops to the net, whose chance errors differ from one to the next."""

    mirrored: bool = False
    transposed: bool = False

    def show(self, crops: Picture) -> Picture:
        crops = crops[:, :, ::-1] if self.mirrored else crops
        return crops.swapaxes(1, 2) if self.transposed else crops

    def undo(self, verdicts: Floats, maps: Floats) -> tuple[Floats, Floats]:
        verdicts, maps = verdicts.copy(), maps[:, 0]
        xs, ys = ([layout.SHIFT.start + axis, layout.LEAN.start + axis] for axis in (0, 1))
        if self.transposed:
            verdicts[:, xs + ys], maps = verdicts[:, ys + xs], maps.swapaxes(1, 2)
        if self.mirrored:
            verdicts[:, xs], maps = -verdicts[:, xs], maps[:, :, ::-1]
        return verdicts, maps


SECOND_LOOK = View(), View(mirrored=True), View(mirrored=True, transposed=True)


class FaceReader:
    def __init__(self, net: cv2.dnn.Net | None = None) -> None:
        self._net = net or nets.load("face")

    def read(self, pyramid: Pyramid, spots: Sequence[Spot]) -> list[Face]:
        """A faint spot is worth a look only if it could be a fellow of the dice that are clear."""
        faces = self._look(pyramid, [spot for spot in spots if spot.heat > FAINT])
        known = [face.spot for face in faces if face.clear]
        faint = [spot for spot in spots if spot.heat <= FAINT and _may_be_among(spot, known)]
        faces += self._look(pyramid, faint)
        unclear = [face.spot for face in faces if face.real > HOPELESS and not face.clear]
        return [face for face in faces if face.clear] + self._look(pyramid, unclear, SECOND_LOOK)

    def _look(
        self, pyramid: Pyramid, spots: Sequence[Spot], views: Sequence[View] = (View(),)
    ) -> list[Face]:
        if not spots:
            return []
        crops = np.stack([pyramid.crop(s.x, s.y, CROP_DIE / s.size, CROP) for s in spots])
        colours = np.median(crops[:, MIDDLE, MIDDLE].reshape(len(crops), -1, 3), axis=1)
        batch = layout.face_input(np.concatenate([view.show(crops) for view in views]))
        outputs = nets.run(self._net, batch, ("verdict", "pips"))
        parts = (np.split(out, len(views)) for out in outputs)
        seen = [view.undo(*outs) for view, *outs in zip(views, *parts, strict=True)]
        verdicts, maps = (np.mean(each, axis=0) for each in zip(*seen, strict=True))
        return [_face(*each) for each in zip(spots, verdicts, maps, colours, strict=True)]


def _may_be_among(spot: Spot, known: list[Spot]) -> bool:
    if any(math.dist(spot[:2], die[:2]) < 0.5 * die.size for die in known):
        return False
    return not known or any(0.55 < spot.size / die.size < 1 / 0.55 for die in known)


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
