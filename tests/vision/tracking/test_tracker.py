import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from scorekeeper.referee.evidence import from_values
from tests.vision.tracking.drawn_table import PLACES, DrawnTable
from vision.tracking import evidence, following
from vision.tracking.background import Background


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


def face(rest):
    return rest["faces"].index(max(rest["faces"])) + 1


def in_sight(table):
    return {face(rest): rest["id"] for rest in table.rests.values() if not rest["ending"]}


def endings(table):
    return {face(rest): rest["ending"] for rest in table.rests.values() if rest["ending"]}


def likeliest(table):
    """The likeliest version of the last visit."""
    return [*table.visits.values()][-1]["versions"][0]


def arms(table):
    return [line for line in table.evidence if line["kind"] == "arm"]


def test_thrown_dice_are_reported_together_once_they_have_come_to_rest(table):
    table.throw(a=4, b=2, c=1, d=2, e=3, f=2, then=8)
    assert table.throws == ["122234"]
    assert sorted(likeliest(table)["tumbled"]) == sorted(table.rests)
    assert {line["kind"] for line in table.evidence} == {"rest", "visit"}


def test_a_thing_like_the_dice_that_rolls_in_with_them_is_a_die_of_any_face(thrown):
    thrown.take("abcd")
    thrown.throw(a=2, b=4, c=0, d=3)
    lying = [rest for rest in thrown.rests.values() if not rest["ending"]]
    (blank,) = (rest for rest in lying if rest["doubt"])
    assert blank["real"] >= 0.9 and max(blank["faces"]) < 0.5
    assert sorted(likeliest(thrown)["tumbled"]) == sorted(rest["id"] for rest in lying)


def test_such_a_thing_that_is_thrown_alone_is_a_die_too(thrown):
    thrown.take("abcd")
    thrown.throw(c=0)
    (blank,) = (rest for rest in thrown.rests.values() if not rest["ending"])
    assert blank["real"] >= 0.9 and blank["doubt"]


def test_a_grainy_die_is_read_from_the_mean_of_several_frames(reader, monkeypatch):
    def read_surely():
        table = DrawnTable(reader)
        table.make_hard(grain=22)
        table.wait(0.5)
        table.throw(a=1, b=2, c=3, d=4, e=5, f=6, then=1.5)
        return {face(rest) for rest in table.rests.values() if not rest["doubt"]}

    averaged = read_surely()
    monkeypatch.setattr(following, "AVERAGED", 1)
    assert len(averaged) >= len(read_surely()) + 2


def test_such_a_thing_that_lay_there_all_along_is_no_die(reader):
    table = DrawnTable(reader)
    table.dice = {"f": (0, *PLACES["f"], 20)}
    table.wait(2)
    table.throw(a=1, b=5, d=6)
    table.take("abd")
    table.throw(a=2, b=4, d=3)
    assert table.throws == ["156", "234"]


def test_dice_that_lay_there_from_the_first_frame_were_not_seen_to_come(reader):
    table = DrawnTable(reader)
    table.dice = {"a": (5, *PLACES["a"], 20)}
    table.wait(1)
    assert (table.throws, [rest["came"] for rest in table.rests.values()]) == ([], [False])


def test_a_die_under_a_hand_is_hidden_and_not_gone(thrown):
    before = in_sight(thrown)
    thrown.reach(PLACES["d"])
    thrown.wait(2)
    assert endings(thrown) == {6: "hidden"}
    thrown.reach(None)
    assert (thrown.throws, in_sight(thrown)) == (["1356"], before)


def test_a_die_that_is_set_aside_is_followed_to_its_new_place(thrown):
    was = in_sight(thrown)[6]
    thrown.carry("d", (60, 280))
    assert (thrown.throws, endings(thrown)) == (["1356"], {6: "lifted"})
    assert likeliest(thrown)["moves"] == [(in_sight(thrown)[6], was, "moved")]


def test_an_arm_is_reported_with_where_its_hand_went_and_where_its_owner_sits(thrown):
    six = thrown.rests[in_sight(thrown)[6]]
    thrown.take("d")
    assert all(70 < arm["traits"]["bearing"] < 110 for arm in arms(thrown))
    assert min(math.dist(arm["hand"], six["place"]) for arm in arms(thrown)) < 1.5


