import pytest

from scorekeeper import Refused, read_sheet, write_sheet
from tests.scorekeeper.games import played, scores, tap, typed

ANN, BOB, CY = 1, 2, 3


@pytest.fixture
def game():
    return played("score 500; score 500; score 500; roll 111234", players="Ann, Bob, Cy")


def endings(game):
    return [(turn.player, turn.ending) for turn in game.turns[3:]]


def test_agreeing_with_the_scorepad_changes_nothing(game):
    assert tap(game, "resume", player=ANN, points=1000).moves == game.moves


@pytest.mark.parametrize("throw", ["5", "526", "523466"])
def test_any_number_of_dice_may_follow_a_stake(game, throw):
    game = tap(typed(tap(game, "resume", player=ANN, points=1200), throw), "bank")
    assert scores(game) == scores(read_sheet(write_sheet(game))) == [1750, 500, 500]


def test_the_turns_that_were_passed_over_are_left_unfinished(game):
    game = tap(game, "resume", player=CY, points=300)
    assert endings(game) == [(ANN, "unfinished"), (BOB, "unfinished"), (CY, None)]
    assert read_sheet(write_sheet(game)).turn.points == 300


def test_a_whole_round_may_have_gone_by(game):
    game = tap(game, "resume a round later", player=ANN, points=0)
    assert [player for player, _ in endings(game)] == [ANN, BOB, CY, ANN]
    assert not game.turn.begun


def test_a_banked_stake_is_a_springboard_for_whatever_dice_are_thrown(game):
    game = typed(tap(tap(game, "resume", player=ANN, points=1200), "bank"), "52")
    assert game.turn.points == read_sheet(write_sheet(game)).turn.points == 1250


def test_a_stake_that_no_dice_could_make_is_refused(game):
    with pytest.raises(Refused, match="multiple of 50"):
        tap(game, "resume", player=BOB, points=125)
