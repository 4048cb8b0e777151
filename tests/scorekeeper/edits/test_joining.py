import pytest

from scorekeeper import read_sheet, write_sheet
from scorekeeper.errors import Refused
from tests.scorekeeper.games import played, scores, tap

THREE = "Ann, Bob, Cy"


@pytest.mark.parametrize(
    ("moves", "after", "due"),
    [
        ("score 500", 1, "Di"),
        ("score 500", 2, "Bob"),
        ("score 500; roll 111234", 1, "Bob"),
        ("score 500; farkle; farkle", None, "Di"),
        ("", None, "Ann"),
    ],
)
def test_a_newcomer_plays_as_soon_as_their_seat_comes_round(moves, after, due):
    game = tap(played(moves, players=THREE), "join", name="Di", after=after)
    assert game.result["to_play"] == read_sheet(write_sheet(game)).result["to_play"] == due


@pytest.mark.parametrize(("points", "teammate"), [(2000, None), (1500, 1)])
def test_no_head_start_wins_the_game(points, teammate):
    with pytest.raises(Refused, match="Di's head start would win"):
        tap(played("target: 2000; score 500"), "join", name="Di", points=points, teammate=teammate)


@pytest.mark.parametrize(
    ("before", "total"), [("", 1500), ("adjust Ann +400;", 1500), ("adjust Ann +2000;", 2500)]
)
def test_a_team_gets_the_largest_of_its_head_starts(before, total):
    game = tap(played(f"{before} score 500"), "join", name="Di", points=1000, teammate=1)
    assert scores(game) == [total, 0, total]
