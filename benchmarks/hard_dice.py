"""How much the table learns of hard dice in an evening, and whether a wrong lesson spreads."""

import json
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import click

from benchmarks.films import films_in, true_game, with_no_taps
from scorekeeper.edits import taps
from scorekeeper.edits.corrections import correct
from scorekeeper.game.game import Game
from scorekeeper.referee.evidence import Rest
from web.camera.messages import Film
from web.saving.autosave import Autosave
from web.table.table import Table
from web.watching.cameras import Cameras
from web.watching.playback import watch
from web.watching.watcher import Watcher

WAYS = "forgetting", "learning", "misled"
SLIP_EVERY = 5  # throws
LATE = 0.4  # seconds after a throw is in sight, by which its rests have begun


def played(table: Table, film: Path, way: str) -> Iterator[float]:
    table.start(Game.of(true_game(film).start))
    watcher = Watcher(table, Cameras(table, Film(film, paced=False)))
    chance, throws = Random(film.name), set[int]()
    for time in watch(watcher):
        assert table.play
        game = table.play.saved.game
        if way == "forgetting" and watcher.learning.dice_thrown:
            watcher.learning.forget()
        if way == "misled" and (last := game.last_throw) and last.move.id not in throws:
            throws.add(move := last.move.id)
            if len(throws) % SLIP_EVERY == 0:  # only the reader is told, so the game goes on
                face = chance.choice([e for e in range(1, 7) if e != last.throw.faces[0]])
                slip = taps.Correct(move, 0, face)
                watcher.learning.tapped(slip, game, correct(game, move, 0, face))
        yield time


def read(lines: list[Rest], film: Path) -> Counter[str]:
    """A die is in doubt if it was doubted or never seen."""
    rests = {each.id: each for each in lines}.values()
    throws, counts = json.loads(film.with_suffix(".json").read_text())["throws"], Counter[str]()
    for number, throw in enumerate(throws):
        its = (e for e in rests if throw["released"] < e.began < throw["uncovered"] + LATE)
        sure, true = Counter(e.face for e in its if not e.doubt), Counter(throw["faces"])
        doubts = max(0, true.total() - sure.total())
        half = "first" if number < len(throws) / 2 else "second"
        counts.update({f"{half} dice": true.total(), f"{half} doubts": doubts})
        counts[f"{half} wrong but sure"] += (true - sure).total() - doubts
    return counts


def evening(way: str, film: Path) -> Counter[str]:
    table = Table(Autosave(None))
    game = with_no_taps(table, played(table, film, way), film)
    assert table.play
    counts = read([each for each in table.play.evidence if isinstance(each, Rest)], film)
    counts.update({key: game[key] for key in ("throws", "questions", "faults", "silent_faults")})
    return counts


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("ways", nargs=-1, type=click.Choice(WAYS))
def main(folder: Path, ways: tuple[str, ...]) -> None:
    """Plays the simulator's films in FOLDER into the table, in these WAYS or in all three.

    `forgetting` presses Forget our dice after each throw, and `misled` corrects a die of every
    fifth throw to a face that it was not read as.
    """
    films = films_in(folder)
    with ProcessPoolExecutor() as pool:
        for way in ways or WAYS:
            total = Counter[str]()
            for film, counts in zip(films, pool.map(partial(evening, way), films), strict=True):
                click.echo(f"{way}, {film.name}: {json.dumps(counts)}", err=True)
                total.update(counts)
            click.echo(f"{way}: {json.dumps(total)}")


if __name__ == "__main__":
    main()
