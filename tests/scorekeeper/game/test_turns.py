import pytest

from scorekeeper import Refused
from tests.scorekeeper.games import faces, played, scores, tap, throw_id

BOTH_ON = "score 500; score 500;"
FARKLED = "roll 223466;"


def test_farkles_own_worked_turn():
    game = played("roll 421232; keep 2221; roll 52; keep 5; roll 1; roll 326532; bank", "farkle")
    assert game.result == {
        "scores": {"Ann": 500, "Bob": 0},
        "on_board": {"Ann": True, "Bob": False},
        "to_play": "Bob",
        "winner": None,
    }


@pytest.mark.parametrize(("rules", "recorded"), [("greed", 0), ("farkle", 450)])
def test_the_meld_is_500_in_greed_and_450_in_farkle(rules, recorded):
    assert scores(played("roll 444523; bank", rules)) == [recorded, 0]


def test_once_on_the_board_any_bank_counts():
    assert scores(played(BOTH_ON + "roll 523466; bank")) == [550, 500]


def test_a_farkle_loses_the_turn_and_passes_the_dice():
    game = played("roll 111234; roll 234")
    assert (scores(game), game.result["to_play"]) == ([0, 0], "Bob")


def test_hot_dice_can_be_banked_in_greed():
    assert scores(played("roll 123456; bank")) == [1000, 0]


def test_an_unwritten_keep_is_the_best_that_fits_the_next_throw():
    assert played("roll 155234; roll 12346").turn.points == 200


@pytest.mark.parametrize(
    ("rules", "moves", "why"),
    [
        ("farkle", "roll 123456; bank", "Hot dice cannot be banked"),
        ("farkle", "roll 123456; keep 1", "kept whole"),
        ("greed", "roll 123466; keep 11", "short of 1"),
        ("greed", "roll 123466; keep 12", "must score"),
        ("greed", "roll 123466; roll 1234", "should have 5"),
        ("greed", "roll 12345", "should have 6"),
        ("greed", "bank", "nothing to bank"),
        ("greed", "roll 123466; score 500", "whole turn"),
        ("greed", "score 525", "multiple of 50"),
        ("greed", "roll 111234; bank; springboard", "on the board"),
        ("greed", BOTH_ON + "springboard", "No springboard"),
        ("greed", BOTH_ON + FARKLED + "springboard", "No springboard"),
        ("greed", BOTH_ON + "roll 111234; bank; springboard; bank", "nothing to bank"),
        ("farkle", BOTH_ON + "roll 111234; bank; springboard", "has no springboard"),
        ("greed", "score 10000; score 500", "game is over"),
    ],
)
def test_illegal_moves_are_refused_with_the_reason(rules, moves, why):
    with pytest.raises(Refused, match=why):
        played(moves, rules)


def test_keeping_more_than_was_thrown_is_refused_with_the_best_keep():
    game = played("roll 123466")
    with pytest.raises(Refused, match=r"is short of 1\. The best keep is 1\."):
        tap(game, "keep", move=throw_id(game), faces=faces("11"))


def test_springboards_start_from_the_whole_turn_and_chain():
    game = played(
        BOTH_ON + "roll 123466; roll 52346; bank; springboard; roll 1234; bank;"
        "springboard; roll 523; bank"
    )
    assert scores(game) == [500 + 150 + 300, 500 + 250]


def test_a_farkled_springboard_costs_the_last_player_nothing():
    assert scores(played(BOTH_ON + "roll 111234; bank; springboard; roll 234")) == [1500, 500]


def test_a_stop_short_of_the_meld_offers_no_springboard():
    assert played("farkle; score 500; roll 123466; bank").turn.offer is None


def test_a_springboard_is_offered_only_to_the_next_player():
    game = played("score 500;" * 3 + "roll 111234; bank", players="Ann, Bob, Cy")
    assert (game.turn.offer.points, tap(game, "give turn", player=3).turn.offer) == (1000, None)


def test_greed_ends_at_once():
    assert played("score 9950; score 500; score 50").result["winner"] == "Ann"


@pytest.mark.parametrize(
    ("last_round", "winner"),
    [
        ("score 10000; farkle", "Ann"),
        ("score 10050; score 10050", "Bob"),
        ("score 10050; score 10100", "Cy"),
        ("score 10050", None),
    ],
)
def test_in_the_last_round_the_best_score_must_be_exceeded(last_round, winner):
    game = played("score 10000;" + last_round, "farkle", "Ann, Bob, Cy")
    assert game.result["winner"] == winner


def test_with_equal_turns_the_round_is_finished():
    moves = "ending: equal turns; farkle; score 10000;"
    assert played(moves, players="Ann, Bob, Cy").result["to_play"] == "Cy"
    assert played(moves + "farkle", players="Ann, Bob, Cy").result["winner"] == "Bob"


@pytest.mark.parametrize(
    ("moves", "total"),
    [
        ("score 2000; farkle; farkle; farkle", 1500),
        ("score 2000; farkle; farkle; farkle; farkle", 1500),
        ("score 2000; farkle; farkle; score 100; farkle", 1500),
        ("score 2000; farkle; farkle; score 300; farkle", 2300),
        ("score 300; farkle; farkle; farkle", 0),
        ("below zero: yes; score 300; farkle; farkle; farkle", -200),
    ],
)
def test_a_third_farkle_in_a_row_costs_500_in_zilch(moves, total):
    assert scores(played(moves, "zilch", "Ann")) == [total]


def test_a_penalty_never_takes_a_player_off_the_board():
    moves = "third farkle: 500; score 500; farkle; farkle; farkle; score 100"
    assert scores(played(moves, players="Ann")) == [100]


def test_when_the_first_player_leaves_it_is_still_the_seconds_turn():
    game = played("farkle; roll 123466; leave Ann", players="Ann, Bob, Cy")
    assert (game.result["to_play"], game.turn.points) == ("Bob", 100)
    assert tap(tap(game, "farkle"), "farkle").result["to_play"] == "Bob"


def test_a_latecomer_takes_the_last_seat_and_a_leaver_may_come_back():
    game = played("score 500; join Cy; leave Ann; farkle; score 600; join ann; farkle; farkle")
    assert (scores(game), game.result["to_play"]) == ([500, 0, 600], "Ann")


def test_nothing_scores_500_even_when_all_scoring_dice_must_be_kept():
    game = played("nothing: 500; keep: all scoring dice; roll 223366; roll 123466")
    assert game.turn.points == 600


def test_the_playing_order_leaves_out_those_who_have_left():
    game = played("leave Bob", players="Ann, Bob, Cy")
    assert game.standing.playing_from(3) == [3, 1]
