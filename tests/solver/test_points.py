import statistics
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.rules.rule_sets import FARKLE, GREED, RULE_SETS
from scorekeeper.rules.scoring import legal_keeps
from solver.coach import Advice, advise, best_plays
from solver.forecast import none_solved
from solver.points import MeanPoints, bank_from, for_points, mean_points, springboard_from
from solver.prospects import Prospects
from solver.throws import Hand, farkle_chance
from tests.scorekeeper.games import played, tap

BOTH_ON = "score 500; score 500;"


@pytest.mark.slow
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
    assert round(mean_points(RULE_SETS[key], least_bank).opening()[0], 5) == mean


@pytest.mark.slow
def test_zilch_in_the_long_run_with_its_penalty():
    """Relative value iteration over the count of farkles in a row gives Matt Busche's figure."""
    zilch, after_one, after_two = RULE_SETS["zilch"], 0.0, 0.0
    for _ in range(8):
        costs = after_one, after_two, 500
        fresh, once, twice = (
            MeanPoints(zilch, 300, None, cost, cost).opening()[0] for cost in costs
        )
        after_one, after_two = fresh - once, fresh - twice
    assert round(fresh, 3) == 620.855


@pytest.mark.parametrize(
    ("rules", "stakes"),
    [(FARKLE, [300, 250, 400, 950, 2800, None]), (GREED, [250, 250, 400, 1000, 2900, 10450])],
)
def test_where_best_play_banks(rules, stakes):
    assert [bank_from(rules, Hand(dice)) for dice in range(1, 7)] == stakes


def test_where_a_springboard_beats_a_fresh_turn():
    fresh = mean_points(GREED).opening()[0]
    offers = [springboard_from(GREED, Hand(dice), fresh) for dice in range(1, 6)]
    assert offers == [1000, 700, 500, 400, 250]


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
def test_the_best_play_for_points(rules, moves, headline):
    assert Advice(best_plays(played(moves, rules), for_points)[0], "", "").headline == headline


def test_the_coach_says_what_it_plays_for_and_by_how_much():
    reason = advise(played("score 500; roll 666234", players="Ann"), none_solved).reason
    margin = 600 - mean_points(GREED).throw(Hand(3), 600)[0]
    assert reason == f"Best for this turn's points: {margin:.0f} more than rolling, on average."


def test_four_twos_raise_the_chance_of_a_farkle():
    """Of the throws of five dice, 26 have four 2s or five."""
    rules = replace(GREED, four_twos_farkle=True)
    assert farkle_chance(rules, Hand(5)) * 6**5 == pytest.approx(600 + 26)


@pytest.mark.parametrize(
    ("players", "moves"),
    [("Ann, Bob", "farkle; score 2950; farkle;"), ("Ann", "score 2950;")],
)
def test_the_coach_banks_when_that_wins(players, moves):
    game = played(f"target: 3000; ending: equal turns; {moves} roll 123466", "basic", players)
    advice = advise(game, none_solved)
    assert (advice.headline, advice.reason) == ("Keep the 1 and bank.", "That wins the game.")


def test_the_coach_says_what_it_leaves_out():
    near = played("finish: exactly; score 9000; roll 123466", "basic", "Ann")
    assert "leaves out how easy the rest will be to hit" in advise(near, none_solved).reason


def coached_throw(game, faces):
    """The game after this throw, with the keep and any bank that the coach advises."""
    player, game = game.turn.player, tap(game, "throw", faces=faces)
    if game.turn.player != player:
        return game
    best = best_plays(game, for_points)[0]
    game = tap(game, "keep", move=game.turn.throws[-1].move.id, faces=best.keep.faces)
    return tap(game, "bank") if best.play == "bank" else game


def coached_turns(start, count):
    """What each of so many turns comes to. Throws that offer the same choice are played once."""
    player, chance, known = start.turn.player, Random(1), {}
    for _ in range(count):
        game = start
        while (turn := game.turn).player == player and not game.standing.winner:
            faces = tuple(chance.choices(range(1, 7), k=turn.dice_counts[0]))
            choice = turn.points, len(faces), turn.held, legal_keeps(turn.rules, faces, turn.held)
            if choice not in known:
                known[choice] = coached_throw(game, faces)
            game = known[choice]
        yield game.standing.totals[player] - start.standing.totals[player]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "rule", "moves"),
    [
        ("tavern", "add to triples: yes", "score 500; farkle"),
        ("basic", "four alike: T+4000; five alike: T+5000", "score 50; farkle"),
        ("basic", "first throw farkle: 5000", "score 5000; farkle"),
        ("basic", "finish: exactly", "score 9600; farkle"),
        ("basic", "after a set: must roll", "score 50; farkle"),
        ("basic", "full house: T+2000", "score 50; farkle"),
        ("greed", "springboard farkle: 500", "score 900; score 600 leaving 3; springboard"),
    ],
)
def test_the_odds_of_each_house_rule_agree_with_play_by_the_coach(rules, rule, moves):
    def promised(game):
        return Prospects(game.standing, game.turn, for_points).now()[0]

    game = played(f"{rule}; {moves}", rules)
    turns = list(coached_turns(game, 2500))
    error = statistics.stdev(turns) / len(turns) ** 0.5
    assert abs(statistics.fmean(turns) - promised(game)) < 3 * error
    assert abs(promised(played(moves, rules)) - promised(game)) > 6 * error
