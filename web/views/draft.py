"""A throw that is still being typed, as it would be scored and coached."""

from dataclasses import replace

from msgspec import Struct

from scorekeeper.edits import typed
from scorekeeper.rules.scoring import Faces
from scorekeeper.storage.saved_game import SavedGame
from solver.coach import advise
from solver.forecast import Solutions
from web import seats
from web.table.state import TableState
from web.views.play import turn_now
from web.views.shapes import TurnInPlay


class Draft(Struct):
    turn: TurnInPlay | None  # None while nothing in it scores


def draft(
    now: TableState,
    saved: SavedGame,
    faces: Faces,
    kept: Faces | None,
    checked: bool,
    solutions: Solutions,
) -> Draft:
    game = typed.thrown(saved.game, faces, kept)
    if game.turns[-1].ending:
        return Draft(None)
    move = game.turn.throws[-1].move.id
    then = replace(now, saved=replace(saved, game=game), checked=move if checked else None)
    coached = seats.is_coached_in(game, now.settings.people)
    return Draft(turn_now(then, game, advise(game, solutions) if coached else None))
