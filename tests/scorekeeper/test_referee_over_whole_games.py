import pytest

from tests.scorekeeper.games import story
from tests.scorekeeper.simulated_family import SLIPS, Family


def play(family):
    while not family.true.standing.winner:
        family.play_turn()
        # The last bank may show only with the next throw.
        seen, true = story(family.table.game), story(family.true)
        assert seen[:-1] == true[:-1]
        assert seen[-1][:-1] == true[-1][:-1]
    assert family.table.game.result == family.true.result
    return family


@pytest.mark.parametrize("rules", ["greed", "farkle"])
def test_the_referee_keeps_the_true_score_and_seldom_asks(rules):
    families = [play(Family(seed, rules)) for seed in range(30)]
    assert sum(len(family.true.turns) for family in families) > 2000
    assert sum(each.questions for each in families) <= 0.02 * sum(each.throws for each in families)


@pytest.mark.parametrize(
    ("rules", "slip"),
    [("greed", slip) for slip in SLIPS] + [("farkle", slip) for slip in SLIPS[1:]],
)
def test_one_tap_mends_each_slip(rules, slip):
    assert sum(play(Family(seed, rules, slip)).slips for seed in range(6)) > 10
