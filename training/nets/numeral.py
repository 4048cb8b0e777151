"""The numeral net: its layers, its examples and its loss."""

import math

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.nets.blocks import Residual, halve, quickly
from training.nets.shards import Shards
from training.nets.symmetry import TURNS, Ties
from training.render.camera_faults import spoil
from training.render.randomness import Chance
from training.render.textures import add_sheen
from training.render.tracer import Record
from vision.reading import layout
from vision.reading.layout import FLAT

NUMERALS, EMBLEMS, PIPPED, THINGS = 56, 24, 4, 12  # of each, in a batch
PATCH, PATCH_DIE = 44, 32.0  # a face is spoilt at this size, and then flattened
STEEPEST = 0.8  # lean
LEGIBLE = 9.0  # the spread of a face's middle, of 255


class NumeralNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            halve(3, 32), Residual(32), halve(32, 64), Residual(64), Residual(64),
            halve(64, 96), Residual(96),
        )  # fmt: skip
        self.scores = nn.Sequential(nn.AvgPool2d(4), nn.Conv2d(96, 7, 1), nn.Flatten())

    def forward(self, faces: Tensor) -> Tensor:
        return self.scores(self.trunk(faces))


class NumeralCourse:
    name = "numeral"
    outputs = ("scores",)
    side = FLAT

    def __init__(self, rendered: Shards) -> None:
        net = NumeralNet()
        self.net: nn.Module = net
        self.ties = Ties(net.trunk, TURNS)
        self.scenes = rendered.scenes()
        dice = np.array([scene["dice"] for scene in self.scenes])
        self.empty = [self.scenes[i] for i in np.flatnonzero(~dice["value"].any(axis=1))]
        whole = (dice["value"] > 0) & (dice["hidden"] < 0.1)
        whole &= np.linalg.norm(dice["lean"], axis=-1) < STEEPEST
        kinds = dice["numeral"], dice["printed"] & ~dice["numeral"], ~dice["printed"]
        self.faces = [np.argwhere(whole & kind).tolist() for kind in kinds]

    def loss(self, chance: Chance) -> dict[str, Tensor]:
        examples = [
            self._face(faces, chance)
            for faces, count in zip(self.faces, (NUMERALS, EMBLEMS, PIPPED), strict=True)
            for _ in range(count)
        ]
        examples += [self._thing(chance) for _ in range(THINGS)]
        faces, values = (np.array(part) for part in zip(*examples, strict=True))
        with quickly():
            scores = self.net(torch.from_numpy(layout.face_input(faces))).float()
        return {"value": functional.cross_entropy(scores, torch.from_numpy(values))}

    def _face(self, faces: list[list[int]], chance: Chance) -> tuple[Record, int]:
        while True:
            number, index = chance.choice(faces)
            scene = self.scenes[number]
            die = scene["dice"][index]
            face = _flat(scene["picture"], die["place"], die["size"], die["lean"], chance)
            if not die["numeral"]:
                return face, 0
            # Teaching it to read what nobody could would teach it to guess.
            if cv2.meanStdDev(face[8:-8, 8:-8])[1].max() > LEGIBLE:
                return face, int(die["value"])

    def _thing(self, chance: Chance) -> tuple[Record, int]:
        scene = chance.choice(self.empty)
        thing = scene["things"][chance.randint(-6, 1)]  # the last are solid, and the first flat
        return _flat(scene["picture"], thing[:2], thing[2], np.zeros(2), chance), 0


def _flat(picture: Record, place: Record, size: float, lean: Record, chance: Chance) -> Record:
    """The face through a poor camera, flattened with the errors that the face net makes."""
    zoom, degrees = PATCH_DIE / float(size), chance.uniform(0, 360)
    warp = cv2.getRotationMatrix2D(place.tolist(), degrees, zoom)
    warp[:, 2] += (PATCH - 1) / 2 - place
    patch = cv2.warpAffine(picture, warp, (PATCH, PATCH), borderMode=cv2.BORDER_REPLICATE)
    patch = spoil(add_sheen(patch, chance) if chance.odds(0.25) else patch, chance, PATCH_DIE)
    error = chance.choice([0.02, 0.04, 0.07])
    x, y = ((PATCH - 1) / 2 + chance.gauss(0, error) * PATCH_DIE for _ in "xy")
    u, v = (each + chance.gauss(0, 2 * error) for each in warp[:, :2] @ lean / zoom)
    width = PATCH_DIE * math.exp(chance.gauss(0, 2 * error))
    return layout.flattened(patch, (x, y), width, (u, v))
