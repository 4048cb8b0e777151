"""All the steps from nothing to the reader's models, with the nets trained side by side."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import torch

from training.nets import hard_negatives, shards
from training.nets.face import FaceCourse
from training.nets.finder import FinderCourse
from training.nets.fit import Course, fit
from training.nets.numeral import NumeralCourse

SHARDS = 64
MINED_EVERY = 4
COURSES: dict[str, tuple[Callable[[Path], Course], int]] = {  # and the steps of each
    "face": (FaceCourse, 90_000),
    "finder": (FinderCourse, 40_000),
    "numeral": (NumeralCourse, 16_000),
}
MINED_AT = 0.3  # of the finder's steps: its false alarms are then collected for the face net


@dataclass(frozen=True)
class Recipe:
    work: Path
    seed: int
    share: float  # of the scenes and of the steps

    def run(self, names: Sequence[str]) -> list[Path]:
        """Trains the named nets, going on from whatever is in `work`. Returns the ONNX files."""
        self.work.mkdir(parents=True, exist_ok=True)
        numbers = range(max(1, round(SHARDS * self.share)))
        with ProcessPoolExecutor(None, get_context("spawn"), _one_thread) as pool:
            list(pool.map(partial(shards.render_shard, self.work, self.seed), numbers))
            if "face" in names:
                pool.submit(self._train, "finder", MINED_AT).result()
                mine = partial(hard_negatives.mine_shard, self.work, self.seed)
                list(pool.map(mine, numbers[::MINED_EVERY]))
            return list(pool.map(self._train, names))

    def _train(self, name: str, until: float = 1) -> Path:
        course, steps = COURSES[name]
        torch.manual_seed(self.seed)
        return fit(
            course(self.work), max(1, round(steps * self.share)), self.seed, self.work, until
        )


def _one_thread() -> None:
    # Two threads that contend for a core are four times slower than one.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
