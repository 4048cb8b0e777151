"""`python -m training`: trains the models again, or renders the project's pictures."""

import json
import shutil
from itertools import product
from pathlib import Path

import click
import cv2

from training import samples
from training.exam import throws
from training.render import assets

PROJECT = Path(__file__).parents[1]
NETS = "face", "finder", "numeral"


@click.group()
def training() -> None:
    if not assets.installed():
        raise click.ClickException(f"Install these Debian packages first: {assets.PACKAGES}")


@training.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--work", default="training-work", type=click.Path(path_type=Path), show_default=True)
@click.option("--share", default=1.0, help="Do only this share of the work.")
@click.option("--into", default=PROJECT / "vision/models", type=click.Path(path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(NETS))
def models(names: tuple[str, ...], seed: int, work: Path, share: float, into: Path) -> None:
    """Render scenes, and train the named nets on them; or all three.

    Run it again to go on from where it stopped.
    """
    from training.nets.recipe import Recipe

    names = names or NETS
    into.mkdir(parents=True, exist_ok=True)
    trained = Recipe(work / f"seed-{seed}", seed, share).run(names)
    for name, model in zip(names, trained, strict=True):
        click.echo(f"Wrote {shutil.copy(model, into / f'{name}.onnx')}")


@training.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--first", default=0, help="The first seed.")
@click.option("--count", default=100, show_default=True, help="Pictures of each kind.")
def exam(folder: Path, first: int, count: int) -> None:
    """Render pictures unlike any in training, for `python -m benchmarks.photos FOLDER`."""
    folder.mkdir(parents=True, exist_ok=True)
    truth = {}
    for kind, seed in product(throws.KINDS, range(first, first + count)):
        throw, name = throws.random_throw(kind, seed), f"{kind}-{seed}.png"
        cv2.imwrite(str(folder / name), throw.picture)
        truth[name] = {"faces": throw.faces, "class": kind}
    (folder / "truth.json").write_text(json.dumps(truth, indent=1))


@training.command()
def pictures() -> None:
    """Render sample_images/ and the demo again."""
    samples.render_samples(PROJECT / "sample_images")
    samples.render_demo(PROJECT / "web/demo")


if __name__ == "__main__":
    training()
