"""The odds of a turn under best play, worked out from the rules over every possible throw."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from operator import itemgetter, mul
from typing import NamedTuple

from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import Rules
from scorekeeper.rules.scoring import Faces, held_after, legal_keeps

# A turn has no upper bound, so the solver stops this far above any stake where throwing pays.
# Reaching that from below is too unlikely to show in five decimals.
HEADROOM = 30_000
HIGHEST = 120_000


class Hand(NamedTuple):
    """The dice to throw, and the sets that they may add to."""

    dice: int
    held: Faces = ()


class Aim(NamedTuple):
    """What a turn is played for."""

    least: int = 0  # that is worth banking
    most: int | None = None  # that may be banked
    farkle_costs: float = 0
    just_enough: bool = False  # any such bank is worth 1, so that worths are chances


KeepResult = tuple[Hand, int]  # what a keep leaves, and its points in units


class Throws(NamedTuple):
    """All the throws of one hand, grouped by the choices that they give."""

    farkle: float
    kinds: tuple[tuple[float, tuple[KeepResult, ...]], ...]


@lru_cache(maxsize=256)
def farkle_chance(rules: Rules, hand: Hand) -> float:
    throws = _multisets((2, 3, 4, 6), hand.dice)  # a 1 or a 5 always scores
    lost = (orders for faces, orders in throws if not legal_keeps(rules, faces, hand.held))
    return sum(lost) / int(6**hand.dice)


def may_bank(rules: Rules, dice: int) -> bool:
    """Whether the rules allow a bank with so many dice left to throw."""
    return not (rules.must_roll_hot_dice and dice == rules.dice)


class Solved:
    """What each hand and stake is worth on average, if the turn is played for its aim."""

    def __init__(self, rules: Rules, aim: Aim) -> None:
        self._rules, self._aim = rules, aim
        throws = _throws_by_hand(rules)
        self._reach, top = _extent(rules, aim, throws)
        self._places = {hand: place for place, hand in enumerate(throws)}
        largest = max(units for e in throws.values() for _, kind in e.kinds for _, units in kind)
        # Rows are added from the top stake down, so a choice always lies as far from the end.
        stakes = range(top + largest, top, -1)
        best = [self.bank(units * POINT_UNIT) for units in stakes for _ in throws]
        sums = [(each.farkle, *self._terms(each)) for each in throws.values()]
        self._throw: list[list[float]] = [[]] * (top + 1)
        for units in reversed(range(top + 1)):
            stake = units * POINT_UNIT
            row = self._throw[units] = [
                sum(map(mul, chances, [max(choices(best)) for choices in kinds]))
                - farkle * aim.farkle_costs
                for farkle, chances, kinds in sums
            ]
            best += (self._better(e, stake, worth) for e, worth in zip(throws, row, strict=True))

    def bank(self, stake: int) -> float:
        least, most, _, just_enough = self._aim
        if stake < least or (most is not None and stake > most):
            return 0
        return 1 if just_enough else stake

    def throw(self, hand: Hand, stake: int) -> float:
        place, beyond = self._places[hand], stake // POINT_UNIT - self._reach
        if beyond <= 0:
            return self._throw[stake // POINT_UNIT][place]
        # Up here the policy no longer changes, so the worth is a straight line.
        below, at = (self._throw[self._reach + step][place] for step in (-1, 0))
        return at + (at - below) * beyond

    def opening(self, farkle_costs: float) -> float:
        """The worth of a fresh turn, in which a farkle on the first throw costs so much."""
        hand, extra = Hand(self._rules.dice), farkle_costs - self._aim.farkle_costs
        return self.throw(hand, 0) - extra * farkle_chance(self._rules, hand)

    def bank_from(self, hand: Hand) -> int | None:
        """The least stake that is better banked, or None if throwing is always better."""
        ever = may_bank(self._rules, hand.dice) and farkle_chance(self._rules, hand)
        stakes = range(POINT_UNIT, len(self._throw) * POINT_UNIT if ever else 0, POINT_UNIT)
        return next((each for each in stakes if self.bank(each) >= self.throw(hand, each)), None)

    def springboard_from(self, hand: Hand, fresh: float) -> int:
        """The least offer that beats a fresh turn of this worth."""
        stake = POINT_UNIT
        while self.throw(hand, stake) <= fresh:
            stake += POINT_UNIT
        return stake

    def _better(self, hand: Hand, stake: int, throw: float) -> float:
        # Stopping short is no way out of a penalty: the farkles in a row still stand.
        can_bank = stake >= self._aim.least and may_bank(self._rules, hand.dice)
        return max(throw, self.bank(stake)) if can_bank else throw

    def _terms(
        self, throws: Throws
    ) -> tuple[list[float], list[Callable[[list[float]], Sequence[float]]]]:
        """Each kind of throw's chance, and a getter for the worths of its choices."""
        width = len(self._places)
        places = ([self._places[h] - units * width for h, units in k] for _, k in throws.kinds)
        # With one place only, itemgetter would give no sequence.
        return [chance for chance, _ in throws.kinds], [itemgetter(e[0], *e) for e in places]


