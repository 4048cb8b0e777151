import pytest

from scorekeeper.referee.asking.questions import FACE
from tests.scorekeeper.games import played, scores, story, throw_id
from tests.scorekeeper.referee.watched_table import (
    IDLE,
    KNOCKED,
    MORE,
    SET_DOWN,
    SLID,
    UNDER_A_HAND,
    Came,
    WatchedTable,
    at_stake,
    odds,
    throw_and_clear,
    thrown,
)

UNCLEAR = {"faces": odds(3, 0.6, other=5), "doubt": "unclear"}


@pytest.mark.parametrize("habit", ["taken out first", "set aside", "left where it fell"])
def test_a_five_is_kept_where_a_one_was_on_offer_if_that_was_seen(table, habit):
    five, *rest = table.throw("512366")
    if habit == "taken out first":
        table.take([five], then=2)
    elif habit == "set aside":
        table.set_aside([five])
    table.take(rest)
    table.throw("52346")
    assert (at_stake(table), table.ever_asked) == (("Ann", 100), {})


def test_dice_that_stop_side_by_side_under_the_hand_are_one_throw(table):
    one, other, *rest = table.throw("115244", doubts={2: {"place": (8.4, 5.9)}})
    table.set_aside([one, other])
    table.take(rest)
    places = {0: {"place": (9.3, 6.1)}, 1: {"place": (10.1, 5.0)}}
    table.throw("5346", after=1, came=UNDER_A_HAND, doubts=places)
    table.wait(12)
    assert (at_stake(table), table.ever_asked) == (("Ann", 250), {})


def test_an_unseen_keep_is_the_best_for_the_number_of_dice_thrown(table):
    throw_and_clear(table, "512366")
    table.throw("52346")
    assert (at_stake(table), table.ever_asked) == (("Ann", 150), {})


def test_a_bank_takes_the_best_keep_however_the_dice_were_tidied(table):
    five, *_ = table.throw("544423")
    table.set_aside([five])
    table.clear()
    table.throw("523466")
    assert (scores(table.game), at_stake(table)) == ([950, 500], ("Bob", 50))


def test_clearing_the_table_costs_the_next_player_nothing(table):
    throw_and_clear(table, "223466")
    table.wait(60)
    assert (at_stake(table), table.game.turn.begun) == (("Bob", 0), False)


def test_a_throw_with_the_same_faces_as_the_last_is_a_throw(table):
    throw_and_clear(table, "223466")
    throw_and_clear(table, "223466")
    assert [turn.ending for turn in table.game.turns[2:]] == ["farkle", "farkle"]


def test_what_lay_there_from_the_start_is_ignored(table):
    table.put("155", came=None)
    table.throw("123466")
    assert (at_stake(table), table.ever_asked) == (("Ann", 100), {})


def test_dice_that_come_from_under_a_cup_count_with_no_question(table):
    _, *rest = table.throw("123466", came=UNDER_A_HAND)
    table.take(rest)
    table.throw("12346", came=UNDER_A_HAND)
    assert (at_stake(table), table.ever_asked) == (("Ann", 200), {})


def test_under_a_cup_a_last_die_that_repeats_its_face_is_a_throw(table):
    *kept, last = table.throw("222153", came=UNDER_A_HAND)
    table.set_aside(kept)
    table.take([last])
    table.throw("3", after=3, came=UNDER_A_HAND, then=3)
    assert (thrown(table), at_stake(table)) == (["122235", "3"], ("Bob", 0))


