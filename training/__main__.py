"""`python -m training`: trains the models again, or renders the project's pictures."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click
import cv2

from training import samples
from training.nets import hard_negatives, shards
from training.render import assets

PROJECT = Path(__file__).parents[1]
SHARDS = 96
MINED_EVERY = 4
FINDER_STEPS, FACE_STEPS = 28_000, 50_000


@click.group()
def training() -> None:
    if assets.missing():
        raise click.ClickException(f"Install these Debian packages first: {assets.PACKAGES}")


@training.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--work", default="training-work", type=click.Path(path_type=Path), show_default=True)
@click.option("--share", default=1.0, help="Do only this share of the work, as a trial.")
@click.option("--into", default=PROJECT / "vision/models", type=click.Path(path_type=Path))
def models(seed: int, work: Path, share: float, into: Path) -> None:
    """Render scenes, train the finder, collect its false alarms, and train the face net.

    Run it again to go on from where it stopped.
    """
    import torch

    from training.nets.face import FaceCourse
    from training.nets.finder import FinderCourse
    from training.nets.fit import fit

    # One thread a process: two that contend for a core are four times slower.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    work = work / f"seed-{seed}"
    work.mkdir(parents=True, exist_ok=True)
    numbers = range(max(1, round(SHARDS * share)))
    with ProcessPoolExecutor(None, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        click.echo(f"Rendering {len(numbers) * shards.SHARD:,} scenes")
        list(pool.map(partial(shards.render_shard, work, seed), numbers))
        finder = fit(FinderCourse(work), max(1, round(FINDER_STEPS * share)), seed, work)
        click.echo("Collecting false alarms")
        list(pool.map(partial(hard_negatives.mine_shard, work, seed), numbers[::MINED_EVERY]))
    face = fit(FaceCourse(work), max(1, round(FACE_STEPS * share)), seed, work)
    into.mkdir(parents=True, exist_ok=True)
    for model in (finder, face):
        click.echo(f"Wrote {shutil.copy(model, into)}")


@training.command()
def pictures() -> None:
    """Render sample_images/ and the demo again."""
    samples.render_samples(PROJECT / "sample_images")
    samples.render_demo(PROJECT / "web/demo")


if __name__ == "__main__":
    training()
