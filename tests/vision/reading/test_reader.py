import json
import math
from random import Random

import cv2
import numpy as np
import pytest

from tests.support.places import SAMPLES
from tests.support.printed_dice import letter, numeral, printed, star
from vision import open_photo
from vision.reading import nets
from vision.reading.advice import advice
from vision.reading.family import Family
from vision.reading.pips import form_a_face

TRUTH = json.loads((SAMPLES / "truth.json").read_text())


def sample(name="white-on-wood"):
    return open_photo(SAMPLES / f"{name}.jpg").picture


def faces(reading):
    return "".join(sorted(str(die.value) for die in reading.dice))


@pytest.mark.parametrize("name", [name for name in TRUTH if TRUTH[name]["class"] != "hard"])
def test_each_sample_is_read_exactly_with_every_pip(reader, name):
    reading = reader.read(open_photo(SAMPLES / name).picture)
    assert (faces(reading), reading.sure) == (TRUTH[name]["faces"], True)
    for die in reading.dice:
        assert len(die.pips) == die.value
        assert all(math.dist(pip, (die.x, die.y)) < die.size * 0.6 for pip in die.pips)


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda p: np.ascontiguousarray(np.rot90(p)), id="on its side"),
        pytest.param(lambda p: p // 6, id="dim"),
        pytest.param(lambda p: cv2.GaussianBlur(p, (0, 0), 2), id="blurred"),
        pytest.param(lambda p: cv2.resize(p, None, fx=1.33, fy=1), id="stretched"),
        pytest.param(lambda p: cv2.resize(p, None, fx=0.35, fy=0.35, interpolation=3), id="small"),
        pytest.param(lambda p: np.pad(p, ((900, 900), (1200, 1200), (0, 0)), "edge"), id="far"),
    ],
)
def test_a_spoilt_picture_gives_the_same_dice(reader, spoil):
    assert faces(reader.read(spoil(sample()))) == "122234"


@pytest.mark.parametrize("share", [0.5, 0.65, 0.8])
def test_a_die_may_fill_the_picture(reader, share):
    picture = sample("straight-from-above")
    for die in reader.read(picture).dice:
        x, y, reach = round(die.x), round(die.y), round(die.size / share / 2)
        close = cv2.resize(picture[y - reach : y + reach, x - reach : x + reach], (700, 700))
        assert faces(reader.read(close)) == str(die.value)


def test_one_large_thing_like_a_die_does_not_hide_the_dice(reader):
    picture = sample("straight-from-above")
    die = reader.read(picture).dice[0]
    x, y, reach = round(die.x), round(die.y), round(die.size * 0.8)
    large = cv2.resize(picture[y - reach : y + reach, x - reach : x + reach], (180, 180))
    table = np.pad(cv2.resize(picture, None, fx=0.5, fy=0.5), ((0, 400), (0, 780), (0, 0)), "edge")
    table[-200:-20, -200:-20] = large
    small = [each.value for each in reader.read(table).dice if each.size < 80]
    assert sorted(small) == [1, 2, 3, 4, 5, 6]


def test_knowing_the_size_gives_the_same_dice(reader):
    assert faces(reader.read(sample(), die_size=62)) == "122234"


@pytest.mark.parametrize("turn", [0, 100])
def test_an_emblem_is_the_one(reader, turn):
    reading = reader.read(printed(reader, star, "1", turn))
    assert (faces(reading), reading.sure) == ("123456", True)


@pytest.mark.parametrize("turn", [0, 100, 225])
def test_numerals_need_no_teaching(reader, turn):
    reading = reader.read(printed(reader, numeral, "123456", turn))
    assert (faces(reading), reading.sure) == ("123456", True)


def test_letter_blocks_are_no_dice(reader):
    assert reader.read(printed(reader, letter, "123456")).dice == ()


@pytest.mark.parametrize("face", "36")
def test_an_emblem_is_the_face_that_its_set_lacks(reader, face):
    reading = reader.read(printed(reader, star, face))
    assert (faces(reading), reading.sure) == ("123456", True)


def test_an_emblem_that_may_be_the_one_or_the_six_is_asked_about_once(reader):
    picture = printed(reader, star, "16")
    reading, lessons = reader.study(picture)
    first, second = (die for die in reading.dice if die.doubt)
    reader.learn(lesson for die, lesson in lessons.items() if not die.doubt)
    reader.know(reader.faces.family.told(lessons[first], 6))
    again = min(reader.read(picture).dice, key=second.gap)
    reader.know(Family())
    assert (second.value, again.value, again.doubt) == (1, 6, "")


