"""Plays films into the running table, and answers its questions truthfully. See docs/figures.md."""

import json
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from itertools import chain, repeat
from pathlib import Path

import click

from benchmarks.films import entries, evidence_option, films_in, played, true_game
from scorekeeper.edits import taps
from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.turn import Turn
from scorekeeper.referee.versions import score
from web.live.autosave import Autosave
from web.live.table import Table
from web.views.play import game_view
from web.views.shapes import GameView

TO_SAY_WHERE = 4  # taps: No, a name, the field, and Go on


def follow(evidence: Path | None, film: Path) -> Counter[str]:
    """Each question is answered as soon as the page shows it, with the truest answer on offer."""
    table, true, version = Table(Autosave(None)), true_game(film), -1
    counts = Counter(films=1, true_scorepads=0, questions=0, no_true_answer=0, taps=0)
    for _ in played(table, film, evidence):
        while (moment := table.now).version != version and moment.saved:
            version, game, view = moment.version, moment.saved.game, game_view(moment, moment.saved)
            if results := dict(_results(view, game, true)):
                tap = min(results, key=lambda each: _distance(results[each], true))
                turn = game.place(game.find(tap.move)[0]) if tap.move else len(game.turns) - 1
                untrue = any(place >= turn for place in wrong_turns(results[tap], true))
                typed = view.where is not None and tap != view.where.yes
                counts.update(
                    questions=1, no_true_answer=int(untrue), taps=TO_SAY_WHERE if typed else 1
                )
                table.tap(view.id, view.revision, tap)
    assert table.now.saved
    end = table.now.saved.game
    same_totals = end.result["scores"] == true.result["scores"]
    counts["true_scorepads"] = int(same_totals and not wrong_turns(end, true))
    return counts


def wrong_turns(game: Game, true: Game) -> list[int]:
    """The places of the turns whose scores the true game never had."""
    want = chain((turn for turn in true.turns if turn.begun), repeat(None))
    got = ((place, turn) for place, turn in enumerate(game.turns) if turn.begun)
    pairs = zip(got, want, strict=False)
    return [
        place for (place, turn), truth in pairs if not truth or score(turn) not in _scores(truth)
    ]


def _scores(turn: Turn) -> Iterator[object]:
    """What it came to, and all that it may have stood at on the way."""
    yield from (score(turn), (turn.player, turn.carried, False))
    for scored, stake in turn.stakes:
        before = stake - scored.keep.points
        yield from ((turn.player, before + keep.points, False) for keep in scored.legal)


def _results(view: GameView, game: Game, true: Game) -> Iterator[tuple[Tap, Game]]:
    """Each answer that the page offers, the likeliest first, and the game after it."""
    offered: list[Tap] = []
    if view.where:
        player, stake = _true_position(true, game)
        offered += [view.where.yes] if view.where.yes else []
        offered += (
            replace(e.tap, points=stake) for e in view.where.players if e.tap.player == player
        )
    for question in () if view.where else view.questions:
        move, faces = MoveId(question.move or 0), range(1, 7 * (question.die is not None))
        offered += (each.tap for each in question.answers)
        offered += (Tap("correct", move, question.die, face, onward=True) for face in faces)
    for tap in offered:
        with suppress(Refused):
            yield tap, taps.apply(game, tap)


def _distance(game: Game, true: Game) -> tuple[int, int]:
    """How many turns' scores differ, and how many throws."""
    want, got = list(entries(true).values()), list(entries(game).values())
    runs = SequenceMatcher(None, want, got, False).get_opcodes()
    return len(wrong_turns(game, true)), sum(
        max(b - a, d - c) for kind, a, b, c, d in runs if kind != "equal"
    )


def _true_position(true: Game, game: Game) -> tuple[int, int]:
    """Who is in turn and what is at stake, after the last throw that the camera has seen."""
    seen = [tuple(sorted(e.faces)) for move in game.moves if (e := game.throw(move.id))]
    throws = [(turn, each, stake) for turn in true.turns for each, stake in turn.stakes]
    faces = [tuple(sorted(each.throw.faces)) for _, each, _ in throws]
    *blocks, _ = SequenceMatcher(None, faces, seen, False).get_matching_blocks()
    place = blocks[-1].a + len(seen) - blocks[-1].b if blocks else len(seen)
    if not place:
        return true.start.players[0].id, 0
    turn, last, stake = throws[min(place, len(throws)) - 1]
    return (turn.player, stake) if last.keeps else (true.setup.after(turn.player)[0], 0)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@evidence_option
def main(folder: Path, evidence: Path | None) -> None:
    """FOLDER has films, the true sheet of each, and a truth.json that names them."""
    films, total = films_in(folder), Counter[str]()
    with ProcessPoolExecutor() as pool:
        for film, counts in zip(films, pool.map(partial(follow, evidence), films), strict=True):
            total.update(counts)
            if counts["no_true_answer"] or not counts["true_scorepads"]:
                click.echo(f"{film.name}: {json.dumps(counts)}", err=True)
    click.echo(json.dumps(total))


if __name__ == "__main__":
    main()
