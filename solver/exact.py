"""Which positions a duel's solution answers, and its answers."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

import numpy as np

from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import GameEnd
from solver.duel import Duel, Seat, Solution
from solver.position import Outcomes, Position
from solver.turns import Ints

# These keep a solution within a few minutes and 500 MB.
LARGEST_TARGET = 20_000
MOST_OFFERS = 200_000_000


def duel_of(position: Position) -> Duel | None:
    """The duel that this is, but for the rules that `is_exact` asks about."""
    rules, count = position.rules, len(position.seats)
    unmodelled = (
        rules.rounds,
        rules.finish_exactly,
        rules.first_throw_farkle,
        rules.springboard_farkle,
        rules.ending == GameEnd.UNTIL_UNBEATEN,
        rules.target > LARGEST_TARGET,
        position.last_turns is not None,
        min(position.totals) < 0,
        # Two teams are a duel if they take turns, and nobody's turn is owed at the end.
        position.seats != (0, 1) * (count // 2) or (count > 2 and rules.ending != GameEnd.AT_ONCE),
        position.melds != position.melds[:2] * (count // 2),
    )
    if any(unmodelled):
        return None
    plain = replace(
        rules, key="", name="", meld=0, third_farkle=0, below_zero=False, play_off=False
    )
    duel = Duel(replace(plain, six_ones_win=False), tuple(sorted(set(_seats(position)))))
    return duel if prod(duel.offers_shape) <= MOST_OFFERS else None


def is_exact(position: Position) -> bool:
    """Whether the duel leaves out none of the rules."""
    rules = position.rules
    ties = rules.play_off and rules.ending != GameEnd.AT_ONCE
    return not (rules.third_farkle or rules.six_ones_win or ties)


def outcomes(
    solution: Solution, position: Position, stakes: Ints, penalties: Sequence[int]
) -> Outcomes:
    seat = np.array([solution.duel.seats.index(_seats(position)[0])])
    own, other = (
        np.array([0 if meld else total + 1])
        for total, meld in zip(position.totals, position.melds, strict=False)
    )
    banked = solution.banks(seat, own, other, position.totals[0] + stakes).astype(float)
    lost = solution.farkle(seat, np.maximum(own - penalties, own.clip(0, 1)), other)[:, None]
    return Outcomes(np.dstack([banked, 1 - banked]), np.hstack([lost, 1 - lost]))


def _seats(position: Position) -> list[Seat]:
    """Once on the board, anyone sits in the usual seat, so that the usual solution serves."""
    usual = position.rules.meld // POINT_UNIT
    return [
        Seat(meld or usual, total if meld else 0, any(position.answers(seat)))
        for seat, (total, meld) in enumerate(zip(position.totals, position.melds, strict=False))
    ]
