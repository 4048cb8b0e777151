import re

import pytest

from solver.chances import win_chances
from solver.coach import advise
from solver.forecast import none_solved
from tests.scorekeeper.games import played, tap


@pytest.mark.parametrize(
    ("moves", "headline", "reason"),
    [
        ("score 3000; score 3000; roll 444236", "4 4 4 and bank", "That is too much to risk"),
        ("score 500; score 7000; roll 444236", "4 4 4 and roll 3", "You are far behind, so roll."),
        ("score 8000; score 500; roll 333246", "3 3 3 and bank", "You are ahead, so bank."),
        ("score 9000; score 9800; roll 666234", "and roll 3", "This may be your last turn"),
        ("rounds: 2; score 500; score 3000; roll 111234", "and roll 3", "Banking now cannot win"),
        ("roll 444236", "and roll 3", "You need more to get on the board, so roll."),
        ("score 9900; farkle; roll 123466", "the 1 and bank", "That wins the game"),
        ("score 500; score 900 leaving 4", "Take the springboard", "worth its risk, so take it."),
        ("finish: exactly; score 9950; farkle; roll 152366", "the 5 and bank", "That wins"),
        ("third farkle: 2000; least bank: 900; score 5000; score 5000;" + "farkle;" * 4
         + "roll 222553", "and stop", "A farkle would cost too much, so stop."),
    ],
)  # fmt: skip
def test_the_coach_plays_for_the_win_and_says_why(moves, headline, reason):
    advice = advise(played(moves), none_solved)
    assert headline in advice.headline
    assert reason in advice.plain_reason
    assert not re.search(r"\d", advice.plain_reason)


def test_the_reason_gives_both_chances_and_says_when_they_are_estimates():
    behind = advise(played("score 500; score 3500; roll 444236"), none_solved)
    assert re.fullmatch(
        r".*roll: an estimated \S+% to win, against \S+% by banking\.", behind.reason
    )
    last = advise(played("score 9000; score 10000; roll 111552", "boxed"), none_solved)
    assert re.fullmatch(r".*roll: \d+% to win, against 0% by banking\.", last.reason)


def test_someone_who_is_nearer_to_an_exact_finish_than_the_least_bank_can_still_win():
    game = played("finish: exactly; least bank: 300; score 9900; score 5000; roll 123466")
    assert advise(game, none_solved).reason == "That wins the game."
    assert win_chances(tap(game, "farkle"), none_solved).of[1] > 0.95


def test_someone_with_no_rival_is_coached_for_points():
    advice = advise(played("score 500; roll 666234", players="Ann"), none_solved)
    assert advice.reason.startswith("Best for this turn's points")
