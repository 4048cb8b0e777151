from contextlib import suppress
from random import Random

import pytest

from scorekeeper.edits import pen
from scorekeeper.errors import Refused
from scorekeeper.game.moves import Strength
from solver.chances import win_chances
from solver.coach import advise
from solver.computer import step
from solver.forecast import none_solved
from solver.review.turning_points import swings
from tests.scorekeeper.edits.test_promises import CHANGES, random_game, random_tap
from web.settings import Settings
from web.views.afterwards import review_view


@pytest.mark.slow
@pytest.mark.parametrize(
    "house",
    [
        ("greed", "target: 2000; ending: last round; tie: play off; teams: Ann + Cy"),
        ("tavern", "target: 2000; finish: exactly; third farkle: 300; below zero: yes"),
    ],
)
def test_however_a_game_is_mangled_it_has_chances_advice_and_a_review(house):
    for chance in map(Random, range(3)):
        game = random_game(house, chance, taps=12)
        for do in chance.sample(CHANGES, 10):
            with suppress(Refused):
                game = pen.apply(game, random_tap(game, chance, do))
            if chances := win_chances(game, none_solved):
                by_side = {game.setup.side(player): its for player, its in chances.of.items()}
                assert sum(by_side.values()) == pytest.approx(1)
            if not game.standing.over:
                advice, after = (
                    advise(game, none_solved),
                    step(game, Strength.HARD, "", none_solved),
                )
                assert (
                    not (advice and advice.best.keep)
                    or advice.best.keep in game.turn.throws[-1].legal
                )
                assert (after.moves != game.moves, after.flaws <= game.flaws) == (True, True)
        review = review_view(game, list(swings(game, none_solved)), Settings())
        assert all(player.sentence.startswith(player.name) for player in review.players)
