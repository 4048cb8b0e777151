"""Arms, seats, and the banks that they show."""

import pytest

from tests.scorekeeper.games import played, scores
from tests.scorekeeper.referee.watched_table import WatchedTable

ANN, BOB, CY = 90, -150, -30


def seated(*seats, moves="score 500; score 500; score 500", rounds=2):
    """Greed for three, after rounds in which each has farkled from their own seat."""
    table = WatchedTable(played(moves, players="Ann, Bob, Cy"))
    for seat in seats * rounds:
        turn(table, seat, "223466")
    return table


def turn(table, seat, faces):
    table.seat = seat
    table.clear()
    return table.throw(faces)


def three_ones(table, seat):
    """Thrown and set aside. Gives the three dice that are left."""
    ids = turn(table, seat, "111234")
    table.set_aside(ids[:3])
    return ids[3:]


def at_stake(table):
    return table.game.result["to_play"], table.game.turn.points


@pytest.mark.parametrize(
    ("thrower", "totals", "next_up"), [(BOB, [1500, 500, 500], "Cy"), (ANN, [500] * 3, "Bob")]
)
def test_the_arm_tells_a_springboard_from_the_same_player_throwing_on(thrower, totals, next_up):
    table = seated(ANN, BOB, CY)
    left = three_ones(table, ANN)
    table.seat = thrower
    table.take(left)
    table.throw("234", then=10)
    assert (scores(table.game), at_stake(table)[0], table.ever_asked) == (totals, next_up, {})


@pytest.mark.parametrize(("thrower", "playing"), [(BOB, "Bob"), (ANN, "Ann")])
def test_the_arm_shows_a_bank_on_hot_dice(thrower, playing):
    table = seated(ANN, BOB, CY)
    turn(table, ANN, "123456")
    turn(table, thrower, "523466")
    assert (at_stake(table), table.ever_asked) == ((playing, 1050), {})


def test_a_stop_short_of_the_meld_is_asked_about_since_a_misread_is_likelier():
    table = seated(ANN, BOB, CY, moves="")
    turn(table, ANN, "123466")
    turn(table, BOB, "523466")
    assert (at_stake(table), table.asked) == (("Bob", 50), ["What did Ann score?"])


def test_a_player_who_is_skipped_is_asked_about_and_then_followed():
    table = seated(ANN, BOB, CY)
    turn(table, BOB, "111234")
    table.wait(8)
    assert (table.asked, sorted(table.answers)) == (["Who threw this?"], ["Ann", "Bob"])
    turn(table, CY, "223466")
    turn(table, ANN, "223466")
    assert (scores(table.game), table.asked) == ([500, 1500, 500], [])


def test_a_parent_may_throw_for_a_child_all_game():
    table = seated(ANN, ANN, CY)
    turn(table, ANN, "223466")
    turn(table, ANN, "111234")
    turn(table, CY, "223466")
    assert (scores(table.game), table.ever_asked) == ([500, 1500, 500], {})


@pytest.mark.slow
def test_when_two_swap_seats_the_dice_decide_and_the_seats_are_learnt_again():
    table = seated(ANN, BOB, CY)
    for seat in (BOB, ANN, CY) * 4:
        turn(table, seat, "223466")
    assert [each.player for each in table.game.turns] == [1, 2, 3] * 7
    left = three_ones(table, BOB)
    table.seat = ANN
    table.take(left)
    table.throw("523")
    assert at_stake(table) == ("Bob", 1050)


@pytest.mark.parametrize("seat", [ANN, None], ids=["all on one side", "out of the picture"])
def test_where_arms_tell_nothing_it_says_so_once_and_asks_about_a_bold_throw(seat):
    table = seated(seat, seat, seat)
    left = three_ones(table, seat)
    assert table.referee.outlook.press_bank
    table.take(left)
    table.throw("555", then=10)
    assert (table.asked, table.answers[:2]) == (["Who threw this?"], ["Ann", "Bob"])
    table.answer("Bob")
    assert (scores(table.game)[0], at_stake(table), table.asked) == (1500, ("Bob", 1500), [])
    for _ in range(3):
        turn(table, seat, "123466")
        assert not table.referee.outlook.press_bank
        table.tap("bank")


def test_where_arms_tell_nothing_a_usual_throw_is_not_asked_about():
    table = seated(ANN, ANN, ANN)
    table.take(turn(table, ANN, "123466")[1:])
    table.throw("52346", then=10)
    assert (at_stake(table), table.ever_asked) == (("Ann", 150), {})


@pytest.mark.parametrize(("gatherer", "banking"), [(BOB, True), (ANN, False)])
def test_a_bank_shows_as_soon_as_the_next_player_has_the_dice(gatherer, banking):
    table = seated(ANN, BOB, CY)
    left = three_ones(table, ANN)
    table.seat = gatherer
    table.take(left, then=2)
    assert scores(table.game)[0] == 500 + 1000 * banking


def test_a_bank_that_proves_wrong_leaves_no_trace():
    table = seated(ANN, BOB, CY)
    left = three_ones(table, ANN)
    table.seat = BOB
    table.take(left, then=2)
    table.seat = ANN
    table.throw("523")
    assert (at_stake(table), scores(table.game)) == (("Ann", 1050), [500] * 3)


@pytest.fixture
def winning():
    table = WatchedTable(played("score 9500; score 500"))
    table.left = table.throw("111234")[3:]
    return table


def test_the_last_bank_is_counted_down_and_ends_the_game(winning):
    counted = []
    for _ in range(8):
        counted.append(winning.referee.outlook.countdown)
        winning.wait(1)
    assert counted == [None, 6, 5, 4, 3, 2, 1, None]
    assert winning.game.result["winner"] == "Ann"


def test_a_throw_during_the_countdown_stops_it(winning):
    winning.take(winning.left)
    winning.throw("234", then=12)
    assert (winning.game.result["winner"], at_stake(winning)) == (None, ("Bob", 0))


@pytest.mark.parametrize("throws", [["234"], ["223466", "15"], ["1", "111234", "52", "123466"]])
def test_a_finished_game_stays_finished(winning, throws):
    winning.wait(12)
    finished = winning.game
    for faces in throws:
        winning.clear()
        winning.throw(faces, then=10)
    assert (winning.game, finished.result["winner"]) == (finished, "Ann")


def test_a_player_who_is_behind_may_think_for_as_long_as_the_dice_lie_there():
    table = WatchedTable(played("score 10000", "farkle"))
    table.throw("555234", then=120)
    assert table.game.result["winner"] is None
    table.clear()
    table.wait(30)
    assert table.game.result["winner"] == "Ann"


def test_after_an_undo_the_last_bank_is_not_counted_down_again(winning):
    before = winning.game
    winning.wait(12)
    winning.referee.take(before)
    winning.wait(30)
    assert winning.game.result["winner"] is None
