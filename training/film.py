"""Acts out a scoresheet as a film, with every habit and mishap that the tracker must follow."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from training import cupboard, tables
from training.chance import Chance
from training.hands import Hand
from training.lens import add_grain
from training.stage import RATE, Frames, Stage
from training.studio import set_up

HABITS = ("away", "aside", "stay")
SIZE = 640, 480
DICE = 6


class Throw(NamedTuple):
    faces: list[int]
    kept: list[int]


def throws_on(sheet: str) -> list[Throw]:
    """The sheet must give every keep, since training knows no rules."""
    throws: list[Throw] = []
    for word, *faces in (line.split() for line in sheet.splitlines() if line.strip()):
        if word == "roll":
            throws.append(Throw([int(face) for face in faces], []))
        elif word == "keep":
            throws[-1].kept.extend(map(int, faces))
    return throws


def random_stage(chance: Chance) -> Stage:
    studio = set_up(chance, SIZE, chance.uniform(30, 42), chance.uniform(0, 38), 30)
    table = np.ascontiguousarray(tables.random_table(chance, SIZE[0])[: SIZE[1]])
    return Stage(chance, studio, table, cupboard.clean_die(chance))


def act(stage: Stage, throws: Sequence[Throw], mishaps: float) -> Frames:
    """Habits change from throw to throw. `mishaps` is the share of throws with each kind."""
    chance = stage.chance
    hands = cycle([Hand.random(chance) for _ in range(3)])
    loose = list(range(DICE))
    yield from stage.wait(1)
    for throw, following in zip(throws, [*throws[1:], None], strict=True):
        if len(throw.faces) == DICE:
            stage.hand, loose = next(hands), list(range(DICE))
        faces = dict(zip(loose, throw.faces, strict=True))
        yield from stage.roll(faces, tipping=chance.odds(mishaps))
        yield from stage.wait(chance.uniform(1.6, 2.2))
        yield from _fidget(stage, loose, mishaps)
        if following is None:
            return
        if len(following.faces) == DICE:
            yield from stage.pick_up(list(stage.dice))
        else:
            kept = list(_numbers(faces, throw.kept))
            loose = [number for number in loose if number not in kept]
            yield from _keep(stage, kept, chance.choice(HABITS))
            yield from stage.pick_up(loose)
        yield from stage.wait(chance.uniform(0.4, 1.2))


def record(frames: Frames, path: Path, chance: Chance | None = None) -> None:
    """Given `chance`, as a cheap webcam would: with grain, shifting light and the odd bump."""
    writer = None
    gain, light, shift = 235.0, np.ones(3), np.zeros(2)
    for picture in frames:
        size = picture.shape[1::-1]
        if chance:
            if chance.odds(0.03 / RATE):
                light = chance.arrays.uniform(0.85, 1.1, 3) * chance.uniform(0.7, 1.1)
            if chance.odds(0.02 / RATE):
                shift = chance.arrays.uniform(-12, 12, 2)
            gain += (min(300, 235 * (0.45 / cv2.mean(picture)[1]) ** 0.5) - gain) * 0.15
            warp = np.column_stack([np.eye(2), shift])
            lit = cv2.transform(picture, np.diag(light))
            picture = np.asarray(cv2.warpAffine(lit, warp, size, borderMode=cv2.BORDER_REFLECT))
        frame = cv2.convertScaleAbs(picture, alpha=gain)
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), RATE, size)
        writer.write(add_grain(frame, chance, 2.5) if chance else frame)
    if writer:
        writer.release()


def _numbers(faces: dict[int, int], kept: list[int]) -> Iterator[int]:
    left = dict(faces)
    for face in kept:
        number = next(number for number in left if left[number] == face)
        del left[number]
        yield number


def _keep(stage: Stage, kept: list[int], habit: str) -> Frames:
    if habit == "away":
        yield from stage.pick_up(kept)
    elif habit == "aside":
        move = stage.chance.choice([stage.carry, stage.push])
        for number in kept:
            yield from move(number, stage.free_place(0.07, 0.2))
        yield from stage.withdraw()
    yield from stage.wait(stage.chance.uniform(0.2, 0.7))


def _fidget(stage: Stage, loose: list[int], mishaps: float) -> Frames:
    chance, number = stage.chance, stage.chance.choice(loose)
    if chance.odds(mishaps):
        yield from stage.reach(stage.pixel(number), pointing=chance.odds(0.5))
        yield from stage.wait(chance.uniform(0.3, 2.5))
    if chance.odds(mishaps):
        nudged = stage.dice[number]["centre"][:2] + chance.arrays.uniform(-0.3, 0.3, 2)
        yield from stage.push(number, nudged)
    yield from stage.withdraw()
