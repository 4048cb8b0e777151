import math
from random import Random

import pytest

from scorekeeper.analysis import coach
from scorekeeper.analysis.review import review
from scorekeeper.game.moves import Bank, Throw
from tests.scorekeeper.games import played, tap

PLAYERS = "Timid, Bold, Optimal"


def simulated(seed):
    chance, game = Random(seed), played("", "farkle", PLAYERS)
    while not game.standing.winner:
        turn, banks = game.turn, False
        if advice := coach.advise(game):
            if turn.player > 1:
                game = tap(game, "keep", move=turn.throws[-1].move.id, faces=advice.best.keep.faces)
            advised = advice.best.play == "bank"
            wishes = True, advised and game.turn.points >= 1200, advised
            banks = wishes[turn.player - 1] and not (game.turn.why_not_bank or game.turn.short_by)
        faces = tuple(chance.choices(range(1, 7), k=game.turn.dice_counts[0]))
        game = game.play(Bank() if banks else Throw(faces))
    return review(game)


@pytest.fixture(scope="module")
def games():
    return [simulated(seed) for seed in range(40)]


@pytest.mark.parametrize(("player", "nerve"), [(1, "careful"), (2, "bold"), (3, "sharp")])
def test_simulated_players_get_the_matching_portraits(games, player, nerve):
    told = [game[player].nerve for game in games if game[player].portrait]
    assert len(told) >= 36
    assert set(told) == {nerve}


def test_going_with_the_odds_costs_nothing(games):
    assert all(game[3].cost == 0 < game[1].cost for game in games)


def test_mean_luck_is_zero_within_its_error(games):
    reviews = [each for game in games for each in game.values()]
    error = math.hypot(*(each.luck_error for each in reviews))
    assert abs(sum(each.fortune for each in reviews)) < 2.5 * error


def test_typed_totals_say_nothing_of_a_player():
    ann = review(played("score 600; farkle;" * 12))[1]
    assert (ann.luck, ann.nerve, ann.portrait) == (None, None, None)


def test_points_lost_to_greed_are_those_that_could_have_been_banked():
    reviews = review(played("roll 111234; roll 234; roll 123466; roll 23466"))
    assert [each.lost_to_greed for each in reviews.values()] == [1000, 0]


@pytest.mark.parametrize(("pressed", "thrown"), [("roll 111234;", "roll 234"), ("", "roll 223346")])
def test_a_farkle_by_the_button_is_as_unlucky_as_one_with_its_dice(pressed, thrown):
    one, other = (
        review(played(f"{pressed} {last};" * 10, players="Ann"))[1] for last in ("farkle", thrown)
    )
    assert one.luck == pytest.approx(other.luck)
    assert one.luck < -2000
