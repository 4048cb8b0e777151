"""Lists each fault in a folder of films, with its time, its kind and a strip of frames."""

import json
from collections import Counter, deque
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import cv2

from benchmarks.films import (
    Entry,
    entries,
    evidence_option,
    films_in,
    played,
    rest_times,
    true_game,
)
from scorekeeper.game.game import Game
from scorekeeper.referee.asking.asked import Asked
from scorekeeper.rules.words import spell
from web.saving.autosave import Autosave
from web.table.table import Table
from web.watching.playback import unattended

STRIP = -4, -3, -2, -1, 0, 1.5  # seconds from the throw's coming to rest
FRAME_WIDTH = 320
MISHAPS_WITHIN = -6, 2  # likewise


class Fault(NamedTuple):
    """A run of wrong throws."""

    time: float
    true: Sequence[Entry]
    entered: Sequence[Entry]

    @property
    def kind(self) -> str:
        """Of its first throw. The others mostly follow from that."""
        if not (self.true and self.entered):
            return "throw missed" if self.true else "throw made up"
        (player, faces, _), (its_player, its_faces, _) = self.true[0], self.entered[0]
        if faces == its_faces:
            return "wrong thrower" if player != its_player else "wrong keep"
        if faces in (each[1] for each in self.entered[1:3]):
            return "throw made up"
        if its_faces in (each[1] for each in self.true[1:3]):
            return "throw missed"
        return "wrong dice" if len(faces) == len(its_faces) else "wrong number of dice"


def faults_in(game: Game, true: Game, times: Sequence[float]) -> list[Fault]:
    want, got = list(entries(true).values()), list(entries(game).values())
    runs = SequenceMatcher(None, want, got, False).get_opcodes()
    return [
        Fault(times[min(a, len(times) - 1)], want[a:b], got[c:d])
        for kind, a, b, c, d in runs
        if kind != "equal"
    ]


def save_strip(film: Path, time: float, path: Path) -> None:
    video, frames = cv2.VideoCapture(str(film)), []
    for offset in STRIP:
        video.set(cv2.CAP_PROP_POS_MSEC, 1000 * max(0, time + offset))
        if (frame := video.read()[1]) is not None:
            zoom = FRAME_WIDTH / frame.shape[1]
            frames.append(cv2.resize(frame, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    if frames:
        cv2.imwrite(str(path), cv2.hconcat(frames))


def listed(evidence: Path | None, strips: Path | None, film: Path) -> list[tuple[str, str]]:
    """The kind of each fault with no taps, and a line about it."""
    table, true, log = Table(Autosave(None)), true_game(film), film.with_suffix(".json")
    (game,) = deque(unattended(table, played(table, film, evidence), Asked()), maxlen=1)
    mishaps = json.loads(log.read_text())["mishaps"] if log.exists() else []

    def told(throws: Sequence[Entry]) -> str:
        each = (f"{true.setup.players[e[0] - 1].name} {spell(e[1])} on {e[2]}" for e in throws[:3])
        return ", ".join(each) or "nothing"

    lines = []
    for fault in faults_in(game, true, rest_times(film)):
        near = (
            e["kind"]
            for e in mishaps
            if MISHAPS_WITHIN[0] < e["time"] - fault.time < MISHAPS_WITHIN[1]
        )
        line = f"{film.name} at {fault.time:.1f} s, {fault.kind} ({', '.join(near) or 'no mishap'})"
        lines.append(
            (fault.kind, f"{line}: {told(fault.true)} was entered as {told(fault.entered)}")
        )
        if strips:
            save_strip(film, fault.time, strips / f"{film.stem}-{fault.time:06.1f}.jpg")
    return lines


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@evidence_option
@click.option("--strips", type=click.Path(file_okay=False, path_type=Path), help="Save them here.")
def main(folder: Path, evidence: Path | None, strips: Path | None) -> None:
    """FOLDER has films, the true sheet of each, and a truth.json that names them."""
    kinds = Counter[str]()
    if strips:
        strips.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        for lines in pool.map(partial(listed, evidence, strips), films_in(folder)):
            for kind, line in lines:
                kinds[kind] += 1
                click.echo(line)
    click.echo(json.dumps(dict(kinds.most_common())))


if __name__ == "__main__":
    main()
