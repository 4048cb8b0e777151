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
@click.option("--share", default=1.0, help="Do only this share of the work.")
@click.option("--into", default=PROJECT / "vision/models", type=click.Path(path_type=Path))
@click.option(
    "--start-from",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of models to train further.",
)
def models(seed: int, work: Path, share: float, into: Path, start_from: Path | None) -> None:
    """Render scenes, train the finder, collect its false alarms, and train the face net.

    Run it again to go on from where it stopped.
    """
    import torch

    from training.nets.face import FaceCourse
    from training.nets.finder import FinderCourse
    from training.nets.fit import RATE, WARM_RATE, Course, fit
    from training.nets.warm_start import warm_start

    def train(course: Course, steps: int) -> Path:
        if start_from:
            warm_start(course, start_from / f"{course.name}.onnx")
        rate = WARM_RATE if start_from else RATE
        return fit(course, max(1, round(steps * share)), seed, work, rate)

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
        finder = train(FinderCourse(work), FINDER_STEPS)
        click.echo("Collecting false alarms")
        list(pool.map(partial(hard_negatives.mine_shard, work, seed), numbers[::MINED_EVERY]))
    face = train(FaceCourse(work), FACE_STEPS)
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