def test_a_second_print_is_not_taken_for_the_emblem_that_was_named(reader):
    reading, lessons = reader.study(printed(reader, letter, "34"))
    named = next(die for die in reading.dice + reading.suspects if die.doubt)
    reader.learn(lesson for die, lesson in lessons.items() if not die.doubt)
    reader.know(reader.faces.family.told(lessons[named], 3))
    again = reader.read(printed(reader, letter, "34"))
    reader.know(Family())
    assert not again.sure


CHANGES = {
    "turned": lambda picture, chance: np.rot90(picture, chance.randint(1, 3)),
    "mirrored": lambda picture, _: picture[:, ::-1],
    "scaled": lambda picture, chance: cv2.resize(
        picture, None, None, *[chance.uniform(0.5, 1.5)] * 2, cv2.INTER_AREA
    ),
    "padded": lambda picture, chance: np.pad(
        picture, [[chance.randint(1, 300)] * 2] * 2 + [[0, 0]]
    ),
    "dimmed": lambda picture, chance: (picture * chance.uniform(0.25, 0.8)).astype(np.uint8),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", TRUTH)
def test_no_change_to_a_picture_turns_one_sure_reading_into_another(reader, name):
    chance, picture = Random(name), open_photo(SAMPLES / name).picture
    changed = [picture, *(change(picture, chance) for change in [*CHANGES.values()] * 2)]
    readings = [reader.read(np.ascontiguousarray(each)) for each in changed]
    assert len({faces(each) for each in readings if each.sure}) <= 1


@pytest.mark.parametrize("width", [10, 13, 16])
def test_dice_too_small_to_read_are_reported(reader, width):
    zoom = width / 62
    reading = reader.read(cv2.resize(sample(), None, fx=zoom, fy=zoom, interpolation=3))
    assert not reading.sure


def test_a_cocked_die_is_named_as_unsure(reader):
    reading = reader.read(sample("one-cocked"))
    assert sorted(die.doubt for die in reading.dice) == ["", "", "", "cocked"]


def test_a_cut_off_die_is_unsure(reader):
    last = reader.read(sample()).dice[-1]
    reading = reader.read(sample()[:, : round(last.x + last.size * 0.2)].copy())
    assert (reading.sure, reading.dice[-1].doubt) == (False, "cut off")


def test_a_half_hidden_die_is_unsure(reader):
    picture = sample()
    four = next(die for die in reader.read(picture).dice if die.value == 4)
    x, y = round(four.x + four.size * 0.5), round(four.y)
    cv2.line(picture, (x, y - 40), (x, y + 200), (130, 160, 215), round(four.size * 0.85))
    assert not reader.read(picture).sure


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (480, 640)])
def test_a_blank_picture_of_any_shape_holds_no_dice(reader, shape):
    assert reader.read(np.full((*shape, 3), 128, np.uint8)).dice == ()


@pytest.mark.parametrize(
    ("pips", "fits"),
    [
        ([(-0.25, -0.25), (0, 0), (0.25, 0.25)], True),
        ([(-0.25, 0), (0.25, 0)], True),
        ([(-0.25, -0.25), (0.25, -0.25), (0.25, 0.25)], False),
        ([(-0.3, 0), (-0.1, 0), (0.1, 0), (0.3, 0)], False),
        ([(0.3, 0.3)], False),
    ],
)
def test_pips_must_lie_as_a_faces_do(pips, fits):
    assert form_a_face(pips) == fits


def test_advice_names_what_is_wrong_with_the_picture(reader):
    picture = sample()
    dice, glaring = reader.read(picture).dice, picture.copy()
    glaring[:200, :200] = 255
    assert advice(picture, dice) == []
    assert "dark" in advice(picture // 5, dice)[0]
    assert "glare" in advice(glaring, dice)[0]
    assert "small" in advice(picture, [dice[-1].moved(zoom=0.3)])[0]
    assert "edge" in advice(picture, [dice[0].moved(dx=10 - dice[0].x)])[0]


def test_the_models_fit_in_four_megabytes():
    assert sum(len(nets.model(name)) for name in nets.NAMES) <= 4_000_000
