"""A close look at each spot: is it a top face, which one, and where are its pips?"""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.reading import layout, nets, patterns, pips
from vision.reading.face import DIE_SHAPED, FAINT, FAINTEST, HOPELESS, Face
from vision.reading.family import Family, KnownFaces
from vision.reading.finder import Spot
from vision.reading.layout import CROP, CROP_DIE, Floats, Picture
from vision.reading.numerals import NumeralReader
from vision.reading.pyramid import Pyramid
from vision.reading.templates import Templates, second_opinion, templates_for
from vision.reading.views import FIRST_LOOK, SECOND_LOOK, View

MIDDLE = slice(19, 46, 3)  # of a crop
RIM = 0.38 * np.exp(1j * np.arange(24) * math.tau / 24)  # die widths; an emblem fills the middle


class FaceReader:
    def __init__(self, net: cv2.dnn.Net | None = None) -> None:
        self._net = net or nets.load("face")
        self._numerals = NumeralReader()
        self.family = Family()
        self.templates: Sequence[Templates] = ()  # one for each colour of dice

    def read(
        self,
        pyramid: Pyramid,
        spots: Sequence[Spot],
        dice: Sequence[Spot] = (),
        any_heat: bool = False,
    ) -> list[Face]:
        """A faint spot gets a look only if it may be a fellow of the `dice`, or of a clear face."""
        faces = self.look(pyramid, [spot for spot in spots if spot.heat > FAINT])
        known = [*dice, *(face.spot for face in faces if face.clear)]
        faint = [
            spot
            for spot in spots
            if spot.heat <= FAINT and (any_heat or _may_be_among(spot, known))
        ]
        faces += self.look(pyramid, faint)
        unclear = [face.spot for face in faces if face.hopeful and not face.clear]
        faces = [face for face in faces if face.clear] + self.look(pyramid, unclear, SECOND_LOOK)
        return [second_opinion(face, self.templates) for face in self._numerals.read(faces)]

    def look(
        self, pyramid: Pyramid, spots: Sequence[Spot], views: Sequence[View] = FIRST_LOOK
    ) -> list[Face]:
        """By the face net and any corrections, with no second opinion."""
        if not spots:
            return []
        views = [view._replace(turns=view.turns + pyramid.turns) for view in views]
        shown = [view.crops(pyramid, spots) for view in views]
        outputs = nets.run(self._net, layout.face_input(np.concatenate(shown)), ("verdict", "pips"))
        parts = (np.split(out, len(views)) for out in outputs)
        seen = [view.undo(*outs) for view, *outs in zip(views, *parts, strict=True)]
        verdicts, maps = (np.mean(each, axis=0) for each in zip(*seen, strict=True))
        crops = np.ascontiguousarray(np.rot90(shown[0], -pyramid.turns, (1, 2)))
        return [self._known(_face(*e)) for e in zip(spots, verdicts, maps, crops, strict=True)]

    def _known(self, face: Face) -> Face:
        family, colour = self.family, face.colour
        if not family.lessons:
            return face
        face = replace(face, owned=family.owns(colour), set_has=family.faces_of(colour))
        # Some patch of a mottled cloth is like any lesson, so one of the nets must see a die.
        if not (family.has_been_told(colour) and (face.hopeful or face.spot.heat > DIE_SHAPED)):
            return face
        rows = face.patterns(len(patterns.TRIES))
        if face.emblem and face.set_has.emblem:
            if family.has_been_told_of(rows, colour):  # the pips of the other faces bear it out
                return face
            face = replace(face, set_has=KnownFaces(face.set_has.pipped, printed=True))
        recalled = family.recall(rows, colour)
        if not recalled or (face.clear and recalled.value == face.value):
            return face
        # A single correction, which may have been a slip, never overrules pips or their templates.
        if not recalled.sure and (face.clear or templates_for(face, self.templates)):
            return face
        share = 0.995 if recalled.sure else 0.75
        odds = [(1 - share) * each for each in face.odds]
        odds[recalled.value] += share
        hidden = 0 if recalled.sure else face.hidden  # the net takes strange print for a finger
        return replace(face, odds=tuple(odds), pips=(), hidden=hidden, taught=recalled.sure)


def _may_be_among(spot: Spot, known: list[Spot]) -> bool:
    if any(math.dist(spot[:2], die[:2]) < 0.5 * die.size for die in known):
        return False
    gap = min(map(spot.size_gap, known), default=None)
    if spot.heat <= FAINTEST:  # a patterned cloth has dozens of these
        return gap is not None and gap < 0.22
    return gap is None or gap < 0.6


def _face(spot: Spot, verdict: Floats, pip_map: Floats, crop: Picture) -> Face:
    odds = nets.softmax(verdict[layout.VALUE])
    dx, dy = (verdict[layout.SHIFT] / 10).tolist()
    growth = math.exp(min(0.5, max(-0.5, verdict[layout.GROWTH] / 10)))
    centred = Spot(spot.x + dx * spot.size, spot.y + dy * spot.size, spot.size * growth, spot.heat)
    found = pips.locate(_odds(pip_map)) if 1 - odds[0] > HOPELESS else []
    hidden, cocked, printed = _odds(verdict[layout.HIDDEN : layout.PRINTED + 1]).tolist()
    lean_x, lean_y = verdict[layout.LEAN].tolist()
    on_face = tuple(((x - dx) / growth, (y - dy) / growth) for x, y in found)
    x, y = ((CROP - 1) / 2 + each * CROP_DIE for each in (dx, dy))
    in_crop = Spot(x, y, CROP_DIE * growth, spot.heat)
    body = _colour(crop, in_crop, printed > 0.5)
    flags = hidden, cocked, printed
    return Face(
        centred, tuple(odds.tolist()), on_face, (lean_x, lean_y), *flags, body, crop, in_crop
    )


def _colour(crop: Picture, face: Spot, printed: bool) -> tuple[float, ...]:
    pixels = crop[MIDDLE, MIDDLE].reshape(-1, 3)
    if printed:
        rim = complex(face.x, face.y) + RIM * face.size
        rows, columns = (np.rint(e).astype(int).clip(0, CROP - 1) for e in (rim.imag, rim.real))
        pixels = crop[rows, columns]
    return tuple(np.sort(pixels, axis=0)[len(pixels) // 2].astype(float).tolist())


def _odds(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)
