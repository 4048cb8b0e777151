"""Play that the camera missed or cannot explain, and how the game goes on from it."""

import pytest

from scorekeeper import Refused
from scorekeeper.referee.asking.questions import LOST
from scorekeeper.referee.evidence import Gap
from tests.scorekeeper.games import scores
from tests.scorekeeper.referee.watched_table import (
    at_stake,
    throw_and_clear,
    thrown,
)


def test_after_a_gap_it_asks_where_the_game_stands_and_goes_on_from_the_answer(table):
    table.throw("444236")
    table.gap(20, now="")
    table.throw("555555")
    assert table.referee.outlook.after_gap
    table.tap("resume", player=2, points=5000)
    assert (at_stake(table), table.referee.outlook.after_gap) == (("Bob", 5000), False)
    assert not any("missed some play" in each.why for each in table.questions)


def test_the_question_of_a_gap_stays_until_it_is_answered(table):
    table.throw("123466")
    table.gap(9, now="1")
    throw_and_clear(table, "44423")
    for _ in range(12):
        throw_and_clear(table, "223466")
    assert table.referee.outlook.after_gap
    assert [each.why for each in table.questions] == ["I may have missed some play."]
    table.tap("resume", player=table.game.turn.player, points=0)
    assert (table.asked, table.referee.outlook.after_gap) == ([], False)


@pytest.mark.parametrize("cause", ["start", "stall", "restart"])
def test_a_gap_excuses_no_throw_but_the_first_after_it(table, cause):
    table.gap(5, cause, now="")
    for faces in ("123466", "52346", "2346", "223466", "444236", "523"):
        throw_and_clear(table, faces)
    assert len(thrown(table)) == 6


def test_after_two_throws_that_nothing_explains_it_asks_once_and_stops_guessing(table):
    for faces in ("223466", "346", "152", "223466", "1", "111234"):
        throw_and_clear(table, faces, then=5)
    assert (table.game.lost, table.asked, thrown(table)) == (True, [LOST], ["223466"])
    table.tap("resume", player=2, points=1000)
    throw_and_clear(table, "523")
    throw_and_clear(table, "223466")
    assert (table.game.lost, scores(table.game)) == (False, [500, 1550])


def test_dice_that_lay_there_at_the_answer_may_be_set_aside(table):
    ids = table.throw("115236")
    table.tap("resume", player=2, points=700)
    table.set_aside(ids[:2])
    table.take(ids[2:])
    table.throw("5346")
    assert at_stake(table) == ("Bob", 750)


def test_a_gap_over_which_no_die_moved_raises_no_question(table):
    table.throw("444236")
    table.gap(60)
    table.clear()
    table.throw("523466")
    assert (scores(table.game), table.ever_asked) == ([900, 500], {})


@pytest.mark.parametrize(("cause", "count"), [("stall", 2), ("restart", 2), ("pause", 1)])
def test_dice_thrown_in_a_stall_count_but_not_those_thrown_in_a_pause(table, cause, count):
    table.throw("444236")
    table.gap(6, cause, now="444155")
    assert len(thrown(table)) == count


def test_a_throw_that_too_few_frames_showed_is_marked(table):
    for _ in range(6):
        table.time += 0.8
        table.report(Gap(table.time, table.time - 0.8, "slow"))
    table.put("111234", then=3)
    table.tap("bank")
    assert table.questions[0].in_full == "What did Ann score? Too few pictures came to be sure."


def test_read_now_enters_what_lies_there_once(table):
    table.put("123466", came=None)
    table.referee.read_now()
    assert at_stake(table) == ("Ann", 100)
    with pytest.raises(Refused, match="on the scorepad already"):
        table.referee.read_now()


def test_after_a_pause_read_now_knows_the_throw_that_is_on_the_pad(table):
    table.throw("444236")
    table.gap(10, "pause", now="444236")
    with pytest.raises(Refused, match="on the scorepad already"):
        table.referee.read_now()


def test_after_a_pause_read_now_tells_kept_dice_from_thrown_ones(table):
    table.throw("444236")
    table.gap(10, "pause", now="444562")
    table.referee.read_now()
    assert (thrown(table), at_stake(table)) == (["234446", "256"], ("Ann", 450))
