"""The odds of a turn under best play, worked out from the rules over every possible throw."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import Rules
from scorekeeper.rules.scoring import legal_keeps

# A turn has no upper bound, so the solver stops this far above any stake where throwing pays.
# Reaching that from below is too unlikely to show in five decimals.
HEADROOM = 30_000
HIGHEST = 120_000

Choice = tuple[int, int]  # the dice that a keep leaves, and its points in units


class Throws(NamedTuple):
    """All the throws of so many dice, grouped by the choices that they give."""

    farkle: float
    kinds: tuple[tuple[float, tuple[Choice, ...]], ...]


@lru_cache(maxsize=16)
def throws(rules: Rules) -> dict[int, Throws]:
    return {dice: _throws(rules, dice) for dice in range(1, rules.dice + 1)}


def farkle_chance(rules: Rules, dice: int) -> float:
    return throws(rules)[dice].farkle


def may_bank(rules: Rules, dice: int) -> bool:
    """With so many dice left to throw."""
    return not (rules.must_roll_hot_dice and dice == rules.dice)


class Expected:
    """The points that a turn will come to on average, if it is played for the most points."""

    def __init__(self, rules: Rules, least_bank: int, farkle_costs: float) -> None:
        self._rules, self._least = rules, least_bank
        by_count = throws(rules)
        paying = (_mean_gain(each) / each.farkle for each in by_count.values() if each.farkle)
        self._top = int(min(HIGHEST, max(least_bank, 2 * max(paying)) + HEADROOM)) // POINT_UNIT
        most = max(
            units for each in by_count.values() for _, kind in each.kinds for _, units in kind
        )
        best = [[self.bank(i * POINT_UNIT) for i in range(self._top + most + 1)] for _ in range(7)]
        self._throw = [[0.0] * (self._top + 1) for _ in range(7)]
        for i in reversed(range(self._top + 1)):
            for dice, each in by_count.items():
                worth = -farkle_costs * each.farkle
                for chance, kind in each.kinds:
                    worth += chance * max([best[left][i + units] for left, units in kind])
                self._throw[dice][i] = worth
                if worth > best[dice][i] or not self._can_bank(dice, i * POINT_UNIT):
                    best[dice][i] = worth

    def bank(self, stake: int) -> float:
        return stake if stake >= self._least else 0

    def throw(self, dice: int, stake: int) -> float:
        reach = self._top - HEADROOM // POINT_UNIT // 2
        if stake // POINT_UNIT <= reach:
            return self._throw[dice][stake // POINT_UNIT]
        # Up here the policy no longer changes, so the worth is a straight line.
        below, at = self._throw[dice][reach - 1 : reach + 1]
        return at + (at - below) * (stake // POINT_UNIT - reach)

    def best(self, dice: int, stake: int) -> float:
        throw = self.throw(dice, stake)
        return max(throw, self.bank(stake)) if self._can_bank(dice, stake) else throw

    def bank_from(self, dice: int) -> int | None:
        """The least stake that is better banked, or None if throwing is always better."""
        ever = may_bank(self._rules, dice) and farkle_chance(self._rules, dice)
        stakes = range(POINT_UNIT, self._top * POINT_UNIT if ever else 0, POINT_UNIT)
        return next(
            (stake for stake in stakes if self.bank(stake) >= self.throw(dice, stake)), None
        )

    def springboard_from(self, dice: int) -> int:
        """The least offer that beats a fresh turn."""
        stake = POINT_UNIT
        while self.throw(dice, stake) <= self.throw(self._rules.dice, 0):
            stake += POINT_UNIT
        return stake

    def _can_bank(self, dice: int, stake: int) -> bool:
        # Stopping short is no way out of a penalty: the farkles in a row still stand.
        return may_bank(self._rules, dice) and stake >= self._least


class Reaching:
    """The chance of banking at least so many more points, if the turn is played for just that."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._throws = rules, throws(rules)
        there = [1.0] * 7
        for _ in range(60):  # with enough already, hot dice may still force one throw after another
            safe = self._row([there], 0)
            there = [1.0 if may_bank(rules, dice) else safe[dice] for dice in range(7)]
        self._best, self._safe = [there], safe

    def throw(self, dice: int, needed: int) -> float:
        units = max(0, math.ceil(needed / POINT_UNIT))
        best = self._best
        if units >= len(best):
            best = list(best)  # another thread may be reading
            while units >= len(best):
                best.append(self._row(best, len(best)))
            self._best = best
        return best[units][dice] if units else self._safe[dice]

    def best(self, dice: int, needed: int) -> float:
        return 1 if needed <= 0 and may_bank(self._rules, dice) else self.throw(dice, needed)

    def _row(self, best: list[list[float]], needed: int) -> list[float]:
        def after(kind: Iterable[Choice]) -> float:
            return max([best[max(0, needed - units)][left] for left, units in kind])

        row = [0.0] * 7
        for dice, each in self._throws.items():
            row[dice] = sum(chance * after(kind) for chance, kind in each.kinds)
        return row


@lru_cache(maxsize=32)
def expected(rules: Rules, least_bank: int, farkle_costs: int = 0) -> Expected:
    return Expected(rules, least_bank, farkle_costs)


@lru_cache(maxsize=8)
def reaching(rules: Rules) -> Reaching:
    return Reaching(rules)


def _throws(rules: Rules, dice: int) -> Throws:
    ways: Counter[tuple[Choice, ...]] = Counter()
    for faces in combinations_with_replacement(range(1, 7), dice):
        orders = math.factorial(dice) // math.prod(map(math.factorial, Counter(faces).values()))
        keeps = reversed(legal_keeps(rules, faces))  # so that the best of each size is left
        choices = {
            dice - len(keep.faces) or rules.dice: keep.points // POINT_UNIT for keep in keeps
        }
        ways[tuple(sorted(choices.items()))] += orders
    farkles = ways.pop((), 0)
    return Throws(farkles / 6**dice, tuple((count / 6**dice, kind) for kind, count in ways.items()))


def _mean_gain(each: Throws) -> float:
    return POINT_UNIT * sum(chance * max(units for _, units in kind) for chance, kind in each.kinds)
