import pytest

from scorekeeper import Refused
from tests.scorekeeper.games import played, scores, story, throw_id
from tests.scorekeeper.watched_table import WatchedTable


@pytest.fixture
def table():
    return WatchedTable(played("score 500; score 500"))


def at_stake(table):
    return table.game.result["to_play"], table.game.turn.points


def after_first_throw(table, faces):
    table.throw(faces)
    table.clear()


@pytest.mark.parametrize("habit", ["taken out first", "taken out last", "left in view"])
def test_a_five_is_kept_where_a_one_was_on_offer_if_that_was_seen(table, habit):
    five, *rest = table.throw("512366")
    for ids in {"taken out first": [[five], rest], "taken out last": [rest, [five]]}.get(
        habit, [rest]
    ):
        table.take(ids)
    table.throw("52346")
    assert (at_stake(table), table.asked) == (("Ann", 100), [])


def test_an_unseen_keep_is_the_best_for_the_number_of_dice_thrown(table):
    after_first_throw(table, "512366")
    table.throw("52346")
    assert at_stake(table) == ("Ann", 150)


def test_a_bank_takes_the_best_keep_however_the_dice_were_tidied(table):
    table.take(table.throw("512366")[1:])
    table.clear()
    table.throw("523466")
    assert (scores(table.game), at_stake(table)) == ([650, 500], ("Bob", 50))


def test_clearing_the_table_costs_the_next_player_nothing(table):
    after_first_throw(table, "223466")
    table.look(after=60)
    assert (at_stake(table), table.game.turn.begun) == (("Bob", 0), False)


def test_a_throw_with_the_same_faces_as_the_last_is_a_throw(table):
    after_first_throw(table, "223466")
    after_first_throw(table, "223466")
    assert [turn.ending for turn in table.game.turns[2:]] == ["farkle", "farkle"]


def test_what_lay_there_from_the_start_is_ignored(table):
    table.throw("155", arrival="there")
    table.throw("123466")
    assert (at_stake(table), table.asked) == (("Ann", 100), [])


def test_dice_that_are_put_down_are_asked_about_and_not_scored(table):
    table.throw("111555", arrival="placed")
    assert (at_stake(table), len(table.asked)) == (("Ann", 0), 1)
    table.answer("Count it")
    assert at_stake(table) == ("Ann", 1500)


def test_once_a_throw_from_under_a_cup_has_counted_the_next_does_too(table):
    table.throw("123466", arrival="placed")
    table.answer("Count it")
    table.clear()
    table.throw("12346", arrival="placed")
    assert (at_stake(table), table.asked) == (("Ann", 200), [])


def test_a_die_that_pauses_and_tips_counts_as_its_final_face(table):
    table.change(table.throw("223466")[:1], face=1)
    assert at_stake(table) == ("Ann", 100)


def test_a_late_die_reopens_a_farkle_and_revises_the_keep(table):
    after_first_throw(table, "152366")
    table.throw("2346")
    assert at_stake(table) == ("Bob", 0)
    table.throw("5", after=1)
    assert (at_stake(table), table.asked) == (("Ann", 150), [])


def test_a_die_that_rolls_out_is_a_question_and_never_a_bigger_keep(table):
    after_first_throw(table, "152366")
    table.throw("2346", unread=1)
    assert (at_stake(table), len(table.asked)) == (("Ann", 100), 1)
    table.throw("1", after=20)
    assert (at_stake(table), table.asked) == (("Ann", 200), [])


def test_a_count_that_contradicts_the_keep_seen_is_a_question(table):
    table.take(table.throw("152366")[1:])
    table.throw("5346")
    assert table.asked[0].startswith("I see 4 dice, and expected 5")
    assert at_stake(table) == ("Ann", 150)
    table.answer("Only 4 thrown")
    assert (at_stake(table), table.asked) == (("Ann", 200), [])


