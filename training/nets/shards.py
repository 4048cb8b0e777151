"""Rendered scenes on disk, in numbered shards, so that work can stop and go on."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from training.render.randomness import Chance
from training.render.scenes import random_scene
from training.render.tracer import Record

EMPTY_EVERY = 10
RECENT_SCENES = 106  # shards. More would not stay in memory.
RECENT_ALARMS = 3  # older ones have been learnt


@dataclass(frozen=True)
class Shards:
    """What one round of training may learn from, whatever else is in the folder."""

    work: Path
    of_scenes: int
    of_alarms: int

    def scenes(self) -> list[Record]:
        return load(self.work, "scenes", range(self.of_scenes)[-RECENT_SCENES:])

    def alarms(self) -> list[Record]:
        return load(self.work, "alarms", range(self.of_alarms)[-RECENT_ALARMS:])


def render_shard(work: Path, seed: int, number: int, count: int) -> None:
    path = path_of(work, "scenes", number)
    if not path.exists():
        chance = Chance(f"scenes {seed} {number}")
        save(path, np.array([random_scene(chance, i % EMPTY_EVERY > 0) for i in range(count)]))


def path_of(work: Path, kind: str, number: int) -> Path:
    return work / f"{kind}-{number:03}.npy"


def save(path: Path, records: Record) -> None:
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.save(file, records)
    unfinished.replace(path)


def load(work: Path, kind: str, numbers: range) -> list[Record]:
    """Every record of these shards, mapped and not read into memory."""
    shards = (np.load(path_of(work, kind, number), mmap_mode="r") for number in numbers)
    return [record for shard in shards for record in np.asarray(shard)]
