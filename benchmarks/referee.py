"""What the referee costs under the table's lock, on saved evidence. See docs/figures.md."""

import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import click

from benchmarks.films import played
from benchmarks.timing import seconds, spread
from scorekeeper.edits import taps
from scorekeeper.referee.asking.questions import questions
from web.saving.autosave import Autosave
from web.table.table import Table

STRETCH = 360  # seconds of the film
UNLIKELY = 4950  # points, which no hypothesis has


def taps_on(table: Table) -> dict[str, list[taps.Change]]:
    """By kind: those that answer the newest question, and two that say nothing of it."""
    assert table.now.saved
    game = table.now.saved.game
    asked = questions(game, table.now.outlook.waiting)[-1]
    return {
        "An offered answer": [each.tap for each in asked.answers],
        "Another score": [taps.Total(UNLIKELY, asked.move, onward=True)],
        "A new name": [taps.Rename(player=game.setup.players[0].id, name="Zed")],
        "A total for the first turn": [taps.Total(500, game.moves[0].id)],
    }


@click.command()
@click.argument("film", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(film: Path) -> None:
    """FILM has its sheet and its evidence beside it. Nobody answers, so the questions pile up."""
    table, spent, tried = Table(Autosave(None)), defaultdict[int, float](float), set[int]()
    timed, last = defaultdict[str, list[float]](list), time.process_time()
    for now in played(table, film, film.parent):
        spent[int(now // STRETCH)] += time.process_time() - last
        assert table.play
        asked = questions(table.play.saved.game.since(-2), table.now.outlook.waiting)
        if asked and asked[-1].about == "score" and asked[-1].move not in tried:
            tried.add(asked[-1].move)
            for kind, own in taps_on(table).items():
                timed[kind] += (seconds(partial(table.play.referee.tried, tap)) for tap in own)
        last = time.process_time()
    click.echo(f"Seconds for each six minutes: {[round(each, 1) for each in spent.values()]}")
    for kind, times in timed.items():
        click.echo(f"{kind}: {spread(times)}")


if __name__ == "__main__":
    main()
