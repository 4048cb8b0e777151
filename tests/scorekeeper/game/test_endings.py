"""The ending follows from the totals and the turns taken, whatever the moves were."""

from contextlib import suppress
from random import Random

import pytest

from scorekeeper import Refused, read_sheet, write_sheet
from scorekeeper.formats.scorepad import verdict
from scorekeeper.game.game import Game
from scorekeeper.game.setup import rematch
from tests.scorekeeper.games import played, scores, tap

NEAR = "score 9000; score 500; score 500;"
EXACT, EQUAL = "finish: exactly;", "ending: equal turns;"


@pytest.mark.parametrize(
    ("rules", "moves", "to_play", "winner"),
    [
        ("greed", NEAR + "adjust Ann +1500", None, "Ann"),
        ("greed", EXACT + NEAR + "adjust Ann +1000", None, "Ann"),
        ("greed", EXACT + NEAR + "adjust Ann +1500; score 1000", None, "Ann"),
        ("farkle", NEAR + "farkle; adjust Ann +1000; farkle", "Cy", None),
        ("farkle", NEAR + "farkle; adjust Ann +1000; farkle; farkle", None, "Ann"),
        ("farkle", "score 10000; adjust Ann -50; farkle; farkle", "Ann", None),
        ("farkle", "score 10500; score 10000; adjust Ann -1000; farkle", None, "Bob"),
        ("farkle", "score 10000; farkle; leave Ann; farkle", "Bob", None),
        ("farkle", "score 10500; score 10000; leave Ann; farkle", None, "Bob"),
        (
            "basic",
            "ending: until unbeaten; score 10000; farkle; adjust Bob +10050; farkle",
            "Ann",
            None,
        ),
        ("basic", EQUAL + "turn Bob; score 10000; farkle", "Ann", None),
        ("basic", EQUAL + "turn Bob; farkle; farkle; score 10000", None, "Ann"),
        ("basic", EQUAL + "turn Bob; farkle; leave Bob; score 10000; farkle", None, "Cy"),
        ("basic", EQUAL + NEAR + "adjust Ann +1000", None, "Ann"),
        ("basic", EQUAL + "score 9000; adjust Ann +1000; farkle", "Cy", None),
        ("greed", "farkle; end", None, None),
        ("basic", "rounds: 1; farkle; farkle; farkle", None, None),
        ("basic", "score 900; score 100; leave Ann; end", None, "Bob"),
        ("basic", "score 900; leave Ann; end", None, None),
        ("basic", "teams: Ann + Cy; score 900; score 100; leave Ann; end", None, "Ann + Cy"),
    ],
)
def test_who_plays_on_and_who_wins(rules, moves, to_play, winner):
    game = played(moves, rules, "Ann, Bob, Cy")
    assert (game.result["to_play"], game.result["winner"]) == (to_play, winner)
    assert read_sheet(write_sheet(game)).result == game.result


def test_an_adjustment_that_ends_the_game_cuts_the_turn_in_play_short():
    game = tap(played("score 9000; roll 111234"), "adjust", player=1, points=1000)
    assert (scores(game), verdict(game)) == ([10000, 0], "Ann wins")
    assert tap(game, "discard", move=game.moves[-1].id).turn.points == 1000


def test_a_game_that_nobody_won_takes_no_more_moves():
    with pytest.raises(Refused, match="over: nobody won"):
        played("end; score 500")


def test_a_rematch_gives_everyone_as_many_turns():
    first = played(EQUAL, "basic", "Ann, Bob, Cy")
    game = tap(Game.of(rematch(first.setup, first.standing.playing)), "total", points=10_000)
    assert tap(tap(game, "farkle"), "farkle").result["winner"] == "Bob"


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["at once", "last round", "equal turns", "until unbeaten"])
@pytest.mark.parametrize("house", ["", EXACT, "tie: play off; teams: Ann + Cy;"])
def test_the_winner_has_the_best_total_of_those_playing_and_has_reached_the_target(ending, house):
    start, chance = (
        played(f"{house} target: 1000; ending: {ending}", "basic", "Ann, B, Cy"),
        Random(1),
    )
    for _ in range(25):
        game = start
        while not game.standing.over:
            do = chance.choice(["total"] * 4 + ["adjust"] * 3 + ["leave", "join", "give turn"])
            player, points = chance.choice(game.setup.players), chance.choice([-300, 100, 200, 500])
            with suppress(Refused):
                game = tap(game, do, player=player.id, name=player.name, points=points)
            standing = game.standing
            best = max(standing.totals[each] for each in standing.playing)
            assert (standing.leader is not None) == (best >= 1000)
        assert standing.totals[standing.winner] == best
        assert standing.winner in standing.playing
        assert read_sheet(write_sheet(game)).result == game.result
