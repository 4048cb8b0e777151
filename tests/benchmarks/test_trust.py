import numpy as np
import pytest

from benchmarks.trust import CHANCES, Choice, fitted
from scorekeeper.referee.decoding.likelihoods import WEIGHTS


def choices(weights):
    """Beams of four rivals, whose true one is drawn by these weights."""
    chance = np.random.default_rng(1)
    for signs in chance.normal(size=(1500, 4, len(WEIGHTS))):
        true = (signs @ weights + chance.gumbel(size=4)).argmax()
        yield Choice(signs @ WEIGHTS, signs, np.arange(4) == true)


@pytest.mark.slow
def test_the_weights_behind_the_true_games_are_found_but_no_chance_counts_more_than_once():
    true = np.array([1.3, *[0.5] * (CHANCES - 1), *[-0.4] * (len(WEIGHTS) - CHANCES)])
    found = WEIGHTS + fitted(list(choices(true)))
    assert found[0] == pytest.approx(1)
    assert found[1:] == pytest.approx(true[1:], abs=0.15)
