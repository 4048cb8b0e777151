"""All the steps from nothing to the reader's models, with the nets trained side by side."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import cv2
import torch

from training.nets import hard_negatives, shards
from training.nets.face import FaceCourse
from training.nets.finder import FinderCourse
from training.nets.fit import Course, fit
from training.nets.numeral import NumeralCourse
from training.nets.shards import Shards
from training.render.randomness import Chance

ROUNDS = 12
CYCLE = 6  # rounds, from one rise of the learning rate to the next
SHARD = 500  # scenes
FIRST_SHARDS, MORE_SHARDS = 56, 10  # for the first round, and for each later one
COURSES: dict[str, tuple[Callable[[Shards], Course], int]] = {  # and the steps of each round
    "face": (FaceCourse, 6000),
    "finder": (FinderCourse, 6500),
    "numeral": (NumeralCourse, 2400),
}


@dataclass(frozen=True)
class Recipe:
    """Each round adds fresh scenes, and the things in them that the finder takes for dice."""

    work: Path
    seed: int
    share: float  # of the scenes and of the steps

    def run(self, names: Sequence[str]) -> list[Path]:
        """Trains the named nets, going on from whatever is in `work`. Returns the ONNX files."""
        self.work.mkdir(parents=True, exist_ok=True)
        with ProcessPoolExecutor(None, get_context("spawn"), _one_thread) as pool:
            list(pool.map(self._render, range(_shards(0))))
            for number in range(ROUNDS):
                jobs = [pool.submit(self._prepare, number, _needed(names))]
                jobs += [pool.submit(self._train, e, number) for e in names if e != "finder"]
                for job in jobs:
                    job.result()
        return [self._model(name, ROUNDS - 1) for name in names]

    def _render(self, shard: int) -> None:
        # Never only the first scene, which is an empty table.
        shards.render_shard(self.work, self.seed, shard, max(2, round(SHARD * self.share)))

    def _model(self, name: str, number: int) -> Path:
        return self.work / f"{name}-{number}.onnx"

    def _prepare(self, number: int, names: set[str]) -> None:
        """The finder's round, and all that the next round needs."""
        if "finder" in names:
            self._train("finder", number)
        if number == ROUNDS - 1:
            return
        fresh = range(_shards(number), _shards(number + 1))
        for shard in fresh:
            self._render(shard)
        alarms = shards.path_of(self.work, "alarms", number)
        if "face" in names and not alarms.exists():
            scenes, finder = shards.load(self.work, "scenes", fresh), self._model("finder", number)
            # The face net is no judge of alarms until it has learnt from some.
            face = self._model("face", number - 1) if number > 1 else None
            chance = Chance(f"alarms {self.seed} {number}")
            shards.save(alarms, hard_negatives.mine(scenes, finder, face, chance))

    def _train(self, name: str, number: int) -> None:
        make, steps = COURSES[name]
        steps = math.ceil(steps * self.share)
        torch.manual_seed(self.seed)
        course = make(Shards(self.work, _shards(number), number))
        fit(course, steps * (number + 1), steps * CYCLE, self.seed, self._model(name, number))


def _needed(names: Sequence[str]) -> set[str]:
    """The nets that must be trained to have these: the face net learns from a finder's alarms."""
    return {*names, "finder"} if "face" in names else {*names}


def _shards(number: int) -> int:
    """How many there are of scenes, by the start of this round."""
    return FIRST_SHARDS + MORE_SHARDS * number


def _one_thread() -> None:
    # Two threads that contend for a core are four times slower than one.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
