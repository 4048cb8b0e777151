import pytest

from scorekeeper.analysis import coach, odds
from scorekeeper.rules.rule_sets import FARKLE, GREED, RULE_SETS
from tests.scorekeeper.games import played

BOTH_ON = "score 500; score 500;"


@pytest.mark.parametrize(
    ("key", "least_bank", "mean"),
    [
        ("greed", 0, 462.43582),
        ("farkle", 0, 542.51695),
        ("boxed", 0, 542.06324),
        ("basic", 0, 446.57144),
        ("tavern", 0, 564.43762),
        ("zilch", 300, 623.01749),
        ("dice-10000", 0, 551.55400),
        ("greed", 500, 425.16069),
        ("farkle", 450, 520.74790),
    ],
)
def test_the_mean_turn_under_best_play(key, least_bank, mean):
    assert round(odds.expected(RULE_SETS[key], least_bank).throw(6, 0), 5) == mean


def test_zilch_in_the_long_run_with_its_penalty():
    """Relative value iteration over the count of farkles in a row gives Matt Busche's figure."""
    zilch, after_one, after_two = RULE_SETS["zilch"], 0.0, 0.0
    for _ in range(8):
        costs = after_one, after_two, 500
        fresh, once, twice = (odds.Expected(zilch, 300, cost).throw(6, 0) for cost in costs)
        after_one, after_two = fresh - once, fresh - twice
    assert round(fresh, 3) == 620.855


@pytest.mark.parametrize(
    ("rules", "stakes"),
    [(FARKLE, [300, 250, 400, 950, 2800, None]), (GREED, [250, 250, 400, 1000, 2900, 10450])],
)
def test_where_best_play_banks(rules, stakes):
    assert [odds.expected(rules, 0).bank_from(dice) for dice in range(1, 7)] == stakes


def test_where_a_springboard_beats_a_fresh_turn():
    solved = odds.expected(GREED, 0)
    assert [solved.springboard_from(dice) for dice in range(1, 6)] == [1000, 700, 500, 400, 250]


@pytest.mark.parametrize(
    ("rules", "moves", "headline"),
    [
        ("greed", BOTH_ON + "roll 152366", "Keep the 1 and roll 5 dice."),
        ("greed", BOTH_ON + "roll 444236", "Keep the 4 4 4 and bank."),
        pytest.param(
            "greed", "roll 444236", "Keep the 4 4 4 and roll 3 dice.", id="short of the meld"
        ),
        ("greed", BOTH_ON + "roll 555236; bank", "Take the springboard."),
        ("greed", BOTH_ON + "roll 444236; bank", "Start afresh."),
        pytest.param("greed", "score 9900; farkle; roll 123466", "Keep the 1 and bank.", id="wins"),
        ("farkle", "roll 123456", "Keep the 1 2 3 4 5 6 and roll 6 dice."),
        ("farkle", "score 9000; score 9950; score 1000; roll 123466", "Keep the 1 and bank."),
    ],
)
def test_the_coachs_advice(rules, moves, headline):
    assert coach.advise(played(moves, rules)).headline == headline


def test_the_coach_says_what_it_plays_for_and_by_how_much():
    reason = coach.advise(played(BOTH_ON + "roll 666234")).reason
    margin = 600 - odds.expected(GREED, 0).throw(3, 600)
    assert reason == f"Best for this turn's points: {margin:.0f} more than rolling, on average."


def test_in_the_last_round_a_losing_score_is_never_banked():
    advice = coach.advise(played("score 500; score 7000; score 9500; roll 666662", "farkle"))
    assert (advice.play, advice.dice) == ("roll", 1)
    assert advice.worth == pytest.approx(1 / 3 * odds.reaching(FARKLE).throw(6, 0))
    assert "chance of passing the leader" in advice.reason
