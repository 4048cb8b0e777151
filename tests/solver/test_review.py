from random import Random

import numpy as np
import pytest

from scorekeeper.game.moves import Strength
from solver.chances import TurnChances
from solver.forecast import none_solved
from solver.review.awards import awards
from solver.review.form import Forms
from solver.review.turning_points import swings, turning_points
from solver.review.weighing import weigh
from tests.scorekeeper.games import played
from tests.solver.playing import solved, to_the_end
from tests.support.robots import whole_game
from tests.support.scripted import at_points, played_by, with_dice
from web.views.turning_points import in_words

SMALL = "target: 2000; meld: 0;"
BY_POINTS = [at_points(300), at_points(600), at_points(1200)]
BY_DICE = [with_dice(4), with_dice(2), with_dice(1)]


def told(game):
    turns = list(swings(game, solved))
    return [in_words(game, turns[place]) for place in turning_points(turns)]


def levels(game):
    return [Forms.of(game, each.id).whole.daring.level for each in game.setup.players]


@pytest.mark.slow
def test_the_chances_agree_with_seeded_play_since_luck_averages_nothing():
    games = [to_the_end(played(SMALL), (Strength.HARD, Strength.EASY), e) for e in range(20)]
    lucks = [
        luck[0]
        for game in games
        for turn, before in zip(game.turns, game.standings_before, strict=True)
        for luck in weigh(turn, TurnChances(before, turn, solved)).luck
    ]
    assert abs(sum(lucks)) < 2.5 * np.linalg.norm(lucks)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "players", "typed"),
    [("greed", BY_POINTS, False), ("farkle", BY_DICE, False), ("greed", BY_POINTS, True)],
)
def test_careful_middling_and_reckless_come_out_in_order_nine_times_in_ten(rules, players, typed):
    start = played(rules=rules, players="Ann, Bob, Cy")
    found = [levels(played_by(start, players, Random(seed), typed)) for seed in range(40)]
    assert sum(each == sorted(each) for each in found) >= 36


def test_a_child_who_farkles_a_hopeless_game_away_is_the_most_daring():
    rounds = "roll 555234; bank; roll 111234; roll 523; roll 23;" * 15
    ann, bob = levels(played(rounds, "basic"))
    assert bob > ann + 0.8


def test_a_rash_throw_is_a_turning_point():
    said = told(played(SMALL + "score 500; score 500; roll 111123; roll 15; roll 111234; bank"))
    assert said[0].startswith("Ann banked 500, and went from 5")
    assert said[-1].startswith("Ann rolled on with 1,100 and two dice. Banking was ")


@pytest.mark.parametrize("then", ["end", "adjust Ann +1500", "adjust Ann +500; farkle"])
def test_a_turn_is_not_blamed_for_what_was_done_after_it(then):
    turns = SMALL + "score 500; score 300;"
    assert told(played(turns + then))[:2] == told(played(turns))


@pytest.mark.parametrize(("pressed", "thrown"), [("roll 111234;", "roll 234"), ("", "roll 223346")])
def test_a_farkle_by_the_button_is_as_unlucky_as_one_with_its_dice(pressed, thrown):
    start = f"{SMALL} roll 123466; bank; farkle; {pressed}"
    one, other = (Forms.of(played(start + each), 1).whole for each in ("farkle", thrown))
    assert (one.throws, one.luck) == (other.throws, pytest.approx(other.luck))


def test_the_farkles_of_someone_who_types_totals_are_not_bad_luck():
    game = played("score 500; farkle; farkle; farkle;" * 6)
    assert Forms.of(game, 1).whole.throws == 0
    assert len(list(swings(game, none_solved))) == 24


def test_awards_are_true():
    game = played("score 3000; roll 111234; roll 523; bank; farkle; farkle; end")
    assert [(each.player, each.title, each.reason) for each in awards(game)] == [
        (1, "Best turn", "Banked 3,000 in one turn"),
        (2, "Boldest throw", "Risked 1,000 on 3 dice, and scored"),
        (2, "Biggest comeback", "Was 3,000 behind, and cut the gap to 1,950"),
        (1, "Quickest start", "Was the first to score, with 3,000"),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_everyone_who_lost_has_an_award(seed):
    game = whole_game(seed)
    assert {each.player for each in awards(game)} | {game.standing.winner} == {1, 2, 3, 4}
