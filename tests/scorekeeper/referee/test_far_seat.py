"""Gran plays over a video call, between Ann and Bob."""

import pytest

from scorekeeper.errors import Refused
from tests.scorekeeper.games import played
from tests.scorekeeper.referee.watched_table import WatchedTable


@pytest.fixture
def table():
    table = WatchedTable(played(rules="farkle", players="Ann, Gran, Bob"))
    table.referee.seat_far(frozenset({2}))
    return table


def throws(table):
    return [(turn.player, len(turn.throws), turn.recorded) for turn in table.game.turns]


@pytest.mark.parametrize("pressed", [True, False])
def test_no_throw_on_the_felt_is_hers_and_the_camera_goes_on_after_her(table, pressed):
    table.throw("555234")
    if pressed:
        table.tap("bank")
    for faces in ("111236", "223346"):
        table.clear()
        table.throw(faces)
    assert (throws(table), table.game.turn.player, table.asked) == ([(1, 1, 500)], 2, [])
    with pytest.raises(Refused, match="Gran is far away"):
        table.referee.read_now()
    table.tap("throw", faces=(6, 6, 6, 2, 3, 4))
    table.tap("bank")
    table.clear()
    table.throw("152366")
    assert (throws(table), table.asked) == ([(1, 1, 500), (2, 1, 600), (3, 1, 0)], [])


def test_a_farkle_that_the_camera_sees_leaves_her_due(table):
    table.throw("223346")
    table.clear()
    table.throw("111236")
    assert (throws(table), table.game.turn.player) == ([(1, 1, 0)], 2)


def test_dice_that_are_not_on_the_scorepad_yet_do_not_pass_for_its_last_throw():
    table = WatchedTable(played("score 10000", "farkle"))
    table.throw("152366")
    table.clear()
    new = table.throw("2346", then=0.5)  # it ends the game, so it is held back
    assert len(table.game.turn.throws) == 1
    assert not set(new) & set(table.referee.lying(as_shown=True)[0])
    table.wait(4)
    assert set(new) <= set(table.referee.lying(as_shown=True)[0])