@pytest.mark.parametrize(
    ("depth", "count"), [(0.11, 3), (0.25, 3), (0.25, 1.7), (0.25, 5), (0.4, 3)]
)
def test_a_lamps_rolling_bands_are_no_arms_and_hide_no_throw(reader, depth, count):
    table, rows = DrawnTable(reader), np.linspace(0, count * math.tau, 360)[:, None, None]
    steady = table.picture
    table.picture = lambda: (
        steady() * (1 - depth * (1 + np.sin(rows + 9 * table.time)) / 2)
    ).astype(np.uint8)
    table.wait(1)
    table.throw(a=1, b=5, c=3, d=6, then=2)
    assert (table.throws, arms(table), table.tracker.moving) == (["1356"], [], False)
    thrown = in_sight(table)
    table.take("cd")
    table.throw(e=2, f=4)
    assert (table.throws[1:], in_sight(table)[1]) == (["1245"], thrown[1])


def test_a_shadow_that_crosses_a_patterned_cloth_is_no_arm(reader):
    table = DrawnTable(reader, coarse=20)
    table.throw(a=1, b=5, d=6)
    before, lit, table.evidence = in_sight(table), table.picture, []
    for reach in (*range(0, 300, 20), *range(300, -1, -20)):
        shade = cv2.circle(
            np.ones((360, 480, 3), np.float32), (reach - 150, 200), 140, (0.55,) * 3, -1
        )
        table.picture = lambda shade=shade: (lit() * cv2.blur(shade, (25, 25))).astype(np.uint8)
        table.wait(0)
    table.wait(1)
    assert (arms(table), in_sight(table)) == ([], before)


def test_a_finger_over_a_pip_changes_no_face(thrown, reader, monkeypatch):
    def misreading(*picture, read=reader.faces.read):
        return [replace(each, odds=(0, 0, 1, 0, 0, 0, 0)) for each in read(*picture)]

    x, y = PLACES["c"]
    thrown.reach((x, y + 150))
    monkeypatch.setattr(reader.faces, "read", misreading)
    for sway in (8, -8) * 2:
        thrown.reach((x + sway, y + 62))
    monkeypatch.undo()
    thrown.reach(None)
    assert sorted(map(face, thrown.rests.values())) == [1, 3, 5, 6]


def test_clearing_the_table_is_no_throw(thrown):
    thrown.take("abcd")
    assert (thrown.throws, set(endings(thrown).values())) == (["1356"], {"lifted"})


def test_a_throw_beside_kept_dice_adds_only_the_new_ones(thrown):
    before = in_sight(thrown)
    thrown.wait(7)
    thrown.take("cd")
    thrown.throw(e=3, f=6)
    assert {face for face in before if in_sight(thrown)[face] == before[face]} == {1, 5}


def test_a_true_throw_with_the_same_faces_is_a_throw(thrown):
    thrown.take("abcd")
    thrown.throw(a=1, b=5, c=3, d=6)
    assert thrown.throws == ["1356", "1356"]


@pytest.mark.parametrize("shown", range(1, 7))
def test_a_die_that_lands_just_as_the_last_one_lay_is_another(table, shown):
    table.throw(a=shown, b=5)
    lay = table.dice["a"]
    table.take("a")
    table.dice["a"] = lay
    table.wait(1)
    assert sorted(rest["ending"] for rest in table.rests.values()) == ["", "", "lifted"]


def test_a_die_that_was_first_seen_at_another_size_is_not_lost_again_and_again(thrown):
    for rest in thrown.tracker.rests:
        rest.size *= 0.8
    thrown.reach((100, 300))
    thrown.reach(None)
    told = len(thrown.evidence)
    thrown.reach((100, 300))
    thrown.reach(None)
    thrown.throw(e=2, then=0.35)
    assert [e for e in thrown.evidence[told:] if e["kind"] == "rest" and e["ending"]] == []
    assert thrown.throws == ["1356", "12356"]


@pytest.mark.parametrize(("light", "shift"), [(0.55, 0), (1, 14), (0.8, 40)])
def test_a_change_of_light_or_a_bumped_camera_moves_no_die(thrown, light, shift):
    before = in_sight(thrown)
    thrown.wait(1)
    thrown.light, thrown.shift = light, shift
    thrown.wait(2)
    assert (thrown.throws, in_sight(thrown)) == (["1356"], before)


def test_a_picture_that_changes_size_in_mid_throw_loses_nothing(thrown):
    before, usual, start = in_sight(thrown), thrown.picture, thrown.time
    thrown.picture = lambda: cv2.resize(
        usual(), (720, 540) if thrown.time > start + 0.3 else (480, 360)
    )
    thrown.throw(e=2, f=4)
    assert (thrown.throws[1:], before.items() <= in_sight(thrown).items()) == (["123456"], True)


