from dataclasses import replace

import numpy as np
import pytest

from tests.support.places import SAMPLES
from vision import open_photo
from vision.reading import patterns
from vision.reading.face_reader import FaceReader
from vision.reading.family import Family, Lesson
from vision.reading.finder import Spot
from vision.reading.pyramid import Pyramid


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


def test_a_lesson_makes_no_die_of_what_neither_net_takes_for_one():
    table = Pyramid(open_photo(SAMPLES / "white-on-wood.jpg").picture)
    reader, bare = FaceReader(), Spot(400, 320, 60, 0.35)
    (patch,) = reader.read(table, [bare._replace(heat=0.9)])
    again = replace(patch.lesson, pattern=tuple(each + 1 for each in patch.lesson.pattern))
    reader.family = Family().told(patch.lesson, 4).told(again, 4)
    assert [face.value for face in reader.read(table, [bare._replace(heat=0.9)])] == [4]
    assert reader.read(table, [bare]) == []
