"""Arms, seats, and the banks that they show."""

import pytest

from tests.scorekeeper.games import played, scores
from tests.scorekeeper.referee.watched_table import UNDER_A_HAND, WatchedTable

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


def test_the_arm_that_gathered_the_dice_has_a_say_in_who_threw_them():
    def chance_of_ann(gatherer):
        table = seated(ANN, BOB, CY)
        left = three_ones(table, ANN)
        table.seat = gatherer
        table.take(left, then=0.5)
        table.reach()
        table.seat = BOB  # he may only have pointed, as Ann threw from the edge of the picture
        table.throw("523")
        return sum(each.weight for each in table.referee.beam if each.game.turn.player == 1)

    assert chance_of_ann(ANN) > 5 * chance_of_ann(BOB)


def test_a_farkle_by_dice_that_may_only_have_been_passed_on_is_asked_about():
    table = seated(ANN, BOB, CY)
    table.take(three_ones(table, ANN))
    table.throw("234", kinds=(0.4, 0.001, 0.6), came=UNDER_A_HAND)
    turn(table, BOB, "523466")
    assert (table.asked, table.answers) == (["What did Ann score?"], ["Farkle", "1,000"])


@pytest.mark.parametrize(("thrower", "over"), [(BOB, True), (ANN, False)])
def test_the_arm_tells_dice_that_are_played_with_after_a_win_from_throwing_on(thrower, over):
    table = seated(ANN, BOB, CY, moves="target: 1500; ending: at once; score 500; farkle; farkle")
    table.take(three_ones(table, ANN))
    table.seat = thrower
    table.throw("134", after=0.5, then=4)
    assert table.game.standing.over == over


def test_six_dice_that_a_farkler_lets_fall_for_the_next_player_are_no_throw():
    table = seated(ANN, BOB, CY)
    turn(table, ANN, "223466")
    table.clear()
    table.throw("123346", came=UNDER_A_HAND, kinds=(0.4, 0.1, 0.5))
    turn(table, BOB, "523466")
    table.wait(10)
    assert (scores(table.game), table.asked) == ([500, 500, 500], [])
