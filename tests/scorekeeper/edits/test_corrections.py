import pytest

from scorekeeper import Refused, read_sheet, write_sheet
from scorekeeper.game.moves import Throw
from scorekeeper.referee.asking.questions import questions
from scorekeeper.storage.saved_game import SavedGame
from tests.scorekeeper.games import photos, played, scores, tap, throw_id, typed


def test_six_dice_start_a_fresh_turn_after_a_bank_that_was_rewritten_as_a_total():
    game = played("score 500; score 500; roll 111234; bank")
    game = typed(tap(game, "total", move=throw_id(game), points=1100), "123466")
    assert (scores(game), game.turn.points) == ([1600, 500], 100)


def test_six_dice_out_of_turn_are_a_bank_and_the_next_players_throw():
    game = typed(played(), "111234", "523466")
    assert (scores(game), game.result["to_play"], game.turn.points) == ([1000, 0], "Bob", 50)


def test_the_number_of_dice_says_whether_the_springboard_was_taken():
    banked = played("score 500; score 500; roll 111234; bank")
    assert typed(banked, "523").turn.points == 1050
    assert typed(banked, "523466").turn.points == 50


def test_a_correction_can_take_a_player_off_the_board():
    game = played("roll 555234; bank; farkle; score 100; farkle")
    game = tap(game, "correct", move=throw_id(game), die=0, face=6)
    assert (scores(game), game.result["on_board"]["Ann"]) == ([0, 0], False)


def test_a_correction_carries_into_the_springboard_after_it():
    game = played("score 500; score 500; roll 222346; bank; springboard; roll 123; bank; farkle")
    game = tap(game, "correct", move=throw_id(game, 0), die=3, face=6)
    assert scores(game) == [700, 800]
    for die in range(3):
        game = tap(game, "correct", move=throw_id(game, 0), die=die, face=3)
    assert scores(game) == [800, 900]


def test_a_correction_can_end_the_game_or_reopen_it():
    game = played("score 9500; score 500; score 450; score 500")
    won = tap(game, "total", move=game.moves[2].id, points=500)
    assert (won.result["winner"], scores(won)) == ("Ann", [10000, 500])
    reopened = tap(won, "farkle", move=won.moves[2].id)
    assert (reopened.result["winner"], scores(reopened)) == (None, [9500, 1000])


def test_a_corrected_old_turn_never_hands_later_ones_to_other_people():
    game = played("roll 223466; score 500; score 600; score 700")
    game = tap(game, "correct", move=throw_id(game), die=0, face=1)
    assert scores(game) == [600, 1200]
    assert "never ended" in questions(game)[0].why


def test_a_turn_made_illegal_is_flagged_and_not_deleted():
    game = played("roll 111234; roll 156; bank; score 500; farkle")
    game = tap(game, "correct", move=throw_id(game, 0), die=0, face=6)
    assert len(game.turns[0].throws) == 2
    assert "no longer adds up" in questions(game)[0].why


def test_a_springboard_follows_a_corrected_total():
    game = played("score 500; roll 555234; bank; springboard; roll 123; bank")
    game = tap(game, "total", move=throw_id(game, 0), points=550)
    assert (scores(game), questions(game)) == ([1150, 550], [])
    assert scores(read_sheet(write_sheet(game))) == [1150, 550]


def test_a_springboard_from_what_turns_out_to_be_a_farkle_is_one_question():
    game = played("score 500; roll 555234; bank; springboard; roll 123; bank")
    game = tap(game, "farkle", move=throw_id(game, 0))
    assert [(e.text, e.answers[0].label) for e in questions(game)] == [
        ("What did Ann score?", "100")
    ]


def test_a_doubt_stays_with_its_die_when_another_is_taken_out():
    game = played("roll 112346").add(
        Throw((2, 3, 1, 5, 6)).unsure_of(((0, "faint"), (3, "cocked")))
    )
    move = throw_id(game)
    throw = tap(game, "correct", move=move, die=1, face=None).throw(move)
    assert [(throw.faces[die], why) for die, why in throw.doubts.unsure] == [
        (2, "faint"),
        (5, "cocked"),
    ]


def test_a_springboard_that_is_rewritten_as_a_farkle_pays_its_penalty():
    moves = "springboard farkle: 200; score 500; roll 555234; bank; springboard; roll 123; bank"
    game = played(moves)
    assert scores(tap(game, "farkle", move=throw_id(game))) == [300, 500]


def test_a_new_move_after_an_undo_leaves_nothing_to_redo():
    saved = SavedGame.begin(played().start).edited(played("score 500"))
    saved = saved.edited(tap(saved.game, "total", points=600)).undone()
    saved = saved.edited(tap(saved.game, "farkle"))
    with pytest.raises(Refused, match="nothing to redo"):
        saved.redone()


def test_undo_goes_back_to_the_first_move_and_redo_comes_forward():
    saved = SavedGame.begin(played().start)
    for throw in ("111234", "523466", "23446"):
        saved = saved.edited(typed(saved.game, throw))
    empty = saved.undone().undone().undone()
    assert (empty.game.moves, empty.journal.revision) == ([], 6)
    assert empty.redone().redone().redone().game.moves == saved.game.moves
    with pytest.raises(Refused, match="nothing to undo"):
        empty.undone()


def test_a_pressed_bank_is_never_cut_to_fit_the_next_throw():
    with pytest.raises(Refused, match="should have 6"):
        typed(played("score 500; score 500; roll 111523; bank"), "23456")


def test_leaving_and_rejoining_loses_neither_the_stake_nor_the_last_turn():
    mid_turn = played("roll 111234")
    assert tap(tap(mid_turn, "leave", player=1), "join", name="ann").turn == mid_turn.turn
    last_round = tap(played("score 10000", "farkle", "Ann, Bob, Cy, Di"), "leave", player=2)
    game = tap(tap(tap(last_round, "farkle"), "join", name="Bob"), "farkle")
    assert (game.result["winner"], game.result["to_play"]) == (None, "Bob")


def test_a_springboard_passes_on_when_the_player_due_leaves():
    game = played("score 500;" * 3 + "roll 111234; bank; leave Bob", players="Ann, Bob, Cy")
    assert (game.result["to_play"], game.turn.offer[:2]) == ("Cy", (1000, 3))


def test_a_second_photo_of_the_missing_die_joins_its_throw():
    assert photos(played(), "23466", "1").turn.throws[0].throw == Throw((2, 3, 4, 6, 6, 1))


def test_an_export_keeps_each_score_with_its_player_after_a_leaver_is_corrected():
    game = played("roll 123466; roll 52346; leave Ann; score 500; score 600", players="Ann, B, C")
    game = tap(game, "correct", move=throw_id(game, 0), die=0, face=2)
    assert scores(read_sheet(write_sheet(game))) == scores(game) == [0, 500, 600]


def test_an_export_keeps_the_turn_of_a_throw_in_question():
    game = played("roll 111234").add(Throw((2, 3, 4)).unsure_of(((1, "cocked"),)))
    again = read_sheet(write_sheet(game))
    assert (again.result["to_play"], again.turn.points) == ("Ann", 1000)
