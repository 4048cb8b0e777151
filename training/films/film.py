"""A scoresheet, acted out and filmed."""

import json
import math
from collections.abc import Iterator
from copy import copy
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from training.films.camera import Camera
from training.films.labels import true_rests
from training.films.layout import Layout
from training.films.play import play
from training.films.raster import Bytes
from training.films.renderer import Renderer
from training.films.scene import random_scene
from training.films.script import read_script
from training.films.table import Table
from training.films.truth import TrueRest
from training.render.randomness import Chance


class Film:
    """The same sheet and seed give the same film, and the same play at any `rate`.

    An override names a field of `Scene`, or for everyone a field of `Player` or one of `HABITS`:

        Film(sheet, 7, rate=10, seating="all on one side", throwing="slam", mishaps=0)
        Film(sheet, 7, **CALM, cocked=0.5, rethrow="all")
    """

    def __init__(self, sheet: str, seed: int, **overrides: Any) -> None:
        self.sheet, self.seed = sheet, seed
        names, script = read_script(sheet)
        self.scene = random_scene(self._chance("scene"), names, overrides)
        self.rate = self.scene.rate
        layout = Layout(self.scene, self._chance("layout"))
        self._table = Table(self.scene, layout, self._chance("play"))
        self.seconds = play(self._table, script)
        self._camera = Camera(self.scene, self.seconds, self._table.impacts, self._chance("camera"))
        self.truth = self._table.truth
        self.truth.mishaps += self._camera.mishaps
        self.truth.mishaps.sort(key=lambda mishap: mishap.time)

    def __len__(self) -> int:
        return math.ceil(self.seconds * self.rate)

    @cached_property
    def rests(self) -> list[TrueRest]:
        """Each time that a die comes to rest or into sight, in order. Nothing is drawn."""
        return true_rests(self._table, self._camera, self.seconds)

    def frames(self) -> Iterator[Bytes]:
        """BGR pictures, each a new array. Frame `n` shows the time `n / rate`."""
        renderer, camera = Renderer(self._table, self._chance("looks")), copy(self._camera)
        for time in (number / self.rate for number in range(len(self))):
            yield np.rot90(camera.shoot(renderer.draw(time), time), self.scene.turns).copy()

    def write_video(self, path: Path) -> None:
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        size = self.scene.size[::-1] if self.scene.turns % 2 else self.scene.size
        writer = cv2.VideoWriter(str(path), codec, self.rate, size)
        if not writer.isOpened():
            raise OSError(f"Cannot write {path}.")
        for frame in self.frames():
            writer.write(frame)
        writer.release()

    def save(self, path: Path) -> None:
        self.write_video(path)
        self.save_truth(path)

    def save_truth(self, path: Path) -> None:
        """Beside this file: the scene and the truth as .json, and the sheet as .txt."""
        log = {"seed": self.seed, "scene": asdict(self.scene), **asdict(self.truth)}
        log["rests"] = [asdict(rest) for rest in self.rests]
        path.with_suffix(".json").write_text(json.dumps(log, indent=1) + "\n")
        path.with_suffix(".txt").write_text(self.sheet)

    def _chance(self, purpose: str) -> Chance:
        return Chance(f"film {self.seed} {purpose}")
