"""A turn that is played for the most points."""

from functools import lru_cache

import numpy as np

from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import Rules
from solver.throws import Hand, farkle_chance
from solver.turns import Floats, turn_solver

# A turn has no upper bound, so it is solved this far past any stake that is asked about.
# Reaching that from below is too unlikely to show in five decimals.
HEADROOM = 30_000
BAND = 10_000  # it is solved again each time that its stake grows by so much
HIGHEST = 120_000  # stake, at which a bank is looked for


class MeanPoints:
    """The points that a turn comes to on average, from any stake in this band or below."""

    def __init__(
        self,
        rules: Rules,
        least: int = 0,
        room: int | None = None,
        fine: float = 0,
        first_throw_fine: float = 0,
        band: int = 0,
    ) -> None:
        """A bank must be from `least` to `room`, and a farkle costs a fine."""
        self._solver, self._fines = (
            turn_solver(rules),
            np.array([[fine], [first_throw_fine]], float),
        )
        top = max(least, (band + 1) * BAND) + HEADROOM if room is None else room + POINT_UNIT
        stakes = np.arange(0.0, top + 1, POINT_UNIT)
        # Stopping short is no way out of a fine, since the farkles in a row still stand.
        self._banked = np.where(stakes < least, -fine, stakes * (room is None or stakes <= room))
        # The solver takes a worth below 0 for a bank that is not allowed.
        bank = np.tile((self._banked + fine)[:, None, None], (1, len(self._solver.stops), 1))
        self._thrown = self._solver.solve(bank, np.zeros(1)) - fine

    def throw(self, hand: Hand, stake: int) -> Floats:
        worth: Floats = self._thrown[self._row(stake), self._solver.place(hand)]
        return worth

    def opening(self) -> Floats:
        fresh, (later, first) = self._solver.fresh, self._fines
        worth: Floats = self._thrown[0, fresh] - self._solver.farkle[fresh] * (first - later)
        return worth

    def stop(self, hand: Hand, stake: int, kept: int) -> Floats:
        return self._banked[[self._row(stake)]]

    def farkle(self, first_throw: bool) -> Floats:
        worth: Floats = -self._fines[int(first_throw)]
        return worth

    def _row(self, stake: int) -> int:
        return min(stake // POINT_UNIT, len(self._banked) - 1)


mean_points = lru_cache(maxsize=32)(MeanPoints)


def for_points(_: Standing, turn: Turn, stake: int) -> MeanPoints:
    """The `Aim` of making the most of this turn."""
    fines = turn.farkle_costs(), turn.farkle_costs(first_throw=True)
    room = None if turn.room is None or turn.room > stake + HEADROOM else turn.room
    return mean_points(turn.rules, turn.least_bank, room, *fines, stake // BAND)


@lru_cache(maxsize=256)
def bank_from(rules: Rules, hand: Hand) -> int | None:
    """The least stake that is better banked, or None if throwing is always better or a must."""
    if (hand.dice == rules.dice and rules.must_roll_hot_dice) or not farkle_chance(rules, hand):
        return None
    stakes = range(max(POINT_UNIT, rules.least_bank), HIGHEST, POINT_UNIT)
    return next((each for each in stakes if each >= _thrown(rules, hand, each, 0)), None)


def springboard_from(rules: Rules, hand: Hand, fresh: float) -> int:
    """The least offer that beats a fresh turn of this worth."""
    stake = POINT_UNIT
    while _thrown(rules, hand, stake, rules.springboard_farkle) <= fresh:
        stake += POINT_UNIT
    return stake


def _thrown(rules: Rules, hand: Hand, stake: int, fine: int) -> float:
    worths = mean_points(rules, rules.least_bank, None, fine, fine, stake // BAND)
    return float(worths.throw(hand, stake)[0])
