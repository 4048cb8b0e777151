"""What the table is told when one habit causes most of its questions."""

from tests.scorekeeper.games import played
from tests.scorekeeper.referee.test_facts import TWO_OR_FIVE
from tests.scorekeeper.referee.watched_table import KNOCKED, WatchedTable
from web.views.news import notices


def knock_the_kept_die(table):
    one, *others = table.throw("123466")
    table.take(others, then=3)
    x, y = table.rests[one].place
    table.change([one], seen=table.time - 0.3, ending="knocked")
    near = [table.rest(5, (x + 2, y), KNOCKED), table.rest(3, (x - 2, y), KNOCKED)]
    table.land(*near, *(table.rest(face, (x + 9, 2 * i)) for i, face in enumerate("2466")))
    table.wait(10)


def misread_a_die(table):
    table.throw("123446", doubts=TWO_OR_FIVE)


def told_after_each(turns):
    table = WatchedTable(played("meld: 0", "farkle"))
    for turn in turns:
        turn(table)
        if table.game.turn.throws:
            table.tap("bank")
        assert table.questions
        table.answer("150")
        yield [banner.text for banner in notices(table.game, table.referee.outlook)]
        table.clear()
        table.wait(30)


def test_a_habit_that_has_caused_three_questions_is_mentioned_once():
    hint = "Slide kept dice to one side, and I will ask less."
    assert list(told_after_each([knock_the_kept_die] * 5)) == [[], [], [hint], [], []]


def test_a_habit_that_causes_only_half_of_them_is_not_mentioned():
    assert not any(told_after_each([misread_a_die, knock_the_kept_die] * 3))