def test_a_second_set_may_be_thrown_beside_the_first(table):
    table.throw("111234")
    table.throw("523466", after=8)
    assert (scores(table.game), at_stake(table)) == ([1500, 500], ("Bob", 50))


def test_more_than_six_new_dice_are_never_scored(table):
    table.throw("1115552")
    assert (at_stake(table), table.asked) == (("Ann", 0), ["I see 7 dice, and expected 6."])


def test_the_number_of_dice_settles_whether_something_faint_is_a_die(table):
    table.look = lambda *_: None
    table.throw("123466")
    table.throw("1", faint=True)
    del table.look
    table.look()
    assert (at_stake(table), table.asked) == (("Ann", 100), [])


def test_something_faint_that_turns_out_to_be_a_die_joins_its_throw(table):
    after_first_throw(table, "112346")
    table.look = lambda *_: None
    table.throw("2346")
    faint = table.throw("5", faint=True)
    del table.look
    table.look()
    table.change(faint, faint=False)
    assert (at_stake(table), table.asked) == (("Ann", 150), [])


def test_dice_that_seem_only_hidden_do_not_make_the_next_throw_a_late_landing(table):
    after_first_throw(table, "112235")
    table.change(table.throw("235")[:2], hidden=True)
    table.throw("15")
    assert (len(table.game.turn.throws), at_stake(table)) == (3, ("Ann", 450))


def test_an_unsure_reading_never_ends_a_turn_as_a_farkle(table):
    table.throw("223466", doubts={2: "unclear"})
    assert (at_stake(table), table.asked) == (("Ann", 0), ["One die is hard to read. Is it a 3?"])
    table.answer("Yes, a 3")
    assert at_stake(table) == ("Bob", 0)


def test_play_goes_on_past_a_question_and_is_sorted_out_with_the_answer(table):
    table.throw("223466", doubts={2: "unclear"})
    table.clear()
    after_first_throw(table, "11134")
    table.tap("correct", move=throw_id(table.game, 0), die=2, face=5)
    assert (at_stake(table), table.asked) == (("Ann", 1050), [])


def test_a_cocked_die_that_is_thrown_again_takes_its_own_place(table):
    table.take(table.throw("223466", doubts={0: "cocked"})[:1])
    table.throw("1")
    assert (at_stake(table), table.asked) == (("Ann", 100), [])


def test_a_stop_short_of_the_meld_is_asked_about():
    table = WatchedTable(played())
    after_first_throw(table, "123466")
    table.throw("523466")
    assert table.asked == ["Did Ann stop at 100? That is short of 500."]


def test_after_a_bank_on_hot_dice_the_springboard_is_always_taken(table):
    after_first_throw(table, "123456")
    table.tap("bank")
    table.throw("523466")
    assert at_stake(table) == ("Bob", 1050)


def test_after_an_undo_the_dice_lying_there_are_not_entered_again(table):
    before = table.game
    ids = table.throw("123466")
    table.game = before
    table.change(ids, hidden=True)
    table.change(ids, hidden=False)
    assert story(table.game) == story(before)


def test_a_correction_stands_while_the_dice_still_lie_there(table):
    ids = table.throw("123466")
    table.tap("correct", move=throw_id(table.game), die=0, face=5)
    table.change(ids, hidden=False)
    assert at_stake(table) == ("Ann", 50)


def test_after_a_gap_a_bank_is_not_inferred_without_asking(table):
    after_first_throw(table, "111234")
    table.referee.interrupt(gap=True)
    table.throw("523466")
    assert table.asked == ["I may have missed some play. Who threw 5 2 3 4 6 6?"]
    table.answer("Ann")
    assert (at_stake(table), table.asked) == (("Ann", 50), [])


def test_read_now_enters_what_lies_there_once(table):
    table.throw("123466", arrival="there")
    table.game = table.referee.read_now(table.game, table.sighting)
    assert at_stake(table) == ("Ann", 100)
    with pytest.raises(Refused, match="on the scorepad already"):
        table.referee.read_now(table.game, table.sighting)
