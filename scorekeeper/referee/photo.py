"""A photo of one throw, as a move."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.edits import inference
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Throw


class PhotoDie(NamedTuple):
    face: int
    doubt: str = ""
    faint: bool = False  # it may be no die at all


def with_photo(game: Game, dice: Sequence[PhotoDie]) -> Game:
    """The number of dice in play settles whether something faint is a die."""
    game.refuse_if_won()
    plain, whole = _throw([die for die in dice if not die.faint]), _throw(dice)
    return (
        inference.explain(game, plain)
        or inference.explain(game, whole)
        or inference.enter(game, plain)
    )


def _throw(dice: Sequence[PhotoDie]) -> Throw:
    unsure = tuple((i, die.doubt) for i, die in enumerate(dice) if die.doubt)
    return Throw(tuple(die.face for die in dice)).unsure_of(unsure)