def test_dice_that_are_shoved_to_the_next_player_are_no_throw(table):
    ids = table.throw("444236")
    table.take(ids, then=0.5)
    heap = [table.rest(face, (2 + i % 2, 2 + i // 2), SET_DOWN) for i, face in enumerate("444231")]
    table.land(*heap)
    table.wait(1.5)
    table.clear()
    table.throw("523466")
    assert (thrown(table), scores(table.game)) == (["234446", "234566"], [900, 500])
    assert table.ever_asked == {}


@pytest.mark.parametrize("rest", ["52466", "22466"])
def test_a_kept_die_that_is_knocked_onto_another_face_is_not_thrown(table, rest):
    one, *others = table.throw("123466")
    (one,) = table.set_aside([one])
    table.take(others)
    table.throw(rest, knock=(one, 3, 3))
    assert (thrown(table)[1:], scores(table.game)) == (["".join(sorted(rest))], [500, 500])
    assert table.game.turns[2].ending == (None if "5" in rest else "farkle")


@pytest.mark.parametrize("ends_on", [1, 5])
def test_a_spare_die_that_is_knocked_some_turns_later_is_still_spare(table, ends_on):
    (spare,) = table.put("1", place=(17, 3), came=None)
    table.take(table.throw("223466"))
    table.take(table.throw("233446"))
    table.throw("223346", knock=(spare, 1, ends_on), then=12)
    assert (thrown(table), table.ever_asked) == (["223466", "233446", "223346"], {})


def test_a_throw_that_jolts_every_kept_die_is_a_throw(table):
    *kept, a, b, c = table.throw("115466")
    table.take([a, b, c], then=2)
    table.hide(kept)
    jolted = [table.rests[each] for each in kept]
    unclear = Came(0.3, 0.01, 1, 1)
    moved = [table.rest(e.face, (e.place[0], e.place[1] + 0.5), unclear) for e in jolted]
    table.land(*moved, *(table.rest(face, came=UNDER_A_HAND) for face in "461"))
    table.wait(4)
    assert (thrown(table), at_stake(table)) == (["114566", "146"], ("Ann", 350))


def test_a_die_that_slips_from_the_fingers_is_no_throw(table):
    *kept, a, b = table.throw("444123")
    table.set_aside(kept)
    table.take([a, b])
    table.take(table.put("1", then=0.75, kinds=IDLE, came=UNDER_A_HAND))
    table.throw("52")
    assert (thrown(table), at_stake(table)) == (["123444", "25"], ("Ann", 550))
    assert table.ever_asked == {}


def test_a_die_dropped_long_after_a_farkle_does_not_undo_it(table):
    throw_and_clear(table, "152366")
    table.throw("2346", then=60)
    table.put("1", then=5, kinds=IDLE, came=UNDER_A_HAND)
    assert (table.game.turns[2].ending, at_stake(table)) == ("farkle", ("Bob", 0))


def test_a_die_that_pauses_and_tips_counts_as_its_final_face(table):
    first, *_ = table.throw("223466", then=0.75)
    x, y = table.rests[first].place
    table.change([first], seen=table.time, ending="knocked")
    table.wait(0.25)
    table.put("1", place=(x + 1, y), then=2)
    assert (thrown(table), at_stake(table)) == (["123466"], ("Ann", 100))


def test_a_late_die_reopens_a_farkle_and_revises_the_keep(table):
    throw_and_clear(table, "152366")
    table.throw("2346", then=2.5)
    assert at_stake(table) == ("Bob", 0)
    table.put("5", then=3)
    assert (at_stake(table), table.ever_asked) == (("Ann", 150), {})


def test_a_die_that_rolls_out_is_waited_for_and_joins_its_throw(table):
    _, *rest = table.throw("142366")
    table.take(rest)
    table.throw("2346")
    assert (at_stake(table), thrown(table)[1:]) == (("Ann", 100), ["02346"])
    table.throw("1", after=3)
    assert (at_stake(table), table.ever_asked) == (("Ann", 200), {})


def test_a_die_that_never_comes_back_is_asked_about(table):
    table.take(table.throw("152366")[1:])
    table.throw("5346", then=12)
    assert (at_stake(table), table.asked) == (("Ann", 200), [])
    table.tap("bank")
    assert (table.asked, table.answers) == (["What did Ann score?"], ["150", "200"])


def test_a_second_set_may_be_thrown_beside_the_first(table):
    table.throw("444234")
    table.throw("523466", after=8)
    assert (scores(table.game), at_stake(table)) == ([1500, 500], ("Bob", 50))


def test_more_than_six_new_dice_are_asked_about(table):
    table.throw("1112346", then=10)
    if table.game.turn.throws:
        table.tap("bank")
    assert len(table.asked) == 1


def test_the_number_of_dice_settles_whether_something_faint_is_a_die(table):
    faint = {"real": 0.3, "doubt": "unclear"}
    throw_and_clear(table, "2234661", doubts={6: faint})
    table.throw("223465", doubts={5: faint})
    assert (thrown(table), table.ever_asked) == (["223466", "223456"], {})


def test_a_die_that_was_only_hidden_was_not_thrown_again(table):
    two = table.throw("444123")[4]
    table.hide([two])
    table.wait(2)
    table.change([two], seen=None, ending="")
    table.wait(2)
    assert thrown(table) == ["123444"]


def test_an_unsure_reading_never_ends_a_turn_as_a_farkle(table):
    table.throw("223466", doubts={2: UNCLEAR}, then=4)
    assert (at_stake(table), table.asked) == (("Ann", 0), [FACE])
    table.tap("correct", move=throw_id(table.game), die=table.questions[0].die, face=3, onward=True)
    assert at_stake(table) == ("Bob", 0)


def test_a_doubt_that_changes_no_score_is_not_asked_about(table):
    table.throw("123466", doubts={2: UNCLEAR | {"faces": odds(3, 0.6, other=4)}}, then=10)
    assert (at_stake(table), table.ever_asked) == (("Ann", 100), {})


def test_later_play_answers_a_question(table):
    ids = table.throw("223466", doubts={2: UNCLEAR}, then=4)
    assert table.asked
    table.take(ids[:2] + ids[3:])
    table.throw("44423")
    assert (thrown(table)[0], at_stake(table), table.asked) == ("224566", ("Ann", 450), [])


def test_a_question_stays_however_long_play_goes_on(table):
    throw_and_clear(table, "444236", doubts={4: UNCLEAR})
    for _ in range(12):
        throw_and_clear(table, "223466")
    assert (table.asked, table.answers[-2:]) == (["What did Ann score?"], ["400", "450"])


def test_two_close_explanations_are_offered_as_the_answers(table):
    one, *others = table.throw("123466")
    table.take(others)
    x, y = table.rests[one].place
    table.wait(2.5)
    table.change([one], seen=table.time - 0.3, ending="knocked")
    near = [table.rest(5, (x + 2, y), KNOCKED), table.rest(3, (x - 2.1, y), KNOCKED)]
    table.land(*near, *(table.rest(face, (x + 9, 2 * i)) for i, face in enumerate("2466")))
    table.wait(10)
    if table.game.turn.throws:
        table.tap("bank")
    assert (table.asked, sorted(table.answers)) == (["What did Ann score?"], ["150", "Farkle"])
    table.answer("150")
    assert (scores(table.game), thrown(table)[1], table.asked) == ([650, 500], "24566", [])


def test_a_cocked_die_that_is_thrown_again_takes_its_own_place(table):
    cocked = {"faces": odds(2, 0.75), "doubt": "cocked"}
    table.take(table.throw("223466", doubts={0: cocked})[:1])
    table.throw("1")
    assert (thrown(table), at_stake(table), table.asked) == (["123466"], ("Ann", 100), [])


def test_a_stop_short_of_the_meld_is_asked_about():
    table = WatchedTable(played())
    throw_and_clear(table, "123466")
    table.throw("523466", then=10)
    assert (scores(table.game), at_stake(table), len(table.asked)) == ([0, 0], ("Bob", 50), 1)


def test_after_an_undo_the_dice_lying_there_are_not_entered_again(table):
    before = table.game
    ids = table.throw("123466")
    table.referee.take(before)
    table.hide(ids)
    table.wait(1)
    table.change(ids, seen=None, ending="")
    table.set_aside(ids[:1])
    assert story(table.game) == story(before)


def test_a_correction_stands_whatever_is_seen_later(table):
    one, *rest = table.throw("123466")
    move = throw_id(table.game)
    table.tap("correct", move=move, die=table.game.throw(move).faces.index(1), face=5)
    table.set_aside([one])
    table.take(rest)
    table.throw("44423")
    assert (at_stake(table), table.asked) == (("Ann", 450), [])


def test_a_change_of_mind_is_put_into_words(table):
    throw_and_clear(table, "152366")
    table.throw("2346", then=2.5)
    table.put("5", then=3)
    assert "more dice came to rest" in table.said[-1]


@pytest.mark.parametrize("doubt", ["cocked", "missing"])
def test_a_void_throw_gives_way_to_the_one_in_its_place(table, doubt):
    one, *others = table.throw("123466")
    table.set_aside([one])
    table.take(others)
    cocked = {0: {"faces": odds(2, 0.75), "doubt": "cocked"}}
    table.take(table.throw("22346", doubts=cocked) if doubt == "cocked" else table.throw("2346"))
    table.throw("55346", then=12)
    assert (thrown(table), at_stake(table), table.asked) == (["123466", "34556"], ("Ann", 200), [])


def test_a_void_throw_may_be_made_again_in_two_handfuls(table):
    one, *others = table.throw("123466")
    table.set_aside([one])
    table.take(others)
    table.take(table.throw("22346", doubts={0: {"faces": odds(2, 0.75), "doubt": "cocked"}}))
    table.throw("553", then=1.5, kinds=MORE)
    table.put("46", then=12)
    assert (thrown(table), at_stake(table), table.asked) == (["123466", "34556"], ("Ann", 200), [])


def test_faces_that_repeat_by_chance_are_another_throw(table):
    table.take(table.throw("112366")[2:])
    *others, five = table.throw("1345")
    table.set_aside([five])
    table.take(others)
    table.throw("134", then=12)
    assert (thrown(table)[1:], at_stake(table), table.asked) == (["1345", "134"], ("Ann", 350), [])


@pytest.mark.parametrize("count", [1, 2])
def test_dice_dropped_idly_between_turns_take_nobodys_turn(table, count):
    table.take(table.throw("223466")[:count])
    table.put("15"[:count], came=UNDER_A_HAND, kinds=IDLE, then=2)
    table.clear()
    table.throw("523466", then=12)
    assert (thrown(table), at_stake(table), table.asked) == (["223466", "234566"], ("Bob", 50), [])


@pytest.mark.parametrize(("faces", "asked"), [("36", ["What did Ann score?"]), ("24", [])])
def test_a_farkle_with_the_faces_that_were_just_picked_up_is_asked_about(table, faces, asked):
    table.take(table.throw("111536")[4:])
    table.throw(faces, after=1, came=UNDER_A_HAND)
    table.clear()
    table.throw("523466", then=12)
    assert table.asked == asked


def test_things_that_are_only_pushed_about_are_never_a_throw(table):
    for _ in range(3):
        table.take(table.put("111111", then=3, came=SLID, real=0.7, doubt="unclear"))
    table.wait(12)
    assert (thrown(table), table.ever_asked) == ([], {})


def test_kept_dice_may_be_built_into_a_tower(table):
    first, second, *others = table.throw("152366")
    (first,) = table.set_aside([first])
    table.take([second], then=0.5)
    table.take([first], then=0.5)
    table.put("5", place=table.rests[first].place, came=SET_DOWN)
    table.take(others)
    table.throw("1346", then=12)
    assert (at_stake(table), table.ever_asked) == (("Ann", 250), {})


def test_a_players_boldness_is_learnt():
    table = WatchedTable(played("score 500; score 500", "farkle"))
    for _ in range(4):
        table.take(table.throw("555234")[3:])
        throw_and_clear(table, "236")
        throw_and_clear(table, "444236")
    habits = table.referee.habits
    assert habits.factor("banks", 1) < 1 < habits.factor("banks", 2)
