"""Players that throw by a seeded chance, for games to measure with."""

from collections.abc import Iterator
from random import Random

from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank, Throw
from scorekeeper.game.setup import set_up
from scorekeeper.rules.rule_sets import GREED, Rules

NAMES = ("Ann", "Bob", "Cy", "Di")
CONTENT_WITH = 350


def new_game(rules: Rules = GREED, players: int = 4) -> Game:
    return Game.of(set_up(rules, NAMES[:players]))


def next_move(game: Game, chance: Random) -> Throw | Bank:
    """Only such play as a camera can follow: no springboard, and no bank on hot dice."""
    turn = game.turn
    if turn.points >= CONTENT_WITH and not (turn.short_by or turn.hot_dice):
        return Bank()
    return Throw(tuple(chance.choices(range(1, 7), k=turn.dice_counts[0])))


def playing(game: Game, chance: Random) -> Iterator[Game]:
    """The game after each move, until someone wins."""
    while not game.standing.winner:
        game = game.play(next_move(game, chance))
        yield game


def whole_game(seed: int, rules: Rules = GREED) -> Game:
    *_, game = playing(new_game(rules), Random(seed))
    return game
