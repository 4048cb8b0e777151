"""The finder: its net, its examples and its loss."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.nets.blocks import Residual, halve, quickly
from training.nets.shards import Shards
from training.nets.symmetry import TURNS_AND_MIRRORS, Ties
from training.render import scenes
from training.render.crops import Frame, random_frame
from training.render.randomness import Chance, Floats
from training.render.tracer import Record
from vision.reading.layout import FINDER_DIE, FINDER_STRIDE, FINDER_WIDTHS, finder_input

SIDE = 96
BATCH = 48
CLOSED_IN = 0.04  # the share of pictures that show one die and little else
CELLS = (np.arange(SIDE // FINDER_STRIDE, dtype=np.float32) + 0.5) * FINDER_STRIDE - 0.5
HEAT, COUNTS, NEAR, FACE = 0, 1, 2, slice(3, 6)  # the layers of a target


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        last = nn.Conv2d(48, 16, 1)
        last.bias.data[:4] = -4  # most places hold no die
        self.trunk = nn.Sequential(
            halve(3, 16), halve(16, 32, 2), halve(32, 48), Residual(48), Residual(48), Residual(48)
        )
        self.marks = nn.Sequential(last, nn.PixelShuffle(2))

    def forward(self, pictures: Tensor) -> Tensor:
        return self.marks(self.trunk(pictures))


class FinderCourse:
    name = "finder"
    outputs = ("marks",)
    side = SIDE

    def __init__(self, rendered: Shards) -> None:
        net = Finder()
        self.net: nn.Module = net
        self.ties = Ties(net.trunk, TURNS_AND_MIRRORS)
        self.scenes = rendered.scenes()

    def loss(self, chance: Chance) -> dict[str, Tensor]:
        pictures, targets = zip(*(self._example(chance) for _ in range(BATCH)), strict=True)
        with quickly():
            marks = self.net(torch.from_numpy(finder_input(np.stack(pictures)))).float()
        want = torch.from_numpy(np.stack(targets))
        logit, heat, near = marks[:, 0], want[:, HEAT], want[:, NEAR]
        peak, guess = (heat == 1).float(), logit.sigmoid()
        # Focal loss, as in "Objects as Points" (Zhou and others, 2019).
        missed = -functional.logsigmoid(logit) * (1 - guess) ** 2 * peak
        invented = -functional.logsigmoid(-logit) * guess**2 * (1 - heat) ** 4 * want[:, COUNTS]
        astray = (marks[:, 1:] - want[:, FACE]).abs().sum(dim=1) * near
        dice = peak.sum().clamp(min=1)
        return {
            "missed": missed.sum() / dice,
            "invented": invented.sum() / dice,
            "astray": astray.sum() / near.sum().clamp(min=1) * 0.5,
        }

    def _example(self, chance: Chance) -> tuple[Record, Floats]:
        scene = chance.choice(self.scenes)
        # Some dice are far too large, so that their pips are not taken for dice.
        width = chance.ratio(30, 110) if chance.odds(0.12) else chance.ratio(11, 27)
        zoom = width / (float(scene["dice"]["size"][0]) or 42)
        slack = max(0, (scenes.SIDE - SIDE / zoom) / 2) + 15
        middle = scenes.SIDE / 2 + chance.arrays.uniform(-slack, slack, 2)
        dice = scene["dice"]
        alone = chance.odds(CLOSED_IN) and dice["value"][0] and width < FINDER_WIDTHS[1]
        frame = random_frame(
            chance, scene["tilt"], dice["place"][0] if alone else middle, zoom, SIDE
        )
        if alone:
            frame, dice = frame.closed_in(chance, np.full(2, SIDE / 2), width / 2), dice[:1]
        return frame.cut(scene["picture"], chance, min(width, 30)), _target(dice, frame)


def _target(dice: Record, frame: Frame) -> Floats:
    target = np.zeros((6, len(CELLS), len(CELLS)), np.float32)
    target[COUNTS] = 1
    dice = dice[dice["value"] > 0]
    places, widths = frame.place(dice["place"]).tolist(), (dice["size"] * frame.zoom).tolist()
    for (x, y), width, hidden in zip(places, widths, dice["hidden"].tolist(), strict=True):
        if width > FINDER_WIDTHS[1] * 1.6 or hidden > 0.85:
            continue
        dx, dy = x - CELLS, (y - CELLS)[:, None]
        gap = dx * dx + dy * dy
        inside = min(x, y) >= 0 and max(x, y) < SIDE - 1
        if not (inside and hidden < 0.55 and FINDER_WIDTHS[0] <= width <= FINDER_WIDTHS[1]):
            target[COUNTS][gap < max(4, width * 0.35) ** 2] = 0
            continue
        heat = np.exp((gap.min() - gap) / (2 * max(2.6, width * 0.15) ** 2))
        np.maximum(target[HEAT], heat, out=target[HEAT])
        rows, columns = np.nonzero(heat > 0.3)
        target[NEAR, rows, columns] = heat[rows, columns]
        target[3, rows, columns] = dx[columns] / FINDER_STRIDE
        target[4, rows, columns] = dy[rows, 0] / FINDER_STRIDE
        target[5, rows, columns] = 4 * math.log(width / FINDER_DIE)
    return target
