"""Every throw that a number of dice can make, and the keeps that each allows."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from scorekeeper.game.turn import Scored, Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import Rules
from scorekeeper.rules.scoring import Faces, Keep, held_after, legal_keeps, may_bank


class Hand(NamedTuple):
    """The dice to throw, and the sets that they may add to."""

    dice: int
    held: Faces = ()


class KeepResult(NamedTuple):
    units: int
    hand: Hand  # that it leaves
    bankable: bool


class Throws(NamedTuple):
    """All the throws of one hand, grouped by the keeps that they allow, the richest last."""

    farkle: float
    kinds: tuple[tuple[float, tuple[KeepResult, ...]], ...]  # each with its chance


def hand_after(turn: Turn, scored: Scored, keep: Keep) -> Hand:
    return Hand(scored.leaves(keep), turn.held_after(scored, keep))


def every_hand(rules: Rules) -> list[Hand]:
    sizes = range(3, rules.dice) if rules.add_to_triples else ()
    sets = [(), *((face,) * size for face in range(1, 7) for size in sizes)]
    return [Hand(dice, held) for held in sets for dice in range(1, rules.dice - len(held) + 1)]


def farkle_chance(rules: Rules, hand: Hand) -> float:
    return throws_of(rules, hand).farkle


@lru_cache(maxsize=256)
def throws_of(rules: Rules, hand: Hand) -> Throws:
    ways: Counter[tuple[KeepResult, ...]] = Counter()
    for faces, orders in _multisets(hand.dice):
        results = {_result(rules, hand, keep) for keep in legal_keeps(rules, faces, hand.held)}
        ways[tuple(sorted(results))] += orders
    farkles, every = ways.pop((), 0), 6**hand.dice
    return Throws(farkles / every, tuple((count / every, kind) for kind, count in ways.items()))


def _result(rules: Rules, hand: Hand, keep: Keep) -> KeepResult:
    left = hand.dice - len(keep.faces)
    after = Hand(left, held_after(rules, hand.held, keep.faces)) if left else Hand(rules.dice)
    return KeepResult(keep.points // POINT_UNIT, after, may_bank(rules, keep.faces, not left))


def _multisets(dice: int) -> Iterator[tuple[Faces, int]]:
    """Each throw, with the number of orders in which it can fall."""
    for each in combinations_with_replacement(range(1, 7), dice):
        repeats = math.prod(math.factorial(each.count(face)) for face in set(each))
        yield each, math.factorial(dice) // repeats
