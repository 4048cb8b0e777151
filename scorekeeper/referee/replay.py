"""Referees evidence that was recorded, and notes what the players would have been asked."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from scorekeeper.formats.sheet_reader import read_sheet
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.referee.evidence import Evidence, Sheet
from scorekeeper.referee.questions import questions
from scorekeeper.referee.referee import Referee

TICK = 0.2  # seconds, as when a still table is watched
LONGEST_WAIT = 100  # ticks, after which nothing is left for time alone to change


def hearings(referee: Referee, evidence: Iterable[Evidence]) -> Iterator[float]:
    """Gives the referee everything in turn, and yields the time after each hearing."""
    for time, group in groupby(evidence, lambda line: line.time):
        lines = list(group)
        for _ in range(LONGEST_WAIT):
            if not -1e10 < referee.now < time - TICK:
                break
            referee.hear(referee.now + TICK)
            yield referee.now
        referee.hear(time, lines)
        for line in lines:
            if isinstance(line, Sheet):
                referee.obey(read_sheet(line.text), settles=True)
        yield time
    referee.finish()
    yield referee.now


def replay(game: Game, evidence: Iterable[Evidence]) -> tuple[Game, dict[MoveId, list[str]]]:
    """The game, and remarks for its moves. A question counts even if later evidence answered it."""
    referee, asked = Referee(game), dict[tuple[MoveId, int | None], str]()
    shown: object = None
    for _ in hearings(referee, evidence):
        game, waiting = referee.game, referee.outlook.waiting
        if shown != (id(game), waiting):
            shown = id(game), waiting
            for each in questions(game, waiting):
                asked[each.move, each.die] = f"asked: {each.text} Taken as: {each.answers[0].label}"
    remarks: dict[MoveId, list[str]] = {}
    ids = [move.id for move in game.moves]
    for (move, _), text in asked.items():
        if ids:  # a move that was taken back leaves its question to the next
            remarks.setdefault(next((e for e in ids if e >= move), ids[-1]), []).append(text)
    return game, remarks
