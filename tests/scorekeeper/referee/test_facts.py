"""A tap is a fact: it rules hypotheses out, and forgets nothing."""

import pytest

from scorekeeper import Refused
from scorekeeper.edits import taps
from scorekeeper.referee.asking.questions import score_answer
from scorekeeper.referee.ruling import MOST_OPEN_TURNS
from tests.scorekeeper.games import scores, throw_id
from tests.scorekeeper.referee.test_whose_throw import ANN, BOB, CY, seated, three_ones
from tests.scorekeeper.referee.watched_table import (
    at_stake,
    odds,
    throw_and_clear,
    thrown,
)

TWO_OR_FIVE = {1: {"faces": odds(2, 0.6, other=5), "doubt": "unclear"}}


def place_of(table, face):
    return table.game.throw(throw_id(table.game)).faces.index(face)


@pytest.mark.parametrize(
    "aside",
    [
        None,
        taps.Rename(player=2, name="Rob"),
        taps.Adjust(player=2, points=50),
        taps.Join(name="Cy"),
        taps.Total(move=1, points=550),
    ],
    ids=lambda tap: tap and tap.do,
)
def test_a_doubtful_die_is_mended_by_the_next_throw_whatever_else_is_tapped(table, aside):
    ids = table.throw("123446", doubts=TWO_OR_FIVE)
    if aside:
        table.referee.tap(aside)
    table.take(ids[2:])
    table.throw("1346", then=12)
    assert (at_stake(table), table.ever_asked) == (("Ann", 250), {})


def test_a_corrected_die_is_followed_with_its_new_face(table):
    ids = table.throw("123446")
    table.tap("correct", move=throw_id(table.game), die=place_of(table, 2), face=5)
    assert [e.face for e in table.referee.beam[0].thrown if e.rest == ids[1]] == [5]


def test_a_press_of_bank_leaves_the_doubt_about_the_turn_to_be_asked(table):
    table.throw("123446", doubts=TWO_OR_FIVE)
    table.tap("bank")
    assert (table.asked, table.answers) == (["What did Ann score?"], ["100", "150"])
    table.answer("150")
    assert (thrown(table), scores(table.game), table.asked) == (["134456"], [650, 500], [])


def test_a_score_that_no_hypothesis_has_is_written_in(table):
    table.throw("123446", doubts=TWO_OR_FIVE)
    table.tap("bank")
    table.referee.tap(score_answer(table.questions[0].move, 3050).tap)
    table.clear()
    table.throw("523466")
    assert (scores(table.game), at_stake(table), table.asked) == ([3550, 500], ("Bob", 50), [])


def test_undo_takes_an_answer_back_and_brings_its_question(table):
    table.throw("123446", doubts=TWO_OR_FIVE)
    table.tap("bank")
    before = table.game
    table.answer("150")
    table.referee.take(before)
    table.clear()
    table.throw("523466")
    assert (scores(table.game), table.answers) == ([600, 500], ["100", "150"])
    table.answer("100")
    assert (scores(table.game), table.asked) == ([600, 500], [])


def test_a_score_picks_the_version_and_teaches_whose_arm_it_was():
    table = seated(ANN, ANN, CY)
    left = three_ones(table, ANN)
    move = throw_id(table.game)
    table.take(left)
    table.throw("523")
    assert at_stake(table) == ("Ann", 1050)
    table.referee.tap(score_answer(move, 1000).tap)
    assert (scores(table.game)[0], at_stake(table)) == (1500, ("Bob", 1050))
    assert table.referee.beam[0].position.throwers[throw_id(table.game)] == 2


def test_a_turn_in_question_stays_open_but_only_so_long(table):
    throw_and_clear(table, "123446", doubts=TWO_OR_FIVE)
    table.tap("bank")
    for _ in range(MOST_OPEN_TURNS - 1):
        throw_and_clear(table, "223466")
    assert thrown(table)[0] == "123446"
    assert "134456" in [
        "".join(sorted(map(str, e.throw.faces)))
        for e in table.referee.tried(table.questions[0].answers[1].tap).turns[2].throws
    ]
    for _ in range(3):
        throw_and_clear(table, "223466")
    assert len(table.referee.beam[0].game.turns) <= MOST_OPEN_TURNS
    table.answer("150")
    assert (scores(table.game), table.asked) == ([650, 500], [])


def test_a_press_of_farkle_takes_in_the_dice_that_were_waiting(table):
    throw_and_clear(table, "152366")
    table.throw("2346", then=0.5)
    table.tap("farkle")
    table.wait(10)
    assert (at_stake(table), table.game.turn.begun) == (("Bob", 0), False)


@pytest.mark.parametrize(
    ("do", "given", "then"),
    [
        ("throw", {"faces": (5, 2, 3)}, ([1500, 500, 500], ("Rob", 1050))),
        ("total", {"points": 300}, ([1500, 800, 500], ("Cy", 0))),
        ("correct", {}, ([1550, 500, 500], ("Rob", 0))),
    ],
)
def test_play_goes_on_by_hand_from_a_bank_that_the_camera_saw(do, given, then):
    table = seated(ANN, BOB, CY)
    left = three_ones(table, ANN)
    table.seat = BOB
    table.take(left, then=5)
    assert scores(table.game)[0] == 1500
    table.tap("rename", player=2, name="Rob")
    if do == "correct":
        given = {"move": throw_id(table.game), "die": place_of(table, 2), "face": 5}
    table.tap(do, **given)
    table.wait(5)
    assert (scores(table.game), at_stake(table)) == then
    assert (table.game.flaws, table.asked) == (0, [])


def test_read_now_enters_a_second_throw_that_was_undone(table):
    ids = table.throw("111234")
    table.take(ids[3:])
    before = table.game
    table.throw("123")
    table.referee.take(before)
    table.referee.read_now()
    assert (thrown(table), at_stake(table)) == (["111234", "123"], ("Ann", 400))
    with pytest.raises(Refused, match="on the scorepad already"):
        table.referee.read_now()


@pytest.mark.parametrize("lying", ["111123", "123"])
def test_read_now_enters_dice_that_landed_in_a_pause_whatever_their_faces(table, lying):
    table.throw("111234")
    table.gap(10, "pause", now=lying)
    table.referee.read_now()
    assert (thrown(table), at_stake(table)) == (["111234", "123"], ("Ann", 400))
