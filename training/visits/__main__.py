"""`python -m training.visits`: trains the two nets that judge what the hands did."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import cv2

from training.visits.recording import recorded

MODELS = Path(__file__).parents[2] / "vision/models"
VISIT_EPOCHS, ARM_EPOCHS = 8, 40


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default=1, show_default=True)
@click.option("--into", default=MODELS, type=click.Path(exists=True, path_type=Path))
def main(folders: Sequence[Path], seed: int, into: Path) -> None:
    """Trains on the films in FOLDERS, and writes visit.onnx and arm.onnx."""
    paths = [path for folder in folders for path in sorted(folder.glob("*.mp4"))]
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        films = list(pool.map(recorded, paths))
    from training.visits import arm_net, visit_net

    visits, arms = [each for film in films for each in film.visits], [e.arms for e in films]
    visit_net.export(visit_net.trained(visits, VISIT_EPOCHS, seed), into / "visit.onnx")
    arm_net.export(arm_net.trained(arms, ARM_EPOCHS, seed), arms[0][0], into / "arm.onnx")
    click.echo(f"Trained on {len(visits):,} looks at visits, and {sum(map(len, arms)):,} at arms.")


if __name__ == "__main__":
    main()
