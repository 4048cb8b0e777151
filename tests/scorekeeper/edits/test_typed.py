import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper import read_sheet, write_sheet
from scorekeeper.edits.typed import on_offer
from scorekeeper.errors import Refused
from scorekeeper.referee.asking.questions import questions
from scorekeeper.rules.scoring import legal_keeps
from tests.scorekeeper.games import faces, played, scores, tap

ON_BOARD = "score 500; score 500;"


def typed(game, *steps):
    for do, dice in map(str.split, steps):
        does = {"roll": "roll again", "bank": "bank dice", "farkle": "farkle dice"}
        game = tap(game, does[do], faces=faces(dice))
    return game


@pytest.mark.parametrize(
    ("steps", "total"),
    [
        (["roll 111523", "roll 13", "bank 5"], 1200),
        (["roll 1115", "roll 1", "bank 5"], 1200),
        (["roll 111", "roll 155", "bank 1"], 1300),
        (["roll 111", "farkle 234"], 0),
        (["roll 111", "farkle 2"], 0),
        (["farkle 111"], 0),
    ],
)
def test_a_turn_scores_as_it_was_typed_and_asks_nothing(steps, total):
    game = typed(played(), *steps)
    for each in (game, read_sheet(write_sheet(game))):
        assert (scores(each), each.result["to_play"], questions(each)) == ([total, 0], "Bob", [])


@given(st.lists(st.integers(1, 6), min_size=6, max_size=6), st.data())
def test_the_dice_that_do_not_score_make_no_difference(dice, data):
    game = played("meld: 0")
    if keeps := legal_keeps(game.rules, dice):
        keep = data.draw(st.sampled_from(keeps))
        whole = tap(game, "roll again", faces=tuple(dice), kept=keep.faces).turn
        part = tap(game, "roll again", faces=keep.faces).turn
        assert (whole.points, whole.dice_counts) == (part.points, part.dice_counts)
        assert (whole.points, len(whole.dice_counts)) == (keep.points, 1)


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        (["roll 234"], "Nothing in 2 3 4 scores"),
        (["bank 223346"], "Tap Farkle"),
        (["roll 111", "roll 555234"], "only 3 dice"),
    ],
)
def test_only_a_tap_on_farkle_loses_a_turn(steps, why):
    with pytest.raises(Refused, match=why):
        typed(played(), *steps)


@pytest.mark.parametrize(
    ("moves", "rules", "points"),
    [
        (f"{ON_BOARD} score 400", "greed", 400),
        (f"{ON_BOARD} roll 111234; bank", "greed", 1000),
        (f"{ON_BOARD} farkle", "greed", None),
        ("score 500", "greed", None),
        (f"{ON_BOARD} score 400", "farkle", None),
    ],
)
def test_a_springboard_is_offered_by_its_value(moves, rules, points):
    assert on_offer(played(moves, rules)) == points


@pytest.mark.parametrize("bank", ["score 1000", "roll 111234; bank"])
def test_a_typed_springboard_must_score_and_its_farkle_is_fined(bank):
    game = played(f"springboard farkle: 200; {ON_BOARD} {bank}")
    assert scores(tap(game, "springboard turn", points=1100)) == [1500, 1600]
    assert scores(tap(game, "springboard turn")) == [1500, 300]
    with pytest.raises(Refused, match="alone is 1,000"):
        tap(game, "springboard turn", points=1000)
