from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from scorekeeper.rules.rule_sets import RULE_SETS
from scorekeeper.rules.scoring import legal_keeps
from tests.scorekeeper.games import faces


def best(key, throw):
    keeps = legal_keeps(RULE_SETS[key], throw)
    return keeps[0].points if keeps else 0


@cache
def orders(dice):
    """In how many orders each set of faces can fall."""
    return Counter(tuple(sorted(throw)) for throw in product(range(1, 7), repeat=dice))


def keeps_of_every_throw(key, dice):
    every, chance = [], Random(dice)
    for throw, count in orders(dice).items():
        every += [legal_keeps(RULE_SETS[key], chance.sample(throw, dice))] * count
    return every


@pytest.mark.parametrize(
    ("key", "of_six"), [("greed", 1440), ("basic", 1440), ("farkle", 1080), ("boxed", 1080)]
)
def test_farkles_among_all_throws(key, of_six):
    counts = [keeps_of_every_throw(key, dice).count(()) for dice in range(1, 7)]
    assert counts == [4, 16, 60, 204, 600, of_six]


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("greed", [2, 4, 12, 48, 192, 1548]),
        ("farkle", [2, 4, 12, 52, 236, 3636]),
        ("boxed", [2, 4, 12, 52, 236, 3936]),
    ],
)
def test_hot_dice_among_all_throws(key, expected):
    for dice, count in enumerate(expected, 1):
        throws = keeps_of_every_throw(key, dice)
        assert sum(any(len(keep.faces) == dice for keep in keeps) for keeps in throws) == count


@pytest.mark.parametrize(
    ("key", "total"),
    [
        ("greed", 15_023_250),
        ("farkle", 18_252_000),
        ("boxed", 18_127_500),
        ("basic", 14_411_250),
        ("tavern", 18_621_000),
        ("zilch", 19_942_500),
        ("dice-10000", 17_811_000),
    ],
)
def test_best_scores_of_all_throws_summed(key, total):
    assert sum(keeps[0].points for keeps in keeps_of_every_throw(key, 6) if keeps) == total


@pytest.mark.parametrize(
    ("key", "throw", "points"),
    [
        pytest.param("greed", "12221", 400, id="dice beside a triple count"),
        pytest.param("greed", "25223", 250, id="a triple need not lie together"),
        ("greed", "11111", 1200),
        ("greed", "55555", 600),
        ("greed", "433343", 300),
        ("farkle", "433343", 1000),
        ("boxed", "433343", 1500),
        ("greed", "223344", 0),
        ("greed", "1111", 1100),
        ("farkle", "111", 300),
        ("tavern", "123456", 1500),
        ("tavern", "234565", 800),
        ("zilch", "223346", 500),
        ("zilch", "22346", 0),
    ],
)
def test_a_throw_scores_its_best_split(key, throw, points):
    assert best(key, faces(throw)) == points


def test_a_dead_die_cannot_be_kept():
    assert [keep.faces for keep in legal_keeps(RULE_SETS["greed"], faces("2222"))] == [(2, 2, 2)]


def test_no_value_leaks_from_one_game_to_another():
    assert [best(key, faces("111")) for key in ("farkle", "greed", "farkle")] == [300, 1000, 300]
