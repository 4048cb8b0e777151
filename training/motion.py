"""Trains the net that tells how a die came to rest, on simulated films and their exact labels."""

import json
import math
import pickle
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import click
import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading.layout import Floats
from vision.sources.video import Video
from vision.tracking import motion
from vision.tracking.evidence import Line
from vision.tracking.motion import HOWS
from vision.tracking.tracker import Tracker

EARLY, LATE = 0.3, 0.5  # seconds by which a rest may be found outside its true span
LET_FALL = "drop", "slam"  # of the simulator's ways of throwing
HIDDEN = 128, 32
STEPS, BATCH = 2000, 256
DROPOUT, NOISE = 0.3, 0.8  # more than suits renders alone, since real hands move otherwise
FOLDS = 4
MODEL = Path(motion.__file__).parents[1] / "models/motion.npz"


class Tracked(NamedTuple):
    """One film, as the tracker saw it."""

    evidence: list[Line]
    motion: dict[int, Floats]  # by rest
    truth: dict[int, dict[str, Any]]  # the label of each rest that is a die


def tracked(film: Path) -> Tracked:
    """The result is kept beside the film, since tracking is nearly all of the work."""
    kept, log = film.with_suffix(".tracked"), json.loads(film.with_suffix(".json").read_text())
    if not kept.exists():
        kept.write_bytes(pickle.dumps(tuple(_track(film, log["rests"]))))
    found = Tracked(*pickle.loads(kept.read_bytes()))
    for label in (each for each in found.truth.values() if each["how"] == "tumbled"):
        thrown = label["role"] != "idle" and log["throws"][label["throw"]]["way"] not in LET_FALL
        label["how"] = "rolled" if thrown else "let fall"
    return found


def _track(film: Path, labels: Sequence[dict[str, Any]]) -> Tracked:
    tracker, found = Tracker(), Tracked([], {}, {})
    for _, time, picture in Video(film).frames():
        found.evidence.extend(tracker.see(picture, time))
        for rest in tracker.landed:
            assert rest.motion is not None
            found.motion[rest.id], die = rest.motion, tracker.dice.get(rest.id)
            if die and (label := _label(labels, (die.x, die.y), rest.began, time)):
                found.truth[rest.id] = label
    return found


def _label(
    labels: Iterable[dict[str, Any]], place: Sequence[float], began: float, time: float
) -> dict[str, Any] | None:
    """The first true rest at this place that lasted until the tracker's began."""
    there = (e for e in labels if math.dist((e["x"], e["y"]), place) < e["width"] / 2)
    during = [e for e in there if e["time"] - EARLY < time and began < e["until"] + LATE]
    return min(during, key=lambda each: abs((each["seen"] or each["time"]) - began), default=None)


def examples(films: Iterable[Tracked]) -> tuple[Floats, NDArray[np.int64]]:
    """What the net is given for each die that was seen to come, and its place in `HOWS`."""
    pairs = [(e.motion[rest], label["how"]) for e in films for rest, label in e.truth.items()]
    return np.stack([given for given, _ in pairs]), np.array([HOWS.index(e) for _, e in pairs])


def train(films: Iterable[Tracked], seed: int) -> list[Floats]:
    """The net's layers, as `motion.hows` takes them."""
    import torch
    from torch import nn

    torch.manual_seed(seed)
    torch.set_num_threads(1)
    given, hows = map(torch.tensor, examples(films))
    mean, spread = given.mean(0), given.std(0) + 0.05
    layers = [nn.Linear(a, b) for a, b in pairwise((given.shape[1], *HIDDEN, len(HOWS)))]
    hidden = (part for each in layers[:-1] for part in (each, nn.ReLU(), nn.Dropout(DROPOUT)))
    net = nn.Sequential(nn.Dropout(DROPOUT / 2), *hidden, layers[-1])
    adam = torch.optim.AdamW(net.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(adam, 5e-3, total_steps=STEPS)
    for batch in torch.randint(len(given), (STEPS, BATCH)):
        noisy = (given[batch] - mean) / spread + NOISE * torch.randn(BATCH, given.shape[1])
        adam.zero_grad()
        nn.functional.cross_entropy(net(noisy), hows[batch]).backward()
        adam.step()
        schedule.step()
    with torch.no_grad():
        layers[0].weight /= spread
        layers[0].bias -= layers[0].weight @ mean
        return [torch.vstack([each.weight.T, each.bias]).numpy() for each in layers]


def cooled(layers: Sequence[Floats], temperature: float) -> list[Floats]:
    return [*layers[:-1], layers[-1] / np.float32(temperature)]


def predictions(films: Sequence[Tracked], nets: Sequence[Sequence[Floats]]) -> Floats:
    """For each example, by the net that was not trained on its film."""
    own = zip(films, cycle(nets))
    return np.concatenate([motion.hows(examples([film])[0], net) for film, net in own])


def verdict(odds: Floats, true: NDArray[np.int64]) -> str:
    tumbled, chance = true < 2, odds[:, :2].sum(1)
    bins = np.digitize(chance, np.linspace(0.1, 0.9, 9))
    error = sum(abs((chance - tumbled)[bins == each].sum()) for each in range(10)) / len(true)
    return (
        f"{len(true)} rests: {(odds.argmax(1) == true).mean():.1%} right in six kinds, "
        f"{((chance > 0.5) == tumbled).mean():.1%} in whether they tumbled; "
        f"calibration error {error:.3f}"
    )


def _evidence(film: Tracked, net: Sequence[Floats]) -> Iterator[Line]:
    for line in film.evidence:
        if line["kind"] == "rest":
            unseen = line["how"] is None
            odds = motion.hows(film.motion[line["id"]], net).clip(0.0005).astype(float).round(4)
            line = line | {"how": None if unseen else odds.tolist()}
        yield line


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default=1, show_default=True)
def main(folders: Sequence[Path], seed: int) -> None:
    """Trains on the films in FOLDERS, and writes vision/models/motion.npz.

    Beside each film it writes its evidence, as a net that never saw that film gives it.
    """
    paths = [path for folder in folders for path in sorted(folder.glob("*.mp4"))]
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        films = list(pool.map(tracked, paths))
    nets = [train((e for i, e in enumerate(films) if i % FOLDS != k), seed) for k in range(FOLDS)]
    true = examples(films)[1]

    def loss(temperature: float) -> float:
        odds = predictions(films, [cooled(each, temperature) for each in nets])
        return float(-np.log(odds[np.arange(len(true)), true] + 1e-9).mean())

    temperature = min(np.geomspace(1, 3, 12).tolist(), key=loss)
    nets = [cooled(each, temperature) for each in nets]
    click.echo(f"On films that it never saw, {verdict(predictions(films, nets), true)}")
    np.savez(MODEL, *cooled(train(films, seed), temperature))
    for path, film, net in zip(paths, films, cycle(nets)):
        lines = (json.dumps(line) + "\n" for line in _evidence(film, net))
        path.with_suffix(".jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
