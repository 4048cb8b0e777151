from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from scorekeeper import Refused, read_sheet, write_sheet
from scorekeeper.analysis.records import contenders
from scorekeeper.analysis.summary import summarise
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Strength
from scorekeeper.game.setup import rematch
from solver.chances import win_chances
from solver.computer import step
from solver.forecast import none_solved
from tests.scorekeeper.games import played, story, tap
from tests.solver.playing import to_the_end

EASY, MEDIUM, HARD = Strength
ROBOTS = "computer plays Ann: hard; computer plays Bob: Easy; computer plays Cy: medium"


@pytest.mark.slow
@pytest.mark.parametrize(
    "house",
    [
        "ending: until unbeaten; springboard farkle: 200; below zero: yes; six ones: wins",
        "finish: exactly; tie: play off; ending: last round; teams: Ann + Cy",
        "rounds: 3; first throw farkle: 100; springboard from: last throw; hot dice: must roll",
    ],
)
def test_computers_play_legal_games_that_export_and_whose_chances_add_up(house):
    start = played(f"target: 1500; {house}; {ROBOTS}", players="Ann, Bob, Cy")
    game = to_the_end(start, (HARD, EASY, MEDIUM), 1, none_solved)
    again = read_sheet(write_sheet(game))
    assert (game.flaws, again.setup, story(again)) == (0, game.setup, story(game))
    for place in Random(1).sample(range(len(game.moves)), 4):
        so_far = Game.of(game.start, game.moves[:place])
        chances = win_chances(so_far, none_solved).of
        by_side = {game.setup.side(player): its for player, its in chances.items()}
        assert (sum(by_side.values()), min(chances.values()) >= 0) == (pytest.approx(1), True)


@pytest.mark.slow
def test_its_dice_are_fair_and_blind_to_the_score():
    level, behind = played(rules="basic"), played("adjust Bob +9000", "basic")
    throws = [step(level, EASY, str(e), none_solved).moves[-1].action.faces for e in range(600)]
    counts = Counter(face for faces in throws for face in faces)
    assert sum((count - 600) ** 2 / 600 for count in counts.values()) < 20.5  # chi-squared, 0.1%
    assert step(behind, HARD, "7", none_solved).moves[-1].action.faces == throws[7]


@pytest.mark.parametrize("strength", Strength)
def test_no_strength_banks_a_loss_in_the_last_round(strength):
    game = played("score 9000; score 10000; roll 666234", "boxed")
    assert len(step(game, strength, "", none_solved).turns[-1].throws) == 2


def test_a_computer_joins_late_stays_for_a_rematch_and_is_in_no_tally():
    game = tap(played("score 500; score 500"), "join", name="Robot", computer=HARD)
    game = read_sheet(write_sheet(game) + "turn Robot\nscore 10000")
    assert rematch(game.setup, {1, 2, 3}).computers == ((2, HARD),)
    summary = summarise(game, {})
    assert list(contenders(summary, {})) == ["Ann", "Bob"]
    assert contenders(replace(summary, results=summary.results[1:]), {}) == {}


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("computer plays Bob: well", "line 3: A computer plays easy, medium or hard"),
        ("computer plays Zed: easy", "line 3: Nobody in this game is called 'Zed'"),
        ("computer plays Bob easy", "line 3: A colon is missing"),
        ("score 500; plays hard", "line 4: 'plays' must come straight after a newcomer's 'join'"),
    ],
)
def test_a_slip_in_a_computers_line_is_named(lines, why):
    with pytest.raises(Refused, match=why):
        played(lines)
