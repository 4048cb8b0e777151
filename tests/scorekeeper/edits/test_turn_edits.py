"""An edit changes the turn that it names, and no other."""

import pytest

from scorekeeper import Refused, read_sheet, write_sheet
from scorekeeper.game.doubts import Doubts, Query
from scorekeeper.game.moves import Bank, Throw
from scorekeeper.referee.asking.questions import questions
from tests.scorekeeper.games import faces, photos, played, scores, story, tap, throw_id, typed

THREE = "Ann, Bob, Cy"
ON_BOARD = "score 500;" * 3


def test_a_throw_that_does_not_count_moves_no_later_total():
    game = played("roll 234662;" + "score 500; score 1000;" * 5)
    gone = tap(game, "discard", move=throw_id(game))
    assert (scores(gone), questions(gone)) == (scores(game), []) == ([5000, 2500], [])


def test_a_bank_comes_back_with_its_throw():
    game = played("roll 111234; bank; farkle")
    gone = tap(game, "discard", move=throw_id(game))
    assert (scores(gone), questions(gone)) == ([0, 0], [])
    assert tap(gone, "count", move=throw_id(game)).moves == game.moves


def test_a_chosen_keep_outlasts_a_correction_and_comes_back_with_its_die():
    game = played("roll 152336; keep 5; roll 22246")
    move = throw_id(game, 0)
    assert tap(game, "correct", move=move, die=2, face=4).turn.points == 250
    no_five = tap(game, "correct", move=move, die=1, face=4)
    assert (no_five.turn.points, questions(no_five)) == (300, [])
    assert tap(no_five, "correct", move=move, die=1, face=5).moves == game.moves


def test_carrying_on_from_an_old_bank_is_refused_and_a_join_changes_only_its_two_turns():
    game = played("roll 123456; bank; roll 555234; bank;" + "score 700;" * 6, players=THREE)
    with pytest.raises(Refused, match="join it to the next"):
        tap(game, "carry on", move=game.moves[1].id)
    joined = tap(game, "join turns", move=game.moves[0].id)
    assert (scores(game), scores(joined)) == ([2400, 1900, 1400], [2900, 1400, 1400])
    assert story(tap(joined, "hand over", move=throw_id(game))) == story(game)


def test_a_split_takes_the_springboard_that_its_dice_show():
    game = played(ON_BOARD + "roll 111523; roll 523; bank; score 100; farkle", players=THREE)
    assert scores(tap(game, "hand over", move=throw_id(game))) == [1500, 1650, 500]


def test_a_turn_is_removed_and_brought_back():
    game = played("roll 111234; bank; score 600; adjust Bob +50; score 700")
    gone = tap(game, "remove turn", move=game.moves[-1].id)
    assert (scores(gone), gone.result["to_play"]) == ([1000, 650], "Ann")
    assert tap(gone, "restore turn", move=game.moves[-1].id).moves == game.moves


def test_the_dice_come_back_from_under_a_total():
    game = played("roll 111234; bank; farkle")
    move = throw_id(game)
    written = tap(tap(game, "total", move=move, points=500), "total", move=move, points=600)
    assert "# crossed out: roll 1 1 1 2 3 4" in write_sheet(written)
    assert (scores(written), tap(written, "restore turn", move=move).moves) == (
        [600, 0],
        game.moves,
    )


def test_a_missed_turn_is_written_in_and_a_turn_is_given_away():
    game = played("score 500; turn Cy; score 700; score 50", players=THREE)
    added = tap(game, "add turn", move=game.moves[1].id, player=2, points=600)
    assert (scores(added), added.result["to_play"]) == ([550, 600, 700], "Bob")
    assert scores(tap(game, "give turn", move=game.moves[1].id, player=2)) == [550, 700, 0]


def test_a_missed_throw_goes_where_its_dice_fit():
    game = played("roll 111234; bank; farkle; farkle")
    assert scores(tap(game, "add throw", move=throw_id(game), faces=faces("523"))) == [1050, 0]
    first = tap(played("roll 123466; bank"), "add throw", move=1, faces=faces("123456"))
    assert (scores(first), questions(first)) == ([1100, 0], [])


