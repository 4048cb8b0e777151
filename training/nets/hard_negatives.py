"""Collects what the finder takes for top faces wrongly, for the face net to learn from."""

from pathlib import Path

import cv2
import numpy as np

from training.nets import shards
from training.nets.face import no_face_at
from training.render.camera_faults import spoil
from training.render.randomness import Chance
from training.render.scenes import SIDE, random_scene
from training.render.tracer import Record
from vision.reading.finder import Finder
from vision.reading.layout import CROP_DIE
from vision.reading.pyramid import Pyramid

PATCH = 88  # room to turn and shift a crop
ALARM = np.dtype([("picture", "u1", (PATCH, PATCH, 3)), ("tilt", "f4")])
ZOOMS = (0.8, 0.4, 0.2)
MOST_A_SCENE = 5
FRESH_TABLES = 1000


def mine_shard(work: Path, seed: int, number: int) -> None:
    """Searches one shard of scenes, and as many empty tables again twice over."""
    path = work / f"alarms-{number:03}.npy"
    if path.exists():
        return
    chance = Chance(f"alarms {seed} {number}")
    finder = Finder(cv2.dnn.readNetFromONNX(str(work / "finder.onnx")))
    found = []
    for scene in np.load(work / f"scenes-{number:03}.npy", mmap_mode="r"):
        found += _alarms(finder, scene, chance)
    for _ in range(FRESH_TABLES):
        found += _alarms(finder, random_scene(chance, with_dice=False), chance)
    shards.save(path, np.array(found, ALARM))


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
