"""Collects what the finder takes for top faces wrongly, for the face net to learn from."""

from itertools import chain
from pathlib import Path

import cv2
import numpy as np

from training.nets.face import no_face_at
from training.render.camera_faults import spoil
from training.render.randomness import Chance
from training.render.scenes import SIDE, random_scene
from training.render.tracer import Record
from vision.reading import nets
from vision.reading.finder import Finder
from vision.reading.layout import CROP, CROP_DIE, VALUE, face_input
from vision.reading.pyramid import Pyramid

PATCH = 88  # room to turn and shift a crop
ALARM = np.dtype([("picture", "u1", (PATCH, PATCH, 3)), ("tilt", "f4")])
ZOOMS = (0.8, 0.4, 0.2)
MOST_A_SCENE = 5
LEAST_HEAT = 0.2
EMPTY_TABLES = 0.5  # rendered afresh, for each scene that is searched
EASY_KEPT, HARD = 0.15, 0.15  # the share kept of plain ones; the face net's odds that keep them all


def mine(scenes: list[Record], finder: Path, face: Path | None, chance: Chance) -> Record:
    """Searches these scenes and some empty tables. Given a face net, keeps more that fool it."""
    searcher = Finder(cv2.dnn.readNetFromONNX(str(finder)), LEAST_HEAT)
    tables = (random_scene(chance, False) for _ in range(round(len(scenes) * EMPTY_TABLES)))
    found = np.array(
        [e for s in chain(scenes, tables) for e in _alarms(searcher, s, chance)], ALARM
    )
    if not face:
        return found
    net = cv2.dnn.readNetFromONNX(str(face))
    middle = slice((PATCH - CROP) // 2, (PATCH + CROP) // 2)
    real = [_real(net, picture[middle, middle]) for picture in found["picture"]]
    return found[chance.arrays.random(len(found)) < EASY_KEPT + np.array(real) / HARD]


def _real(net: cv2.dnn.Net, crop: Record) -> float:
    scores = nets.run(net, face_input(crop[None]), ["verdict"])[0][0, VALUE]
    return float(1 - np.exp(scores[0] - np.logaddexp.reduce(scores)))


def _alarms(finder: Finder, scene: Record, chance: Chance) -> list[Record]:
    clean = Pyramid(np.ascontiguousarray(scene["picture"]))
    spoilt = Pyramid(np.asarray(spoil(scene["picture"], chance, 42), np.uint8))
    wrong = [
        spot
        for spot in finder.find(spoilt, ZOOMS)
        if no_face_at(scene["dice"], np.array(spot[:2]), spot.size)
        and spot.size / 2 < min(spot.x, spot.y, SIDE - spot.x, SIDE - spot.y)
    ]
    return [
        (clean.crop(spot.x, spot.y, CROP_DIE / spot.size, PATCH), scene["tilt"])
        for spot in wrong[:MOST_A_SCENE]
    ]
