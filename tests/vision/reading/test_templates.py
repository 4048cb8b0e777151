"""Learning from an evening's throws, on drawn dice with faint pips under a noisy camera."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.support.printed_dice import letter, printed, star
from tests.vision.tracking.drawn_table import DIE, PLACES, DrawnTable
from vision import Reader
from vision.reading.face_reader import FaceReader
from vision.reading.family import Family
from vision.reading.finder import Spot
from vision.reading.pyramid import Pyramid
from vision.reading.template_fitting import ENOUGH, Example, learn
from vision.reading.templates import rings, second_opinion


@pytest.fixture(scope="module")
def halves():
    """Of an evening: each die as the nets read it, and the face that it shows."""
    table, reader, chance, dice = DrawnTable(show=print), Reader(), Random(0), []
    table.make_hard()
    spots = [Spot(x, y, DIE, 0.8) for x, y in PLACES.values()]
    for _ in range(40):
        table.dice = {
            name: (chance.randint(1, 6), *place, chance.uniform(0, 90))
            for name, place in PLACES.items()
        }
        for face in reader.faces.read(Pyramid(table.picture()), spots):
            true, *_ = min(table.dice.values(), key=lambda e: math.dist(e[1:3], face.spot[:2]))
            dice.append((face, true))
    return dice[: len(dice) // 2], dice[len(dice) // 2 :]


def tally(dice, templates):
    """How many are in doubt, and how many are wrong but sure."""
    faces = [(second_opinion(face, templates), true) for face, true in dice]
    sure = [f.value == true for f, true in faces if f.confirmed and f.odds[f.value] > 0.85 * f.real]
    return len(dice) - len(sure), sure.count(False)


def test_the_first_half_of_an_evening_halves_the_doubts_of_the_second(halves):
    first, second = halves
    before, wrong = tally(second, [])
    after, wrong_after = tally(second, learn(Example.of(face) for face, _ in first))
    assert before >= 20 and after <= before / 2 and wrong_after <= wrong


@pytest.mark.parametrize("seed", range(20))
def test_a_wrong_lesson_does_not_spread(halves, seed):
    """A player names one face as another, a quarter of the times that it is thrown."""
    (first, second), chance = halves, Random(seed)
    shown, named = chance.sample(range(1, 7), 2)
    slips = [named if true == shown and chance.random() < 0.25 else None for _, true in first]
    misled = learn(Example.of(face).told(e) for (face, _), e in zip(first, slips, strict=True))
    assert any(slips) and misled
    assert tally(second, misled)[1] <= tally(second, [])[1]


def test_templates_only_guess_if_the_net_takes_the_ones_for_sixes(halves):
    """As it does when the far face of a clear die is plainer than the near one."""
    first, second = halves
    sixes = [(face, true) for face, true in first + second if true == 6]
    seen = [*(each for each in first if each[1] != 1), *sixes]
    (templates,) = learn(Example.of(face) for face, _ in seen)
    assert not any(second_opinion(face, [templates]).matched for face, _ in second)


def test_a_face_that_may_be_partly_covered_is_read_as_before(halves):
    templates = learn(Example.of(face) for face, _ in halves[0])
    covered = [replace(face, hidden=0.2) for face, _ in halves[1]]
    assert templates and [second_opinion(face, templates) for face in covered] == covered


def test_a_few_dice_teach_nothing(halves):
    assert learn(Example.of(face) for face, _ in halves[0][: ENOUGH - 1]) == []


def test_dice_of_another_colour_are_read_as_before(halves):
    templates = learn(Example.of(face) for face, _ in halves[0])
    red = [replace(face, colour=(30, 30, 200)) for face, _ in halves[1]]
    assert templates and [second_opinion(face, templates) for face in red] == red


def read_at_every_angle(reader, draw, faces):
    pyramids = (Pyramid(printed(reader, draw, faces, turn)) for turn in range(0, 360, 40))
    return [face for each in pyramids for face in reader.search(each)[1] if face.real > 0.5]


def test_letters_are_never_given_values_by_templates(reader):
    read = read_at_every_angle(reader, letter, "123456")
    assert len(read) > 2 * ENOUGH and learn(map(Example.of, read)) == []


@pytest.mark.parametrize("replaced", [1, 3, 6])
def test_an_emblem_never_makes_a_template_of_the_wrong_face(reader, replaced):
    read = read_at_every_angle(reader, star, str(replaced))
    (templates,) = learn(map(Example.of, read))
    best = templates.match(np.array([rings(face) for face in read])).scores.argmax(axis=1) + 1
    assert best.tolist() == [replaced if face.emblem else face.value for face in read]


@pytest.mark.parametrize("turn", [0, 80, 200])
def test_one_correction_is_still_a_guess_for_a_face_that_templates_leave_alone(reader, turn):
    read, faces = read_at_every_angle(reader, star, "3"), FaceReader()
    picture = Pyramid(printed(reader, star, "3", turn))
    (emblem,) = (face for face in reader.search(picture)[1] if face.plain_emblem)
    faces.family, faces.templates = Family().told(emblem.lesson, 3), learn(map(Example.of, read))
    (face,) = faces.read(picture, [emblem.spot])
    assert faces.templates and (face.value, face.taught) == (3, False)
