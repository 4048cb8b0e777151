from dataclasses import replace

import pytest

from tests.vision.drawn_table import PLACES, DrawnTable
from vision import Reading


@pytest.fixture
def table(reader):
    table = DrawnTable(reader)
    table.wait(0.3)
    return table


@pytest.fixture
def thrown(table):
    table.throw(a=1, b=5, c=3, d=6)
    assert table.throws == ["1356"]
    return table


def ids(table):
    return {each.die.value: each.id for each in table.resting}


def test_a_throw_is_reported_once_when_it_has_come_to_rest(table):
    table.throw(a=4, b=2, c=1, d=2, e=3, f=2, then=8)
    assert table.throws == ["122234"]
    assert {each.arrival for each in table.resting} == {"tumbled"}
    assert table.reports[0].unread == 0


def test_dice_that_lay_there_from_the_first_frame_were_not_thrown(reader):
    table = DrawnTable(reader)
    table.dice = {"a": (5, *PLACES["a"], 20)}
    table.wait(1)
    assert (table.throws, [each.arrival for each in table.resting]) == ([], ["there"])


def test_a_die_under_a_hand_is_hidden_and_not_gone(thrown):
    before = ids(thrown)
    thrown.reach(PLACES["d"])
    thrown.wait(2)
    assert [each.die.value for each in thrown.resting if each.hidden] == [6]
    thrown.reach(None)
    assert (thrown.throws, ids(thrown)) == (["1356"], before)


@pytest.mark.parametrize("place", [(60, 280), (232, 228)], ids=["set aside", "nudged"])
def test_a_die_moved_by_hand_is_the_same_die(thrown, place):
    before = ids(thrown)
    thrown.carry("d", place)
    assert (thrown.throws, ids(thrown)) == (["1356"], before)


def test_a_finger_over_a_pip_changes_no_face(thrown, reader, monkeypatch):
    def misreading(*picture, read=reader.read):
        dice = read(*picture).dice
        return Reading(tuple(replace(die, value=2) if die.value == 3 else die for die in dice))

    x, y = PLACES["c"]
    thrown.reach((x, y + 150))
    thrown.reach((x, y + 72))
    monkeypatch.setattr(reader, "read", misreading)
    for sway in (8, -8) * 2:
        thrown.reach((x + sway, y + 72))
    assert sorted(ids(thrown)) == [1, 3, 5, 6]


def test_clearing_the_table_is_no_throw(thrown):
    thrown.take("abcd")
    assert (thrown.throws, thrown.resting) == (["1356"], ())


def test_a_throw_beside_kept_dice_adds_only_the_new_ones(thrown):
    before = ids(thrown)
    thrown.wait(7)
    thrown.take("cd")
    thrown.throw(e=3, f=6)
    assert [face for face in before if ids(thrown)[face] == before[face]] == [1, 5]
    assert thrown.reports[-1].unread == 0


def test_a_true_throw_with_the_same_faces_is_a_throw(thrown):
    thrown.take("abcd")
    thrown.throw(a=1, b=5, c=3, d=6)
    assert thrown.throws == ["1356", "1356"]


@pytest.mark.parametrize(("light", "shift"), [(0.55, 0), (1, 14), (0.8, 70)])
def test_a_change_of_light_or_a_bumped_camera_is_no_throw(thrown, light, shift):
    thrown.wait(1)
    thrown.light, thrown.shift = light, shift
    thrown.wait(2)
    assert (thrown.throws, sorted(ids(thrown))) == (["1356"], [1, 3, 5, 6])


def test_a_die_that_pauses_and_tips_keeps_its_id_with_the_new_face(thrown):
    before, (x, y) = ids(thrown), PLACES["d"]
    thrown.dice["d"] = 2, x + 30, y, 5
    thrown.wait(1)
    assert (thrown.throws[-1], ids(thrown)[2]) == ("1235", before[6])


def test_a_die_that_rolls_out_of_the_picture_is_counted_as_unread(table):
    table.throw(a=1, b=5, out=3)
    assert (table.throws, table.reports[0].unread) == (["15"], 1)


def test_dice_that_are_put_down_by_hand_were_not_thrown(table):
    table.reach(PLACES["d"])
    table.dice["d"] = 5, *PLACES["d"], 0
    table.reach(None)
    assert (table.throws, [each.arrival for each in table.resting]) == ([], ["placed"])


def test_dice_held_still_in_view_are_no_throw(table):
    table.reach((240, 150))
    palm = table.picture

    def with_dice_on_the_palm():
        picture = palm().astype("float32")
        table._draw_die(picture, 5, table.hand[0] - 19, table.hand[1], 0)
        table._draw_die(picture, 1, table.hand[0] + 21, table.hand[1], 10)
        return picture.clip(0, 255).astype("uint8")

    table.picture = with_dice_on_the_palm
    table.wait(3)
    assert table.throws == []
