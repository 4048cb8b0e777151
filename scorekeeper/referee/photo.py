"""A photo of one throw, as a move."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.edits import corrections, inference
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Throw
from scorekeeper.rules.scoring import UNSEEN


class PhotoDie(NamedTuple):
    face: int
    doubt: str = ""
    faint: bool = False  # it may be no die at all


def with_photo(game: Game, dice: Sequence[PhotoDie]) -> Game:
    """The number of dice in play settles whether something faint is a die."""
    game.refuse_if_won()
    plain, whole = _throw([die for die in dice if not die.faint]), _throw(dice)
    last = game.turn.throws[-1] if game.turn.throws else None
    missing = [i for i, face in enumerate(last.throw.faces) if face == UNSEEN] if last else []
    if last and 0 < len(plain.faces) <= len(missing):  # what rolled away has been thrown again
        for place, die in zip(missing, (die for die in dice if not die.faint), strict=False):
            game = corrections.correct(game, last.move.id, place, die.face, die.doubt)
        return game
    return (
        inference.explain(game, plain)
        or inference.explain(game, whole)
        or inference.enter(game, plain)
    )


def _throw(dice: Sequence[PhotoDie]) -> Throw:
    unsure = tuple((i, die.doubt) for i, die in enumerate(dice) if die.doubt)
    return Throw(tuple(die.face for die in dice)).unsure_of(unsure)
