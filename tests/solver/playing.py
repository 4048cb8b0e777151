"""Small games, played by computers."""

from functools import cache

from solver.computer import step
from solver.duel import solve

solved = cache(solve)


def to_the_end(game, strengths, seed, solutions=solved):
    while not game.standing.over:
        game = step(game, strengths[game.turn.player - 1], str(seed), solutions)
    return game
