"""Accuracy on a folder of labelled photos, and speed on one thread beside the usual recipe."""

import json
import os
import statistics
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np
from cv2.typing import MatLike

from benchmarks.timing import seconds
from tests.support.program import COMMAND
from vision import Reader, Reading, open_photo
from vision.reading.layout import Picture
from vision.reading.overlay import jpeg

LIVE = 1280, 720
TWELVE_MEGAPIXELS = 4000, 3000
CHEAP_DIE, CHEAP_LIGHT, CHEAP_NOISE, CHEAP_QUALITY = 28, (0.36, 0.48, 0.58), 5, 60
CHANGES: dict[str, Callable[[Picture], MatLike]] = {
    "on its side": np.rot90,
    "upside down": partial(np.rot90, k=2),
    "mirrored": np.fliplr,
    "shrunk": lambda picture: cv2.resize(picture, None, None, 0.6, 0.6, cv2.INTER_AREA),
    "bordered": lambda picture: np.pad(
        picture, [[max(picture.shape) // 5] * 2] * 2 + [[0, 0]], constant_values=128
    ),
    "dimmed": lambda picture: picture * 0.45,
}


def usual_recipe(picture: Picture) -> object:
    settings = cv2.SimpleBlobDetector.Params()
    settings.filterByInertia, settings.minInertiaRatio = True, 0.6
    return cv2.SimpleBlobDetector.create(settings).detect(cv2.medianBlur(picture, 7))


def as_a_webcam(picture: Picture) -> tuple[Picture, float]:
    """The photo on its side if need be, filling a live frame; and the zoom."""
    if picture.shape[0] > picture.shape[1]:
        picture = np.ascontiguousarray(np.rot90(picture))
    zoom = LIVE[0] / picture.shape[1]
    warp = np.array([[zoom, 0, 0], [0, zoom, (LIVE[1] - len(picture) * zoom) / 2]])
    frame = cv2.warpAffine(picture, warp, LIVE, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(frame, np.uint8), zoom


def as_a_cheap_webcam(picture: Picture, die_size: float, seed: int) -> Picture:
    """With small dice, in dim warm light, noisy, and much compressed."""
    zoom = min(1, CHEAP_DIE / die_size)
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    noise = np.random.default_rng(seed).normal(0, CHEAP_NOISE, small.shape)
    spoilt = (small * np.array(CHEAP_LIGHT) + noise).clip(0, 255).astype(np.uint8)
    return open_photo(jpeg(spoilt, CHEAP_QUALITY)).picture


def tally(reading: Reading, faces: str) -> dict[str, int]:
    exact = sorted(str(die.value) for die in reading.dice) == sorted(faces)
    wrong_but_sure = reading.sure and not exact
    return {
        "photos": 1,
        "exact": exact,
        "unsure": not reading.sure,
        "wrong but sure": wrong_but_sure,
    }


def peak_megabytes(picture: Picture) -> float:
    """Of the whole command, on this picture enlarged."""
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/large.jpg"
        cv2.imwrite(path, cv2.resize(picture, TWELVE_MEGAPIXELS))
        with subprocess.Popen([*COMMAND, "read", path], stdout=subprocess.DEVNULL) as process:
            return os.wait4(process.pid, 0)[2].ru_maxrss / 1024


@click.command()
@click.argument("folder", default="sample_images", type=click.Path(exists=True, path_type=Path))
@click.option("--changed", is_flag=True, help="Also turned, mirrored, shrunk, bordered and dimmed.")
def main(folder: Path, changed: bool) -> None:
    """FOLDER holds a truth.json like that of sample_images."""
    cv2.setNumThreads(1)
    truth, reader = json.loads((folder / "truth.json").read_text()), Reader()
    memory = peak_megabytes(open_photo(folder / next(iter(truth))).picture)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for seed, (name, answer) in enumerate(truth.items()):
        picture = open_photo(folder / name).picture
        ours = seconds(partial(reader.read, picture))
        times["First read"].append((ours, seconds(partial(usual_recipe, picture))))
        reading = reader.read(picture)
        kind = answer.get("class", "all")
        counts[kind].update(tally(reading, answer["faces"]))
        for how, change in CHANGES.items() if changed else ():
            copy = reader.read(np.ascontiguousarray(change(picture), np.uint8))
            counts[f"{kind}, {how}"].update(tally(copy, answer["faces"]))
        if reading.dice:
            size = statistics.median(die.size for die in reading.dice)
            cheap = reader.read(as_a_cheap_webcam(picture, size, seed))
            counts[f"{kind}, as a cheap webcam's"].update(tally(cheap, answer["faces"]))
            frame, zoom = as_a_webcam(picture)
            ours = seconds(partial(reader.read, frame, size * zoom))
            times["Live read"].append((ours, seconds(partial(usual_recipe, frame))))
    for kind, count in counts.items():
        click.echo(f"{kind}: " + ", ".join(f"{number} {what}" for what, number in count.items()))
    for what, pairs in times.items():
        ours, usual = np.mean(pairs, axis=0) * 1000
        click.echo(f"{what}: mean {ours:.1f} ms, the recipe {usual:.1f} ms ({ours / usual:.2f})")
    click.echo(f"Peak memory on 12 megapixels: {memory:.0f} MB")


if __name__ == "__main__":
    main()
