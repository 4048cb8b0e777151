"""The face net: its layers, its examples and its loss."""

import math

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from training.nets.blocks import Residual, conv, halve, quickly
from training.nets.shards import Shards
from training.nets.symmetry import TURNS_AND_MIRRORS, Ties
from training.render import scenes
from training.render.crops import Frame, random_frame
from training.render.randomness import Chance, Floats
from training.render.tracer import Record
from vision.reading import layout
from vision.reading.layout import CROP, CROP_DIE, PIP_STRIDE

FACES, OTHERS, ALARMS = 82, 20, 26  # of each, in a batch
CELLS = (np.arange(CROP // PIP_STRIDE, dtype=np.float32) + 0.5) * PIP_STRIDE - 0.5
PIP_SPREAD = 1.5  # pixels
MOSTLY_HIDDEN = 0.6
LEGIBLE = 2.6
CLOSED_IN = 0.03  # the share of crops from a photo of one thing alone
Example = tuple[Record, Floats, Floats]  # a crop, the verdict wanted, and the map of pips


class FaceNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(halve(3, 16), halve(16, 32), Residual(32))
        self.coarse = nn.Sequential(halve(32, 64), Residual(64), Residual(64))
        self.whole = nn.Sequential(halve(64, 96), Residual(96), Residual(96))
        self.gist = nn.Sequential(
            conv(96, 64, 1), nn.Conv2d(64, 128, 4, bias=False), nn.BatchNorm2d(128), nn.ReLU()
        )
        # Only the whole view can tell which pips are on top, so it is handed back down.
        self.from_whole = nn.Sequential(conv(96, 64, 1), nn.Upsample(scale_factor=2))
        self.from_coarse = nn.Sequential(conv(64, 32), nn.Upsample(scale_factor=2))
        self.informed = conv(32, 32, 1)
        self.trunk = nn.ModuleList(list(self.children()))
        self.verdict = nn.Sequential(nn.Conv2d(128, layout.VERDICT, 1), nn.Flatten())
        last = nn.Conv2d(32, 4, 3, padding=1)
        last.bias.data[:] = -4
        self.pips = nn.Sequential(last, nn.PixelShuffle(2))

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(crops)
        coarse = self.coarse(fine)
        whole = self.whole(coarse)
        informed = self.informed(fine + self.from_coarse(coarse + self.from_whole(whole)))
        return self.verdict(self.gist(whole)), self.pips(informed)


class FaceCourse:
    name = "face"
    outputs = ("verdict", "pips")
    side = CROP

    def __init__(self, rendered: Shards) -> None:
        net = FaceNet()
        self.net: nn.Module = net
        self.ties = Ties(net.trunk, TURNS_AND_MIRRORS)
        self.scenes = rendered.scenes()
        self.faces = [
            (scene, i)
            for number, scene in enumerate(self.scenes)
            for i, die in enumerate(scene["dice"])
            # Scenes are small, so too many of their dice are cut off or covered.
            if die["value"] and die["hidden"] < (MOSTLY_HIDDEN if number % 2 else 0.01)
        ]
        self.alarms = rendered.alarms()
        # A one is the face that most other things look like.
        dice = (scene["dice"][i] for scene, i in self.faces)
        self.usual = np.array([0.4 if e["value"] == 1 or e["printed"] else 0.25 for e in dice])
        # How often each comes up: more, if it was got wrong last time.
        self.weights = self.usual + 0.1, np.full(len(self.alarms), 0.36)

    def loss(self, chance: Chance) -> dict[str, Tensor]:
        # Teaching the net to read what nobody could would teach it to see dice in smudges.
        faces, examples = list[int](), list[Example]()
        for i in _draw(self.weights[0], 3 * FACES, chance):
            scene, index = self.faces[int(i)]
            if len(faces) < FACES and _legibility(face := _face(scene, index, chance)) > LEGIBLE:
                faces.append(i)
                examples.append(face)
        alarms = _draw(self.weights[1], ALARMS, chance)
        examples += [_alarm(self.alarms[i], chance) for i in alarms]
        while len(examples) < FACES + ALARMS + OTHERS:
            examples.append(_other(chance.choice(self.scenes), chance))
        crops, verdicts, maps = (np.stack(part) for part in zip(*examples, strict=True))
        with quickly():
            got, pips = (
                out.float() for out in self.net(torch.from_numpy(layout.face_input(crops)))
            )
        want = torch.from_numpy(verdicts)

        # A half-hidden face may allow several values: any of them will do.
        logs = got[:, layout.VALUE].log_softmax(dim=1)
        wrong = -(logs + (want[:, layout.VALUE] + 1e-12).log()).logsumexp(dim=1)
        missed = np.minimum(1 - np.exp(-wrong.detach().numpy()), 0.5)  # some cannot be got right
        self.weights[0][faces] = missed[: len(faces)] + self.usual[faces]
        self.weights[1][alarms] = missed[len(faces) : len(faces) + len(alarms)] + 0.06
        got, want = got[:FACES], want[:FACES]
        pose = slice(layout.SHIFT.start, layout.GROWTH + 1)
        flags = [layout.HIDDEN, layout.COCKED, layout.PRINTED]
        bce = functional.binary_cross_entropy_with_logits
        return {
            "value": wrong.mean(),
            "pips": bce(pips[:, 0], torch.from_numpy(maps)) * 80,
            "pose": functional.smooth_l1_loss(got[:, pose], want[:, pose], beta=0.3) * 0.4,
            "lean": functional.l1_loss(got[:, layout.LEAN], want[:, layout.LEAN]) * 1.5,
            "flags": bce(got[:, flags], want[:, flags]) * 1.5,
        }


def _draw(weights: NDArray[np.float64], count: int, chance: Chance) -> NDArray[np.int64]:
    """So many indices, each as likely as its weight."""
    if not len(weights):
        return np.zeros(0, np.int64)
    # Of a random few only, since summing them all would take as long as the step itself.
    few = chance.arrays.integers(len(weights), size=10 * count)
    steps = np.cumsum(weights[few])
    return np.asarray(few[np.searchsorted(steps, chance.arrays.uniform(0, steps[-1], count))])


def _face(scene: Record, index: int, chance: Chance) -> Example:
    die = scene["dice"][index]
    spread = chance.choice([0.03, 0.06, 0.11])
    growth = max(-0.36, min(0.36, chance.gauss(0, spread * 1.7)))
    middle = die["place"] + np.clip(chance.arrays.normal(0, spread, 2), -0.22, 0.22) * die["size"]
    zoom = CROP_DIE / float(die["size"]) * math.exp(growth)
    frame = random_frame(chance, scene["tilt"], middle, zoom, CROP)
    pips, place = frame.place(die["pips"][~np.isnan(die["pips"][:, 0])]), frame.place(die["place"])
    if chance.odds(CLOSED_IN):
        width = CROP_DIE * math.exp(growth)
        frame = frame.closed_in(
            chance, place, np.abs(pips - place).max(initial=0.36 * width) + 0.14 * width
        )
    verdict = np.zeros(layout.VERDICT, np.float32)
    covered = len(pips) < die["value"] and not die["printed"]
    if covered:
        verdict[max(1, len(pips)) : 7] = 1
    verdict[1 if die["printed"] else die["value"]] = 1  # numerals are left to their own net
    verdict[layout.SHIFT] = (place - (CROP - 1) / 2) / CROP_DIE * 10
    verdict[layout.GROWTH] = growth * 10
    verdict[layout.LEAN] = frame.turn @ die["lean"]
    verdict[layout.HIDDEN] = covered or die["hidden"] > 0.14
    verdict[layout.COCKED], verdict[layout.PRINTED] = die["cocked"], die["printed"]
    across, down = np.exp(-((pips.T[..., None] - CELLS) ** 2) / (2 * PIP_SPREAD**2))
    heat = np.minimum(down.T @ across, 1).astype(np.float32)
    return frame.cut(scene["picture"], chance, CROP_DIE), verdict, heat


def _legibility(example: Example) -> float:
    """How far the pips stand out from the rest of their face, in units of its own unevenness."""
    crop, verdict, heat = example
    cells = cv2.resize(crop, heat.shape, interpolation=cv2.INTER_AREA).astype(np.float32)
    x, y = verdict[layout.SHIFT] / 10 * CROP_DIE + (CROP - 1) / 2
    reach = (0.42 if verdict[1] else 0.34) * CROP_DIE * math.exp(verdict[layout.GROWTH] / 10)
    flattened = 1 - 0.5 * float(np.square(verdict[layout.LEAN]).sum())
    on_face = (CELLS - x) ** 2 + (CELLS[:, None] - y) ** 2 < (reach * flattened) ** 2
    if verdict[layout.PRINTED]:
        return float(cells[on_face].std(axis=0).sum() / 7) if on_face.any() else 0
    bare = heat < (1e-6 if verdict[1] else 0.12)  # a one's pip may be very large
    face, pips = cells[on_face & bare], cells[heat > 0.6]
    if len(face) < 4 or not len(pips):
        return math.inf if len(pips) else 0
    colour = np.sort(face, axis=0)[len(face) // 2]
    uneven = np.sort(np.abs(face - colour).sum(axis=1))[len(face) // 3]
    return float(np.abs(pips - colour).sum(axis=1).mean() / (uneven + 12))


def _nothing(picture: Record, frame: Frame, chance: Chance) -> Example:
    if chance.odds(CLOSED_IN):
        frame = frame.closed_in(chance, np.full(2, CROP / 2), CROP_DIE / 2)
    crop = frame.cut(picture, chance, CROP_DIE)
    verdict = np.zeros(layout.VERDICT, np.float32)
    verdict[0] = 1
    return crop, verdict, np.zeros((len(CELLS), len(CELLS)), np.float32)


def _alarm(alarm: Record, chance: Chance) -> Example:
    """Something that the finder took for a top face."""
    middle = (len(alarm["picture"]) - 1) / 2 + chance.arrays.normal(0, 1.2, 2)
    frame = random_frame(chance, alarm["tilt"], middle, chance.ratio(0.88, 1.14), CROP)
    picture = alarm["picture"]
    if chance.odds(0.3):  # cut off, as many dice are, or a picture's edge would be a sign of one
        edge = round(middle[0] + CROP_DIE * chance.uniform(0.1, 0.8))
        picture = picture[:edge] if chance.odds(0.5) else np.ascontiguousarray(picture[:, :edge])
    return _nothing(picture, frame, chance)


def _other(scene: Record, chance: Chance) -> Example:
    """A side face, one pip from close by, the gap between dice, or a thing on the table."""
    dice = scene["dice"][scene["dice"]["value"] > 0]
    while True:
        thing = chance.choice(scene["things"])
        middle, size = thing[:2], thing[2] * chance.ratio(0.8, 1.25)
        if len(dice) and chance.odds(0.6):
            die = dice[chance.randrange(len(dice))]
            middle, size = chance.choice([
                (die["sides"][0], die["size"] * chance.ratio(0.7, 1.2)),
                (die["sides"][chance.randrange(2)], die["size"] * chance.ratio(0.7, 1.2)),
                (die["pips"][0], die["size"] * chance.ratio(0.2, 0.48)),
                (die["place"] + chance.arrays.normal(0, 25, 2), die["size"] * chance.ratio(0.7, 2)),
            ])  # fmt: skip
        if all(0 <= part < scenes.SIDE for part in middle) and no_face_at(dice, middle, size):
            frame = random_frame(chance, scene["tilt"], middle, CROP_DIE / float(size), CROP)
            return _nothing(scene["picture"], frame, chance)


def no_face_at(dice: Record, middle: Record, size: float) -> bool:
    dice = dice[dice["value"] > 0]
    close = np.linalg.norm(dice["place"] - middle, axis=1) < 0.42 * dice["size"]
    return not (close & (np.abs(np.log(size / dice["size"])) < 0.7)).any()