@lru_cache(maxsize=32)
def solved(rules: Rules, aim: Aim) -> Solved:
    return Solved(rules, aim)


def _extent(rules: Rules, aim: Aim, throws: dict[Hand, Throws]) -> tuple[int, int]:
    """The last stake that is solved exactly, and the last that is solved at all, in units."""
    if aim.most is not None or aim.just_enough:
        last = max(aim.least, aim.most or 0)
        headroom = HEADROOM if rules.must_roll_hot_dice else 4 * POINT_UNIT
    else:
        paying = (_mean_gain(each) / each.farkle for each in throws.values() if each.farkle)
        last, headroom = int(min(HIGHEST, max(aim.least, 2 * max(paying)))), HEADROOM
    return (last + headroom // 2) // POINT_UNIT, (last + headroom) // POINT_UNIT


def every_hand(rules: Rules) -> list[Hand]:
    sizes = range(3, rules.dice) if rules.add_to_triples else ()
    sets = [(), *((face,) * size for face in range(1, 7) for size in sizes)]
    return [Hand(dice, held) for held in sets for dice in range(1, rules.dice - len(held) + 1)]


@lru_cache(maxsize=256)
def throws_of(rules: Rules, hand: Hand) -> Throws:
    """All the throws of a hand, with every legal keep among their choices."""
    ways: Counter[tuple[KeepResult, ...]] = Counter()
    for faces, orders in _multisets(range(1, 7), hand.dice):
        choices = set()
        for keep in legal_keeps(rules, faces, hand.held):
            left = hand.dice - len(keep.faces)
            held = held_after(rules, hand.held, keep.faces)
            choices.add((Hand(left, held) if left else Hand(rules.dice), keep.points // POINT_UNIT))
        ways[tuple(sorted(choices))] += orders
    farkles, every = ways.pop((), 0), 6**hand.dice
    return Throws(farkles / every, tuple((count / every, kind) for kind, count in ways.items()))


@lru_cache(maxsize=16)
def _throws_by_hand(rules: Rules) -> dict[Hand, Throws]:
    return {hand: _richest(throws_of(rules, hand)) for hand in every_hand(rules)}


def _richest(throws: Throws) -> Throws:
    """The throws with only the best keep for each hand that can be left, as points need no more."""
    chances = defaultdict[tuple[KeepResult, ...], float](float)
    for chance, kind in throws.kinds:
        chances[tuple(dict(kind).items())] += chance
    return Throws(throws.farkle, tuple((chance, kind) for kind, chance in chances.items()))


def _multisets(faces: Sequence[int], dice: int) -> Iterator[tuple[Faces, int]]:
    """Each throw, with the number of orders in which it can fall."""
    for each in combinations_with_replacement(faces, dice):
        repeats = math.prod(math.factorial(each.count(face)) for face in set(each))
        yield each, math.factorial(dice) // repeats


def _mean_gain(each: Throws) -> float:
    return POINT_UNIT * sum(chance * max(units for _, units in kind) for chance, kind in each.kinds)
