"""Best play within one turn, for many turns at once, given what each way of ending it is worth."""

from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scorekeeper.rules.rule_sets import GameEnd, Rules
from solver.throws import Hand, KeepResult, every_hand, throws_of

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]

NUDGE = 1e-6  # too small to change a choice, so what it adds is a chance times itself
# Stakes above the last are worth what the last is. Hot dice that must be rolled lead from there
# to there again, so it is solved this many times over.
SETTLING = 8
# Kinds of throw are padded to one of these numbers of choices, so that a few calls serve them all.
PADDINGS = (2, 5, 9, 64)
RARE = 0.003  # the chance in one turn below which a margin is not worth solving for
NEVER = 1e-6  # a chance that counts as none


class Stop(NamedTuple):
    """Where a keep leaves its player, with the choice to bank or to roll."""

    hand: Hand
    last: int  # the keep's units, if a springboard would start from those; or else 0
    bankable: bool


class TurnSolver:
    def __init__(self, rules: Rules) -> None:
        self.hands = every_hand(rules)
        self.fresh = self.hands.index(Hand(rules.dice))
        self._from_last = rules.springboard_from_last_throw
        throws = [throws_of(rules, hand) for hand in self.hands]
        kinds = sorted({kind for each in throws for _, kind in each.kinds}, key=_by_length)
        stops = {self._stop(choice) for kind in kinds for choice in kind}
        unreached = set(self.hands) - {stop.hand for stop in stops}
        stops |= {self._stop(KeepResult(1, hand, True)) for hand in unreached}
        self.stops = sorted(stops, key=lambda stop: (self.hands.index(stop.hand), stop))
        self.stop_hands = np.array([self.hands.index(stop.hand) for stop in self.stops])
        self.bankable = np.array([stop.bankable for stop in self.stops])
        self.largest = max(choice.units for kind in kinds for choice in kind)
        self.farkle = np.array([each.farkle for each in throws])
        chances = [{kind: chance for chance, kind in each.kinds} for each in throws]
        self._chances = np.column_stack(
            [[[each.get(kind, 0) for kind in kinds] for each in chances], self.farkle]
        )
        columns = {stop: place for place, stop in enumerate(self.stops)}
        places = [[e.units * len(columns) + columns[self._stop(e)] for e in kind] for kind in kinds]
        self._choices = [
            _padded(list(alike))
            for _, alike in groupby(places, lambda kind: np.searchsorted(PADDINGS, len(kind)))
        ]

    def place(self, hand: Hand) -> int:
        """The index in `hands`. An impossible hand, left by too many dice, counts as fresh."""
        return self.hands.index(hand) if hand in self.hands else self.fresh

    def stop(self, hand: Hand, units: int) -> int:
        """The place among `stops` of a keep of so many units that leaves this hand."""
        hand = self.hands[self.place(hand)]
        own = (i for i, stop in enumerate(self.stops) if stop.hand == hand)
        return min(own, key=lambda i: abs(self.stops[i].last - units))

    def solve(self, bank: Floats, farkle: Floats) -> Floats:
        """What a throw is worth, by stake, hand and turn.

        `bank` is by stake, stop and turn, and below 0 where banking is not allowed.
        `farkle` is by turn.
        """
        stakes, stops, turns = len(bank), len(self.stops), len(farkle)
        best = np.empty((stakes + self.largest, stops, turns), bank.dtype)
        roll = np.zeros((stakes, len(self.hands), turns), bank.dtype)
        best[:stakes] = bank
        best[:stakes, ~self.bankable] = -1
        last = best[stakes - 1].copy()
        best[stakes:] = np.maximum(last, farkle)
        chances, rows = self._chances.astype(bank.dtype), best.reshape(-1, turns)
        kinds = np.empty((chances.shape[1], turns), bank.dtype)
        kinds[-1] = farkle
        ends = np.cumsum([each.shape[1] for each in self._choices])
        groups = list(zip(self._choices, np.split(kinds, ends), strict=False))
        hands = self.stop_hands if stops > len(self.hands) else slice(None)

        def throw(stake: int) -> Floats:
            above = rows[stake * stops :]
            for choices, worths in groups:
                np.maximum.reduce(above.take(choices, 0), 0, out=worths)
            np.dot(chances, kinds, out=roll[stake])
            return roll[stake, hands]

        for _ in range(SETTLING):
            best[stakes - 1 :] = np.maximum(last, throw(stakes - 1))
        for stake in reversed(range(stakes - 1)):
            np.maximum(best[stake], throw(stake), out=best[stake])
        return roll

    def _stop(self, keep: KeepResult) -> Stop:
        return Stop(keep.hand, keep.units * self._from_last, keep.bankable)


@lru_cache(maxsize=32)
def turn_solver(rules: Rules) -> TurnSolver:
    """Rule sets that differ only in their name, meld or ending share one."""
    plain = replace(rules, key="", name="", meld=0, target=0, ending=GameEnd.AT_ONCE)
    return TurnSolver(rules) if plain == rules else turn_solver(plain)


@lru_cache(maxsize=32)
def all_out(rules: Rules, exactly: bool = False) -> Floats:
    """The best chance of banking so many more units, by those units and the hand to throw.

    It goes on until the chance is as good as none, so its last row serves for any more.
    """
    solver, most = turn_solver(rules), 256
    while True:
        bank = np.full((most + 2, len(solver.stops), 1), -1.0)
        bank[most : most + 2 - exactly] = 1
        chances = solver.solve(bank, np.zeros(1))[most::-1, :, 0]
        if chances[-1].max() < NEVER:
            return chances
        most *= 2


def headroom(rules: Rules) -> int:
    """The margin in units that a turn so rarely makes that a larger one changes nothing."""
    return int(np.argmax(all_out(rules)[:, turn_solver(rules).fresh] < RARE))


def _by_length(kind: tuple[object, ...]) -> tuple[int, tuple[object, ...]]:
    return len(kind), kind


def _padded(kinds: list[list[int]]) -> Ints:
    """A column for each kind, in which its first choice stands again to fill it."""
    longest = len(kinds[-1])
    return np.array([kind + kind[:1] * (longest - len(kind)) for kind in kinds]).T.copy()
