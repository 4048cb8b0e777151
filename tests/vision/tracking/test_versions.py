import math
from collections import Counter
from itertools import product

import numpy as np
import pytest

from vision.tracking.versions import MOST_COUNTED, versions


def by_brute_force(alone, moves, counts):
    """The chance of each set of tumbled dice, over every account of every die."""
    weights, total = np.hstack([alone, moves.sum(axis=2)]), Counter()
    for account in product(range(weights.shape[1]), repeat=len(alone)):
        sources = [each for each in account if each >= alone.shape[1]]
        if len(set(sources)) == len(sources):
            tumbled = tuple(i for i, each in enumerate(account) if each == 0)
            total[tumbled] += counts[len(tumbled)] * math.prod(weights[range(len(alone)), account])
    return {tumbled: weight / total.total() for tumbled, weight in total.items()}


@pytest.mark.parametrize("seed", range(12))
def test_each_version_has_its_exact_chance_and_no_die_is_in_two_places(seed):
    chance = np.random.default_rng(seed)
    new, old = chance.integers(1, 5), chance.integers(0, 4)
    alone, moves = chance.lognormal(size=(new, 3)), chance.lognormal(size=(new, old, 3))
    counts = chance.lognormal(size=MOST_COUNTED + 1)
    found, true = versions(alone, moves, counts), by_brute_force(alone, moves, counts)
    assert tuple(found[0].tumbled) == max(true, key=true.get)
    assert {len(each.tumbled) for each in found} == set(range(new + 1))
    for each in found:
        rests, sources = ([move[i] for move in each.moves] for i in (0, 1))
        told = [*each.tumbled, *each.put_down, *rests]
        assert each.chance == pytest.approx(true[tuple(each.tumbled)])
        assert (len(set(told)), len(set(sources))) == (len(told), len(sources))
