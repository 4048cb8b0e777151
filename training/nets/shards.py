"""Rendered scenes on disk, in numbered shards, so that work can stop and go on."""

from pathlib import Path

import numpy as np

from training.render.randomness import Chance
from training.render.scenes import random_scene
from training.render.tracer import Record

SHARD = 500
EMPTY_EVERY = 10


def render_shard(work: Path, seed: int, number: int) -> None:
    path = work / f"scenes-{number:03}.npy"
    if not path.exists():
        chance = Chance(f"scenes {seed} {number}")
        save(path, np.array([random_scene(chance, i % EMPTY_EVERY > 0) for i in range(SHARD)]))


def save(path: Path, records: Record) -> None:
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.save(file, records)
    unfinished.replace(path)


def load(work: Path, kind: str) -> list[Record]:
    """Every record of the shards of one kind, mapped and not read into memory."""
    shards = (np.load(path, mmap_mode="r") for path in sorted(work.glob(f"{kind}-*.npy")))
    return [record for shard in shards for record in np.asarray(shard)]
