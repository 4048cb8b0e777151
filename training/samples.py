"""The renders that are kept in the project: the sample images, and the demo's film."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from training.films.film import Film
from training.render import clutter, dice_styles, tables
from training.render.camera_faults import add_grain
from training.render.randomness import Chance, Floats
from training.render.studio import Studio, set_up
from training.render.tracer import Record

SIZE = 800, 600
LEAST_APART = 1.45  # die widths, between middles
SKIPPED_DRAWS = 7  # keeps the dice where the committed pictures have them
DEMO_SEED = 75
COUNTDOWN = 7.5  # seconds more, in which the referee banks the winning throw
# A calm game under a good camera. One die falls on the floor, so that there is a question to ask.
DEMO_SCENE = {
    "size": (768, 432), "rate": 15, "die_pixels": 40, "tilt": 18, "surface": "wood",
    "dice": "white", "tray": False, "spare_die": False, "seating": "apart", "mishaps": 0,
    "noise": 0, "flicker": 0, "shake": 0, "bumps": 0, "focus_hunts": 0, "auto_exposure": 0,
    "throwing": "edge", "keeping": "row", "pace": 0.85, "fickle": 0, "light_changes": 0,
    "distortion": 0, "passing": "leave", "gathering": "scoop", "shutter": 1 / 120,
    "hand_size": 0.9, "rethrow": "alone", "lost_dice": (2,),
}  # fmt: skip
# Never the stock pictures, which are other people's.
OUR_THINGS = (
    clutter.keys, clutter.cable, clutter.ring, clutter.label, clutter.speck, clutter.wheel,
    clutter.print_,
)  # fmt: skip


class Sample(NamedTuple):
    name: str
    kind: str
    surface: Callable[[Chance, int], Floats]
    faces: str
    tilt: float = 15
    width: float = 62
    things: int = 0
    tip: float = 0  # of the first die


SAMPLES = (
    Sample("white-on-wood", "white", tables.wood, "122234"),
    Sample("straight-from-above", "ivory", tables.carpet, "123456", tilt=0),
    Sample("black-on-stone", "black", tables.stone, "115566"),
    Sample("coloured-on-cloth", "coloured", tables.weave, "23445"),
    Sample("wooden", "wooden", tables.plain, "1356", tilt=30),
    Sample("marbled", "marbled", tables.mesh, "222555"),
    Sample("translucent", "translucent", tables.wood, "134466", tilt=25),
    Sample("low-camera", "white", tables.plain, "12356", tilt=48),
    Sample("far-away", "white", tables.carpet, "233456", width=26),
    Sample("among-clutter", "ivory", tables.wood, "146", things=7),
    Sample("one-cocked", "white", tables.plain, "3455", tip=0.6),
    Sample("no-dice", "white", tables.blotches, "", things=6),
)


def render_samples(folder: Path) -> None:
    truth = {}
    for sample in SAMPLES:
        _photograph(sample, folder / f"{sample.name}.jpg")
        kind = "hard" if sample.tip else "table" if sample.faces else "empty"
        truth[f"{sample.name}.jpg"] = {"faces": sample.faces, "class": kind}
    lines = (f"  {json.dumps(name)}: {json.dumps(answer)}" for name, answer in truth.items())
    (folder / "truth.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def render_demo(folder: Path) -> None:
    """The film of the scoresheet `game.txt` in this folder, and the photo that `doctor` reads."""
    _photograph(SAMPLES[0], folder / "throw.jpg")
    sheet = (folder / "game.txt").read_text().removesuffix("bank\n")  # the last dice stay in sight
    film = Film(sheet, DEMO_SEED, **DEMO_SCENE)
    film.seconds += COUNTDOWN
    film.write_video(folder / "game.mp4")


def _photograph(sample: Sample, path: Path) -> None:
    chance = Chance(f"sample {sample.name}")
    table = np.ascontiguousarray(sample.surface(chance, SIZE[0])[: SIZE[1]])
    for thing in OUR_THINGS[: sample.things]:
        x, y = chance.arrays.uniform(0, SIZE)
        clutter.drop(table, chance, x, y, sample.width, thing)
    studio = set_up(chance, SIZE, sample.width, sample.tilt, 25)
    die, laid = dice_styles.clean_die(chance, sample.kind), list[Record]()
    for _ in range(SKIPPED_DRAWS):
        chance.random()
    for face in sample.faces:
        x, y = _free_place(chance, studio, laid)
        tip = 0 if laid else sample.tip
        laid.append(dice_styles.lay(die, int(face), x, y, chance.uniform(0, 6), tip))
    softened = cv2.GaussianBlur(studio.shoot(table, laid)[0], (3, 3), 0.6)
    picture = cv2.convertScaleAbs(softened, alpha=245)
    cv2.imwrite(str(path), add_grain(picture, chance, 1.5), (cv2.IMWRITE_JPEG_QUALITY, 80))


def _free_place(chance: Chance, studio: Studio, laid: list[Record]) -> tuple[float, float]:
    while True:
        x, y = SIZE[0] * chance.uniform(0.15, 0.85), SIZE[1] * chance.uniform(0.18, 0.84)
        place = studio.spot(x, y)
        if all(math.dist(place, die["centre"][:2]) > LEAST_APART for die in laid):
            return place
