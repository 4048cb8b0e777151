import numpy as np
import pytest

from solver.chances import win_chances
from solver.forecast import none_solved
from tests.scorekeeper.games import played
from tests.solver.playing import solved


def estimated(*sheet, **more):
    return list(win_chances(played(*sheet, **more), none_solved).of.values())


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["greed", "farkle"])
def test_the_estimate_is_near_the_exact_chance(rules):
    errors = []
    for own, other in (0, 0), (500, 1500), (1500, 500), (1000, 1000), (1700, 1800):
        game = played(f"target: 2000; score {own}; score {other}", rules)
        exact, estimate = (win_chances(game, each) for each in (solved, none_solved))
        assert (exact.exact, estimate.exact) == (True, False)
        errors.append(abs(exact.of[1] - estimate.of[1]))
    assert (np.mean(errors) < 0.025, max(errors) < 0.07) == (True, True)  # the end is hardest


def test_an_earlier_seat_and_a_higher_total_are_better_and_a_team_has_one_chance():
    level = estimated(players="A, B, C, D")
    assert level == sorted(level, reverse=True)
    assert estimated("adjust D +1000", players="A, B, C, D")[3] > level[0]
    a, c, b = estimated("teams: A + C", players="A, B, C")
    assert (a == c, a > 0.9, a + b) == (True, True, pytest.approx(1))


def test_whoever_has_had_their_last_turn_or_has_left_has_no_chance():
    game = played("score 500; score 10000; farkle; leave A", "boxed", "A, B, C, D, E")
    chances = win_chances(game, none_solved).of
    assert (1 in chances, chances[3], chances[2] > 0.99) == (False, pytest.approx(0), True)