def test_a_die_that_leaves_its_place_with_no_hand_near_was_knocked(thrown):
    x, y = PLACES["d"]
    thrown.dice["d"] = 2, x + 30, y, 5
    thrown.wait(1)
    assert (sorted(in_sight(thrown)), endings(thrown)) == ([1, 2, 3, 5], {6: "knocked"})


@pytest.mark.parametrize("coarse", [7, 20, 30])
def test_a_hand_that_had_joined_the_background_leaves_no_ghost(reader, coarse):
    table = DrawnTable(reader, coarse=coarse)
    table.hand = PLACES["d"]
    table.wait(1)
    table.reach(None)
    table.throw(d=5, then=1.5)
    assert table.throws == ["5"]


def test_an_arms_shadow_over_a_bumped_camera_leaves_no_ghost(reader):
    table = DrawnTable(reader, coarse=30)
    table.wait(0.3)
    table.reach(PLACES["d"])
    shade, lit = np.ones((360, 480, 3), np.float32), table.picture
    shade[90:, 90:370] = 0.5
    shade = cv2.blur(shade, (45, 45))
    table.shift, table.picture = 50, lambda: (lit() * shade).astype(np.uint8)
    table.wait(0.7)
    table.hand, table.picture = None, lit
    table.throw(d=5, then=1.5)
    assert [face(rest) for rest in table.rests.values()] == [5]


def test_dice_are_seen_where_a_cup_had_stood_on_a_patterned_cloth(reader):
    table = DrawnTable(reader, coarse=45)
    table.throw(a=1, b=2, then=1)
    bare = table.picture
    table.picture = lambda: cv2.circle(bare(), (265, 240), 105, (20, 20, 200), -1)
    table.wait(7)
    table.dice |= {"d": (5, *PLACES["d"], 10), "e": (3, *PLACES["e"], 40)}
    table.picture = bare
    table.wait(1.5)
    assert sorted(face(rest) for rest in table.rests.values()) == [1, 2, 3, 5]


def test_dice_are_seen_under_the_ghost_of_a_hand_that_a_moving_arm_touches(reader):
    table = DrawnTable(reader, coarse=45)
    table.wait(5)
    table.reach(PLACES["d"])
    table.wait(6)
    table.dice["d"] = 5, *PLACES["d"], 10
    for sway in (8, -8) * 8:
        table.hand = 250 + sway, 370
        table.wait(0)
    assert list(in_sight(table)) == [5]


def test_dice_held_still_in_view_are_not_on_the_table(table):
    table.reach((240, 150))
    palm = table.picture

    def with_dice_on_the_palm():
        picture = palm().astype("float32")
        table.draw_die(picture, 5, table.hand[0] - 19, table.hand[1], 0)
        table.draw_die(picture, 1, table.hand[0] + 21, table.hand[1], 10)
        return picture.clip(0, 255).astype("uint8")

    table.picture = with_dice_on_the_palm
    table.wait(3)
    assert table.throws == []


@pytest.mark.parametrize(("seconds", "causes"), [(0.25, []), (0.6, ["slow"]), (5, ["stall"])])
def test_time_with_no_frames_is_reported_as_a_gap(thrown, seconds, causes):
    before = in_sight(thrown)
    thrown.reach((60, 300))
    thrown.time += seconds - 1 / 15
    thrown.wait(1)
    gaps = [line["cause"] for line in thrown.evidence if line["kind"] == "gap"]
    assert (gaps, in_sight(thrown)) == (causes, before)


def test_the_grain_of_a_nearly_black_table_is_not_taken_for_a_fading_light():
    noise = np.random.default_rng(1)
    frames = (noise.normal(17, 1.5, (180, 320, 3)).round().astype(np.uint8) for _ in range(100))
    background = Background(next(frames), 0)
    for number, frame in enumerate(frames, 1):
        background.see(frame, number / 10)
        if background.due:
            background.learn(np.zeros((180, 320), np.uint8))
    assert background.observation.gain == pytest.approx((1, 1, 1), abs=0.1)


def test_a_rest_that_turns_out_to_be_no_die_at_all_is_still_evidence(thrown):
    rest = thrown.tracker.rests[0]
    rest.real = 0.001
    assert 0 < from_values(evidence.rest(rest, 20, thrown.time)).real < 0.01
