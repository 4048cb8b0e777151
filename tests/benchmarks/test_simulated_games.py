import json
import math
from itertools import combinations

import pytest
from click.testing import CliRunner

from benchmarks.simulated_games import NAMES, main, read_override, record, summary, true_sheet
from scorekeeper import read_sheet
from scorekeeper.rules.rule_sets import GREED
from training.films.habits import HABITS
from training.films.scene import CALM, SEATING, random_scene
from training.films.script import read_script
from training.films.truth import Event, TrueThrow, Truth
from training.render.randomness import Chance


def scene(seed, players=4, **overrides):
    return random_scene(Chance(str(seed)), list(NAMES[:players]), overrides)


@pytest.mark.parametrize("throws", [30, None])
@pytest.mark.parametrize("seed", range(8))
def test_the_table_acts_out_the_game_that_the_sheet_records(seed, throws):
    sheet = true_sheet(seed, throws, target=3000)
    game, (names, script) = read_sheet(sheet.encode()), read_script(sheet)
    assert [(names[each.player], each.faces, each.kept) for each in script] == [
        (game.setup.name(turn.player), list(each.throw.faces), list(each.keep.faces))
        for turn in game.turns
        for each in turn.throws
    ]
    if throws:
        assert len(script) >= throws
        assert len(game.turns[-1].throws) == 1
    else:
        assert game.standing.totals[game.standing.winner] >= 3000


def test_two_to_six_play():
    assert {len(read_script(true_sheet(seed, 1))[0]) for seed in range(60)} == {2, 3, 4, 5, 6}


def test_a_game_is_long_enough_even_where_the_usual_target_would_end_it():
    assert true_sheet(0, throws=400, players=2).count("roll ") >= 400


@pytest.mark.slow
def test_springboards_are_taken_and_declined_but_six_dice_always_take_one():
    games = (read_sheet(true_sheet(seed, 100, GREED).encode()) for seed in range(20))
    offered = [turn for game in games for turn in game.turns if turn.offer]
    assert {bool(turn.sprung) for turn in offered if turn.offer.dice < 6} == {True, False}
    assert {bool(turn.sprung) for turn in offered if turn.offer.dice == 6} == {True}


def test_a_line_that_cannot_be_acted_out_is_refused():
    with pytest.raises(ValueError, match="score 650"):
        read_script("rules: farkle\nplayers: Ann, Bob\nscore 650\n")


@pytest.mark.parametrize("seating", SEATING)
@pytest.mark.parametrize("players", range(1, 7))
def test_everyone_has_a_seat_of_their_own(seating, players):
    for seed in range(10):
        seats = [each.bearing for each in scene(seed, players, seating=seating).players]
        assert len(seats) == players
        assert all(abs(math.remainder(a - b, 360)) > 5 for a, b in combinations(seats, 2))


def test_every_habit_turns_up_by_itself():
    players = [player for seed in range(200) for player in scene(seed).players]
    assert {habit for each in players for habit, rate in each.habits.items() if rate} == set(HABITS)


def test_a_calm_table_has_only_the_habit_that_is_forced():
    for player in scene(1, **CALM, cocked=0.5).players:
        assert {habit: rate for habit, rate in player.habits.items() if rate} == {"cocked": 0.5}


def test_an_override_that_means_nothing_is_refused():
    with pytest.raises(TypeError, match="cokced"):
        scene(1, cokced=1)
    with pytest.raises(ValueError, match="some"):
        scene(1, rethrow="some")


def test_overrides_are_typed_as_numbers_or_words(tmp_path):
    assert read_override("cocked=0.5") == ("cocked", 0.5)
    assert read_override("rethrow=all") == ("rethrow", "all")
    assert "NAME=VALUE" in CliRunner().invoke(main, [str(tmp_path), "--set", "cocked"]).output


def test_a_folder_lists_each_film_once_with_its_scores(tmp_path):
    sheet = "rules: greed\nmeld: 0\nplayers: Ann, Bob\nroll 1 2 2 3 4 6\nkeep 1\nbank\n"
    throw = TrueThrow("Ann", "Ann", [1, 2, 2, 3, 4, 6], "edge", 1.0, 1.5, 2.05)
    for name in ("a.mp4", "b.mp4", "a.mp4"):
        record(tmp_path, name, summary(sheet, Truth([throw], [Event(1.2, "late")]), 4.52, 10))
    entry = {
        "rules": "greed", "players": ["Ann", "Bob"], "scores": {"Ann": 100, "Bob": 0},
        "seconds": 4.5, "fps": 10, "scene": "late", "at_rest_by_frame": [21],
    }  # fmt: skip
    assert json.loads((tmp_path / "truth.json").read_text()) == {"a.mp4": entry, "b.mp4": entry}
