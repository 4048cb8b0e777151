import math
import statistics

import pytest

from scorekeeper.analysis.summary import lost_to_greed
from scorekeeper.game.moves import Strength
from solver.forecast import none_solved
from solver.review import Form, account, turning_points
from solver.weighing import weigh
from tests.scorekeeper.games import played
from tests.solver.playing import solved, to_the_end
from web.views.turning_points import in_words

SMALL = "target: 2000; meld: 0;"


@pytest.fixture(scope="module")
def games():
    """Ann plays to win, and Bob banks whenever he can."""
    ended = (to_the_end(played(SMALL), (Strength.HARD, Strength.EASY), e) for e in range(20))
    return [(game, list(weigh(game, solved))) for game in ended]


def form(games, player):
    return Form.of(each for _, turns in games for each in turns if each.turn.player == player)


@pytest.mark.slow
def test_luck_and_nerve_add_up_to_the_result_with_nothing_left_over(games):
    for game, turns in games:
        ann = account(game, turns, 1)
        assert ann.luck == pytest.approx(sum(each.luck[1] for each in turns), abs=1e-3)
        assert ann.nerve == pytest.approx(0, abs=1e-6)
        assert ann.start + ann.luck + ann.slips == pytest.approx(int(game.standing.winner == 1))
        assert account(game, turns, 2).nerve == pytest.approx(-ann.slips)


@pytest.mark.slow
def test_the_chances_agree_with_seeded_play_since_luck_averages_nothing(games):
    both = form(games, 1) + form(games, 2)
    assert abs(both.luck) < 2.5 * both.luck_error
    lucks = [account(game, turns, 1).luck for game, turns in games]
    assert abs(statistics.fmean(lucks)) < 2.5 * statistics.stdev(lucks) / math.sqrt(len(lucks))


@pytest.mark.slow
def test_players_get_the_matching_portraits(games):
    assert [form(games, player).nerve.style for player in (1, 2)] == ["sharp", "careful"]
    reckless = played("score 500; score 500;" + "roll 111234; roll 234; score 0;" * 9, "basic")
    turns = list(weigh(reckless, none_solved, only={1}))
    assert Form.of(turns).nerve.style == "bold"


def test_typed_totals_say_nothing_of_a_player():
    game = played(SMALL + "score 300; score 0;" * 6 + "score 300")
    turns = list(weigh(game, solved))
    ann = Form.of(each for each in turns if each.turn.player == 1)
    assert (ann.luck, ann.nerve.style, ann.portrait) == (None, None, None)
    assert account(game, turns, 1).luck == 0


def test_a_rash_throw_is_a_turning_point():
    game = played(SMALL + "score 500; score 500; roll 111123; roll 15; roll 111234; bank")
    told = [in_words(game, each) for each in turning_points(game, list(weigh(game, solved)))]
    assert told[0].startswith("Ann banked 500, and went from 5")
    assert told[-1].startswith("Ann rolled on with 1,100 and two dice. Banking was ")


def test_points_lost_to_greed_are_those_that_could_have_been_banked():
    game = played("roll 111234; roll 234; roll 123466; roll 23466")
    assert [lost_to_greed(game, player) for player in (1, 2)] == [1000, 0]


@pytest.mark.parametrize(("pressed", "thrown"), [("roll 111234;", "roll 234"), ("", "roll 223346")])
def test_a_farkle_by_the_button_is_as_unlucky_as_one_with_its_dice(pressed, thrown):
    one, other = (
        next(weigh(played(f"{SMALL} {pressed} {last}"), solved)) for last in ("farkle", thrown)
    )
    assert one.throws == pytest.approx(other.throws)
    assert one.throws[-1] < -0.05
