"""The renders that are kept in the project: the sample images, and the demo's film."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from training import clutter, cupboard, film, tables
from training.chance import Chance, Floats
from training.lens import add_grain
from training.stage import Stage
from training.studio import set_up

SIZE = 800, 600
DEMO_SIZE = 768, 432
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
    chance = Chance("demo 3")
    grain = (
        chance.noise(DEMO_SIZE[::-1], 140, 3) * 0.12 + chance.noise(DEMO_SIZE[::-1], 400, 40) / 7
    )
    oak = np.array([0.33, 0.52, 0.72], np.float32)
    table = tables.blend(oak * 0.66, oak, 0.6 + grain)
    studio, die = set_up(chance, DEMO_SIZE, 50, 18, 30), cupboard.clean_die(chance, "white")
    studio.view["sky"], studio.lamps["colour"] = 0.62, 0.6 / len(studio.lamps)
    die["body"], die["edge"], die["pips"][..., 2] = (0.8, 0.88, 0.92), 0.24, 0.2
    stage = Stage(chance, studio, table, die)
    throws = film.throws_on((folder / "game.txt").read_text())
    film.record(film.act(stage, throws, mishaps=0), folder / "game.mp4")


def _photograph(sample: Sample, path: Path) -> None:
    chance = Chance(f"sample {sample.name}")
    table = np.ascontiguousarray(sample.surface(chance, SIZE[0])[: SIZE[1]])
    for thing in OUR_THINGS[: sample.things]:
        x, y = chance.arrays.uniform(0, SIZE)
        clutter.drop(table, chance, x, y, sample.width, thing)
    studio = set_up(chance, SIZE, sample.width, sample.tilt, 25)
    stage = Stage(chance, studio, table, cupboard.clean_die(chance, sample.kind))
    for number, face in enumerate(sample.faces):
        x, y = stage.free_place(0.15, 0.85)
        tip = 0 if number else sample.tip
        stage.dice[number] = cupboard.lay(stage.die, int(face), x, y, chance.uniform(0, 6), tip)
    picture = cv2.convertScaleAbs(next(stage.wait(1)), alpha=245)
    cv2.imwrite(str(path), add_grain(picture, chance, 1.5), (cv2.IMWRITE_JPEG_QUALITY, 80))
