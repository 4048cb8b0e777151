import numpy as np
import pytest

from vision.reading import patterns
from vision.reading.family import Family, Lesson


def looks(seed, count, noise):
    """At one face, each a little different."""
    chance = np.random.default_rng(seed)
    rows = chance.normal(size=patterns.LENGTH) + chance.normal(0, noise, (count, patterns.LENGTH))
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    return [Lesson(1, (200, 200, 200), patterns.stored(row), False) for row in rows]


def recalled(family, look):
    return family.recall(patterns.rows_of([look.pattern]), look.colour)


@pytest.mark.parametrize("noise", [0.02, 0.05, 0.1, 0.2])
@pytest.mark.parametrize("seed", range(3))
def test_two_corrections_that_agree_are_sure_however_alike_the_looks(seed, noise):
    first, second, third = looks(seed, 3, noise)
    assert recalled(Family().told(first, 4).told(second, 4), third) == (4, True)


def test_one_look_corrected_twice_is_still_a_guess():
    first, second = looks(0, 2, 0.1)
    assert recalled(Family().told(first, 4).told(first, 4), second) == (4, False)