def test_the_newest_throw_takes_its_inferred_bank_with_it():
    game = typed(played(), "111234", "223346")
    gone = tap(game, "discard", move=throw_id(game))
    assert (gone.result["to_play"], gone.turn.points) == ("Ann", 1000)
    assert story(tap(gone, "count", move=throw_id(game))) == story(game)


def test_a_farkle_that_was_misread_goes_on_past_what_was_set_aside_or_removed():
    game = played("roll 111234; roll 234")
    move = throw_id(game)
    assert tap(photos(game, "52"), "correct", move=move, die=0, face=1).turn.points == 1150
    game = tap(game, "farkle")
    game = tap(game, "remove turn", move=game.moves[-1].id)
    assert tap(game, "correct", move=move, die=0, face=1).turn.points == 1100


def test_the_turn_in_play_changes_hands_only_if_the_edit_names_it():
    game = typed(played("score 500; roll 223346", players=THREE), "111234")
    for do in ("discard", "remove turn"):
        alone, onward = (tap(game, do, move=throw_id(game, 0), onward=e) for e in (False, True))
        assert (alone.result["to_play"], onward.result["to_play"]) == ("Cy", "Bob")
        assert alone.turn.points == onward.turn.points == 1000


@pytest.mark.parametrize(
    ("before", "asked", "since", "thrower", "truth"),
    [
        ("", "223346", "111234", None, "roll 111234"),
        ("roll 111234", "234", "555234", None, "bank; roll 555234"),
        ("roll 111234", "234", "555234", 2, "bank; springboard; roll 234; roll 555234"),
        ("roll 111234; bank", "234", "555234", 1, None),
        ("", "223346", "555234", 2, "turn Bob; roll 223346; roll 555234"),
    ],
)
def test_a_late_answer_leaves_the_turn_in_play_true(before, asked, since, thrower, truth):
    game = typed(played(ON_BOARD + before, players=THREE), asked, since)
    game = tap(game, "threw", move=throw_id(game, -2), player=thrower)
    moves = f"{before};{truth}" if truth else "roll 111234; roll 234; roll 555234"
    assert (story(game), questions(game)) == (story(played(ON_BOARD + moves, players=THREE)), [])


def test_a_throw_that_was_padded_for_the_next_player_stays_with_whoever_carried_on():
    game = played("roll 123466; roll 15234").add(Bank(inferred=True))
    game = game.add(Throw(faces("523460")).queried(Query.COUNT))
    game = tap(game, "carry on", move=throw_id(game, 0), onward=True)
    assert [each.throw.faces for each in game.turns[0].throws][-1] == faces("52346")


def test_a_question_outlasts_its_turn_and_the_answer_to_another():
    game = tap(tap(tap(photos(played("roll 111234"), "5"), "bank"), "farkle"), "farkle")
    assert [each.text for each in questions(game)] == ["Who threw this?"]
    both = played().add(Throw((1, 1, 1, 2, 3, 4), doubts=Doubts(((3, "cocked"),), throwers=(1, 2))))
    assert [each.die for each in questions(tap(both, "threw", move=1, player=1))] == [3]


@pytest.mark.parametrize(
    ("moves", "do", "given", "why"),
    [
        ("score 500", "restore turn", {}, "Nothing in that turn is crossed out"),
        ("score 500", "add throw", {"faces": (1,)}, "Change the total instead"),
        ("roll 223346; score 500", "join turns", {}, "ended in a farkle"),
        ("roll 111234; bank; score 500", "join turns", {}, "written as its points"),
        ("roll 111234; bank", "hand over", {}, "after its first"),
        ("score 500; join Cy", "give turn", {"player": 3}, "Cy was not in the game"),
        ("score 500", "add turn", {"player": 2, "points": 25}, "multiple of 50"),
        ("finish: exactly; score 9000", "adjust", {"player": 1, "points": 1050}, "hit exactly"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused_with_the_way_out(moves, do, given, why):
    with pytest.raises(Refused, match=why):
        tap(played(moves), do, move=1, **given)


def test_an_adjustment_for_a_name_with_a_colon_survives_an_export():
    game = tap(played(players="Ann, :D"), "adjust", player=2, points=500)
    assert scores(read_sheet(write_sheet(game))) == scores(
        played("adjust :D +500", players="A, :D")
    )
    assert scores(game) == [0, 500]
