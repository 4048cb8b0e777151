"""Dice that the finder misses, and that their fellows lead to."""

import cmath
import math
from random import Random

import pytest

from tests.support.places import SAMPLES
from tests.vision.tracking.drawn_table import DIE, PLACES, DrawnTable
from vision import open_photo


@pytest.fixture
def read(reader, monkeypatch):
    """Gives the faces, and whether they are sure, with a finder that is blind at these places."""
    find = reader.finder.find

    def read(picture, blind=(), reach=0.6 * DIE):
        def seen(*arguments):
            return [e for e in find(*arguments) if all(math.dist(e[:2], b) > reach for b in blind)]

        monkeypatch.setattr(reader.finder, "find", seen)
        reading = reader.read(picture)
        return sorted(die.value for die in reading.dice), reading.sure

    return read


@pytest.mark.parametrize("name", ["coloured-on-cloth", "marbled", "far-away"])
def test_a_die_that_lies_apart_is_found_by_its_colour_or_doubted(reader, read, name):
    picture = open_photo(SAMPLES / f"{name}.jpg").picture
    dice = reader.read(picture).dice
    for die in dice:
        faces, sure = read(picture, [(die.x, die.y)], die.size)
        assert faces == sorted(each.value for each in dice) or not sure


@pytest.mark.parametrize("missed", "abc")
def test_pips_may_be_as_dull_as_its_fellows(read, missed):
    table = DrawnTable(show=print)
    table.make_hard(paint=(160, 160, 160), grain=0)
    table.dice = {name: (face, *PLACES[name], 20) for face, name in enumerate("abc", 2)}
    assert read(table.picture(), [PLACES[missed]])[0] == [2, 3, 4]


@pytest.mark.parametrize("seed", range(12))
def test_one_die_leads_to_all_the_others_of_its_row(read, seed):
    table, chance = DrawnTable(show=print), Random(seed)
    turn, faces = chance.uniform(0, 180), chance.choices(range(1, 7), k=chance.randint(2, 6))
    step = cmath.rect(DIE, -math.radians(turn))
    middles = (240 + 180j + (i - len(faces) / 2) * step for i in range(len(faces)))
    places = [(each.real, each.imag) for each in middles]
    table.dice = {i: (face, *places[i], turn) for i, face in enumerate(faces)}
    del places[chance.randrange(len(places))]
    assert read(table.picture(), places)[0] == sorted(faces)
