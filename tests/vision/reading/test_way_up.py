"""A camera on its side or upside down, on renders from a tilted one."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.places import SAMPLES
from vision import open_photo
from vision.reading import way_up
from vision.reading.pyramid import Pyramid
from vision.reading.results import Reading
from vision.tracking.tracker import Tracker


def sample(name, turns=0):
    return np.rot90(open_photo(SAMPLES / f"{name}.jpg").picture, turns).copy()


def faces(reading):
    return "".join(sorted(str(die.value) for die in reading.dice))


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("name", "true"), [("low-camera", "12356"), ("wooden", "1356")])
def test_a_photo_is_read_surely_any_way_up(reader, name, true, turns):
    reading = reader.read(sample(name, turns))
    assert (faces(reading), reading.sure) == (true, True)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_dice_and_pips_are_given_where_the_turned_picture_has_them(reader, turns):
    upright, turned = sample("low-camera"), sample("low-camera", -turns)
    height, width = upright.shape[:2]
    wanted = {die.value: die for die in reader.read(upright).dice}
    dice = reader.search(Pyramid(turned, turns))[0].dice
    assert len(dice) == len(wanted)
    for die in dice:
        its = wanted[die.value]
        for x, y in [(die.x, die.y), *die.pips]:
            at = complex(x - turned.shape[1] / 2, y - len(turned) / 2) * (-1j) ** turns
            place = at.real + width / 2, at.imag + height / 2
            assert min(math.dist(place, each) for each in [(its.x, its.y), *its.pips]) < 3


@pytest.mark.parametrize("turns", range(4))
def test_a_camera_is_read_upright_once_a_throw_has_shown_which_way_up_it_is(reader, turns):
    thrown, tracker, time = sample("low-camera", turns), Tracker(reader), 0
    dice = np.zeros(thrown.shape[:2], np.uint8)
    for die in reader.read(thrown).dice:
        cv2.circle(dice, (round(die.x), round(die.y)), round(1.6 * die.size), 1, -1)
    bare = cv2.inpaint(thrown, dice, 3, cv2.INPAINT_TELEA)
    for picture, frames in (bare, 8), (thrown, 10), (bare, 45), (thrown, 10):
        for _ in range(frames):
            tracker.see(picture, time := time + 0.1)
    assert (faces(tracker.reading), tracker.reading.sure) == ("12356", True)


def test_a_die_that_reads_as_another_face_another_way_up_is_doubted(reader):
    pyramid = Pyramid(sample("wooden"))
    reading, found = reader.search(pyramid)
    first, second, *_ = way_up.Way.of(pyramid, found).dice
    misread = first._replace(die=replace(first.die, value=4))
    doubted = way_up.contested(reading, [way_up.Way(2, [misread, second])])
    assert [die.value for die in doubted.dice if die.doubt] == [first.die.value]
    assert way_up.contested(Reading(), [way_up.Way(2, [misread])]) == Reading()


@pytest.mark.parametrize(
    ("leans", "turns"),
    [
        ([(0, 0.6)] * 3, 2),
        ([(0.6, 0.1)] * 3, 1),
        ([(0, 0.9)] * 2, 0),
        ([(0.3, 0)] * 6, 0),
        ([(0, -0.6)] * 5 + [(0, 0.8)], 0),
    ],
)
def test_it_takes_several_dice_that_plainly_lean_one_way(leans, turns):
    assert way_up.shown_by(leans) == turns
