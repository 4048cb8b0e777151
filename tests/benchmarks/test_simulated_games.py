import pytest

from benchmarks.simulated_games import true_sheet
from scorekeeper import read_sheet
from scorekeeper.rules.rule_sets import GREED
from training.films.script import read_script


@pytest.mark.parametrize("seed", range(12))
def test_the_table_acts_out_the_game_that_the_sheet_records(seed):
    sheet = true_sheet(seed, throws=30)
    game, (names, script) = read_sheet(sheet.encode()), read_script(sheet)
    assert [(names[each.player], each.faces, each.kept) for each in script] == [
        (game.setup.name(turn.player), list(each.throw.faces), list(each.keep.faces))
        for turn in game.turns
        for each in turn.throws
    ]
    assert len(script) >= 30
    assert len(game.turns[-1].throws) == 1


def test_a_game_is_long_enough_even_where_the_usual_target_would_end_it():
    assert true_sheet(0, throws=400, players=2).count("roll ") >= 400


def test_springboards_are_taken_and_declined_but_six_dice_always_take_one():
    games = (read_sheet(true_sheet(seed, 100, GREED).encode()) for seed in range(20))
    offered = [turn for game in games for turn in game.turns if turn.offer]
    assert {bool(turn.sprung) for turn in offered if turn.offer.dice < 6} == {True, False}
    assert {bool(turn.sprung) for turn in offered if turn.offer.dice == 6} == {True}


def test_a_line_that_cannot_be_acted_out_is_refused():
    with pytest.raises(ValueError, match="score 650"):
        read_script("rules: farkle\nplayers: Ann, Bob\nscore 650\n")
