"""What is asked about, and when a turn's end is announced."""

from scorekeeper.referee.asking.questions import FACE, WHO
from tests.scorekeeper.games import played, scores
from tests.scorekeeper.referee.test_facts import TWO_OR_FIVE
from tests.scorekeeper.referee.test_whose_throw import ANN, BOB, CY, seated, turn
from tests.scorekeeper.referee.watched_table import (
    IDLE,
    UNDER_A_HAND,
    WatchedTable,
    at_stake,
    odds,
    throw_and_clear,
    thrown,
)


def test_a_lone_die_that_may_have_lost_the_turn_is_asked_about(table):
    *kept, last = table.throw("111553")
    table.set_aside(kept)
    table.take([last])
    table.take(table.put("3", came=UNDER_A_HAND, kinds=IDLE, then=1.5))
    table.clear()
    table.throw("523466", then=10)
    assert scores(table.game) == [900, 500]
    assert (table.asked, table.answers[0]) == (["What did Ann score?"], "Farkle")


def test_an_unsure_die_is_asked_about_before_its_turn_is_called_a_farkle(table):
    hardly = {0: {"faces": odds(2, 0.93), "doubt": "unclear"}}
    table.throw("223466", doubts=hardly, then=3)
    assert (at_stake(table), table.asked) == (("Ann", 0), [FACE])


def test_a_cocked_die_is_waited_for_and_its_question_goes_when_it_is_thrown_again(table):
    cocked = {0: {"faces": odds(2, 0.75), "doubt": "cocked"}}
    die, *_ = table.throw("223466", doubts=cocked, then=5)
    assert (at_stake(table), table.asked) == (("Ann", 0), [])
    table.wait(8)
    assert table.asked == [FACE]
    table.take([die])
    table.throw("4", then=12)
    assert (thrown(table), at_stake(table), table.asked) == (["234466"], ("Bob", 0), [])


def test_a_seat_that_play_passed_over_is_asked_for_its_score():
    table = seated(ANN, BOB, CY)
    turn(table, BOB, "223466")
    turn(table, CY, "111234")
    while table.asked[:1] == [WHO]:
        table.answer("Bob")
    table.wait(10)
    assert (table.asked, table.answers) == (["What did Ann score?"], ["Farkle", "Ann had no turn"])
    table.tap("add turn", move=table.questions[0].move, player=1, points=300)
    assert (scores(table.game), at_stake(table), table.asked) == ([800, 500, 500], ("Cy", 1000), [])


def test_dice_are_shown_at_once_and_a_farkle_only_when_it_will_stand(table):
    throw_and_clear(table, "152366")
    table.throw("2346", then=0)
    assert (sorted(table.referee.outlook.landed[1]), at_stake(table)) == (
        [2, 3, 4, 6],
        ("Ann", 150),
    )
    table.wait(1)
    table.put("5", then=3)
    assert (at_stake(table), table.said, table.referee.outlook.landed) == (("Ann", 150), [], None)


def test_a_table_whose_answers_mend_scores_is_asked_more_readily():
    slight = {1: {"faces": odds(2, 0.86, other=5), "doubt": "unclear"}}
    asked = []
    for mends in (False, True):
        table = WatchedTable(played("meld: 0", "farkle"))
        for doubts in (TWO_OR_FIVE, TWO_OR_FIVE, slight):
            if table.questions:
                table.answer("150" if mends else "100")
            table.throw("123446", doubts=doubts)
            table.tap("bank")
            table.clear()
        asked.append(len(table.questions))
    assert asked == [0, 1]
