"""Each side's chance at every point of one turn, if it is played to win."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Turn
from scorekeeper.rules.points import POINT_UNIT
from solver import estimate, exact
from solver.duel import Duel, Solution
from solver.position import GamePosition, Penalties, position_of
from solver.prospects import Aim
from solver.throws import Hand
from solver.turns import NUDGE, Floats, headroom, turn_solver

Solutions = Callable[[Duel], Solution | None]  # gives one if it is ready

BAND = 50  # units; a turn is solved again each time that its stake grows by so many


class Forecast:
    """One turn, solved for the win. Chances are by the position's sides, and stakes in points."""

    def __init__(
        self, position: GamePosition, penalties: Penalties, band: int, solution: Solution | None
    ) -> None:
        rules, mover = position.rules, position.mover
        self._solver = turn_solver(rules)
        self.exact = exact.is_exact(position, solution)
        stakes = np.arange(_last_stake(position, band) + 1)
        banked, self._short, self._farkle, self._first_throw = (
            exact.outcomes(solution, position, stakes, penalties)
            if solution
            else estimate.outcomes(position, stakes, penalties)
        )
        shape = len(stakes), len(self._solver.stops), len(position.totals)
        self._banked = np.broadcast_to(banked, shape).copy()
        least = position.least_bank()
        if position.has_ceiling:
            room = position.target - position.totals[mover]
            least = max(min(least, room), position.melds[0])
            self._banked[room + 1 :] = self._short
        self._banked[:least] = self._short
        self._thrown = self._played()

    def throw(self, hand: Hand, stake: int) -> Floats:
        stake = min(stake // POINT_UNIT, len(self._thrown) - 1)
        chances: Floats = self._thrown[stake, self._solver.place(hand)]
        return chances

    def opening(self) -> Floats:
        risk = self._solver.farkle[self._solver.fresh]
        fine = risk * (self._first_throw - self._farkle)
        chances: Floats = self._thrown[0, self._solver.fresh] + fine
        return chances

    def stop(self, hand: Hand, stake: int, kept: int) -> Floats:
        stake = min(stake // POINT_UNIT, len(self._banked) - 1)
        chances: Floats = self._banked[stake, self._solver.stop(hand, kept // POINT_UNIT)]
        return chances

    def farkle(self, first_throw: bool) -> Floats:
        chances: Floats = self._first_throw if first_throw else self._farkle
        return chances

    def _played(self) -> Floats:
        """The chances before a throw, by stake, hand and side, when the mover plays best.

        The turn is solved once more for each other side but the last, with `NUDGE` times that
        side's chance added to the mover's. The rise in the mover's worth, over `NUDGE`, is that
        side's chance.
        """
        sides = self._banked.shape[2]
        mix = NUDGE * np.eye(sides, sides - 1)
        mix[0] = 1
        bank = self._banked @ mix
        bank[0] = -1
        worths = self._solver.solve(bank, self._farkle @ mix)
        own = worths[..., :1].clip(0, 1)
        others = ((worths[..., 1:] - own) / NUDGE).clip(0, 1)
        others /= np.maximum(1, others.sum(2, keepdims=True) / (1 - own + 1e-300))
        last = (1 - own - others.sum(2, keepdims=True)).clip(0)
        return np.concatenate([own, others, last], 2)


def forecast(standing: Standing, turn: Turn, stake: int, solutions: Solutions) -> Forecast:
    """The `Forecast` for a turn that began from this standing, and has got to this stake."""
    position = position_of(standing, turn)
    costs = turn.farkle_costs(), turn.farkle_costs(first_throw=True)
    duel = exact.duel_of(position)
    penalties = Penalties(*(each // POINT_UNIT for each in costs))
    return _forecast(position, penalties, stake // POINT_UNIT // BAND, duel and solutions(duel))


def to_win(solutions: Solutions) -> Aim:
    return partial(forecast, solutions=solutions)


def none_solved(_: Duel) -> None:
    return None


_forecast = lru_cache(maxsize=8)(Forecast)


def _last_stake(position: GamePosition, band: int) -> int:
    """The highest stake to solve for, in units: a higher one gains nothing or is out of reach."""
    own, spare = position.totals[0], headroom(position.rules)
    if position.has_ceiling:
        enough = position.target - own + 1
    elif position.last_turns is None:
        enough = position.target - own + spare * any(position.answers())
    else:
        enough = max(position.totals) - own + spare * max(1, *position.last_turns)
    return max(position.least_bank(), min(enough, (band + 1) * BAND + spare))
