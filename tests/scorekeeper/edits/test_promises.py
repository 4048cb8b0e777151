"""What holds of every edit, over random games of throws, totals, teams and springboards."""

from contextlib import suppress
from random import Random
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper import Refused, read_sheet, write_sheet
from scorekeeper.edits import pen, taps
from scorekeeper.edits.splicing import counts, next_played
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Springboard, Total, with_crossed_out
from scorekeeper.game.setup import set_up
from scorekeeper.game.turn import Ending
from scorekeeper.names import tidy_name
from scorekeeper.referee.referee import Referee
from scorekeeper.rules.rule_sets import GREED
from scorekeeper.storage.codec import dump_entry, load_entry
from scorekeeper.storage.saved_game import SavedGame
from tests.scorekeeper.games import played, scores, story, tap, tap_called
from web.settings import Settings
from web.table.state import Step, TableState
from web.views.play import game_view

HOUSES = [
    ("greed", "target: 3000"),
    ("greed", "meld: 0; teams: Ann + Cy"),
    ("farkle", "target: 3000; tie: play off"),
    ("zilch", "target: 3000; ending: until unbeaten; first throw farkle: 200"),
    ("greed", "rounds: 4; teams: Ann + Cy; springboard farkle: 300; meld for Bob: 50"),
    ("dice-10000", "target: 3000; finish: exactly; add to triples: yes; meld: 0"),
    ("greed", "hot dice: must roll; after a set: must roll; four twos: farkle"),
]
EDITS = ["correct", "keep", "discard", "count", "add throw", "total", "farkle", "finish", "accept"]
EDITS += ["remove turn", "restore turn", "add turn", "give turn"]
EDITS += ["hand over", "carry on", "join turns"]
CHANGES = [kind.__struct_config__.tag for kind in get_args(taps.Change)]
houses, chances = st.sampled_from(HOUSES), st.integers(0, 10**6).map(Random)


def new_game(house):
    return played(house[1], house[0], "Ann, Bob, Cy")


def random_game(house, chance, taps=30):
    game = new_game(house)
    for _ in range(taps):
        do = chance.choice(
            ["throw"] * 6 + ["bank", "bank", "keep", "total", "springboard", "adjust"]
        )
        last = game.turn.throws[-1] if game.turn.throws else None
        offered = [game.turn.offer.dice] if game.turn.offer and not game.turn.begun else []
        count = chance.choice([*game.turn.dice_counts, *offered] * 4 + [6])
        thrown = tuple(chance.choices([1, 1, 5, 2, 3, 4, 6], k=count))
        with suppress(Refused):
            if do == "keep" and last:
                game = tap(game, do, move=last.move.id, faces=chance.choice(last.legal).faces)
            elif do != "keep":
                leaving = chance.choice([None, 2])
                game = tap(game, do, faces=thrown, points=500, leaving=leaving, player=2)
    return game


def random_tap(game, chance, do, moves=None):
    count = chance.choice([*game.turn.dice_counts, 6, 3])
    return tap_called(
        do,
        move=chance.choice(moves or [move.id for move in with_crossed_out(game.moves)] or [1]),
        die=chance.randrange(6),
        face=chance.choice([None, 1, 2, 5, 6]),
        faces=[chance.choice([1, 5])] if do == "keep" else chance.choices(range(1, 7), k=count),
        points=chance.choice([0, 100, 500, 1500, -300]),
        player=chance.randint(1, 4),
        name=chance.choice(["Ann", "Bob", ":D", "Ed"]),
        leaving=chance.choice([None, None, 2]),
    )


def any_or_recent(game, chance, do):
    recent = [each.id for each in game.moves[-4:]]
    return chance.choice([None, *[recent + [None] * (do in ("total", "farkle", "give turn"))] * 2])


def as_played(game):
    """The owner and the faces or points of each move that counts, and each throw's named keep."""
    moves = (move for move in game.moves if counts(move) or isinstance(move.action, Total))
    return {move.id: (move.player, move.action) for move in moves}


def keeps(game):
    """Those that can be compared: a springboard's sets may change what can be kept."""
    turns = (turn for turn in game.turns if not turn.rules.add_to_triples)
    return {each.move.id: each.keep for turn in turns for each in turn.throws}


@pytest.mark.slow
@given(houses, chances)
def test_no_edit_changes_the_owner_faces_or_keep_of_a_turn_that_it_does_not_name(house, chance):
    game = random_game(house, chance)
    for _ in range(25):
        edit = random_tap(game, chance, chance.choice(EDITS))
        try:
            edited = pen.apply(game, edit)
        except Refused:
            continue
        turn = game.find(edit.move)[0]
        second = next_played(game, turn) if edit.do in ("carry on", "join turns") else None
        named = {move.id for each in (turn, second) if each for move in each.moves}
        now, kept = as_played(edited), keeps(edited)
        for move, was in as_played(game).items():
            assert move in named or now[move] == was, edit
        for move, was in keeps(game).items():
            assert move in named or kept.get(move, was) == was, edit
        game = edited


@pytest.mark.slow
@given(houses, chances)
def test_with_no_camera_the_referee_makes_each_tap_and_undo_as_a_pen_would(house, chance):
    referee, history = Referee(new_game(house)), []
    dos = [*sorted({*CHANGES} - {"end", "threw", "as seen"}), *["throw"] * 14, "bank", "undo"]
    for _ in range(60):
        game, do = referee.game, chance.choice(dos)
        if do == "undo":
            referee.take(history.pop() if history else game)
            continue
        any_tap = random_tap(game, chance, do, any_or_recent(game, chance, do))
        with suppress(Refused):
            pens = pen.apply(game, any_tap)
            referee.tap(any_tap)
            history.append(game)
            got = referee.game
            assert (story(got), got.result) == (story(pens), pens.result), any_tap
            assert [(e.player, e.accepted) for e in got.moves] == [
                (e.player, e.accepted) for e in pens.moves
            ]
            assert Game.of(got.start, got.moves).turns == got.turns
            ids = [each.id for each in with_crossed_out(got.moves)]
            assert len(ids) == len(set(ids))


def reverse(game, edit):
    """The tap that takes an edit back, without Undo. None if it is not one of the pen's."""
    turn, move = game.find(edit.move)
    scored = next((each for each in turn.throws if each.move is move), None)
    following = next_played(game, turn)
    match edit.do:
        case "correct" if scored and edit.face and edit.die < len(scored.throw.faces):
            return replace(edit, face=scored.throw.faces[edit.die])
        case "correct" if scored and edit.face:
            return replace(edit, face=None)
        case "correct" if scored and 0 < edit.die == len(scored.throw.faces) - 1:
            return replace(edit, face=scored.throw.faces[-1])
        case "keep":
            return replace(edit, faces=scored.keep.faces)
        case "discard" if scored:
            return taps.Count(move.id)
        case "total" | "farkle" | "remove turn" if turn.begun:
            return taps.RestoreTurn(game.next_id)
        case "add throw" if turn.throws:
            return taps.Discard(game.next_id)
        case "add turn":
            return taps.RemoveTurn(game.next_id)
        case "give turn" if turn.begun:
            return replace(edit, player=turn.player)
        case "hand over":
            return taps.JoinTurns(turn.moves[0].id)
        case "join turns" if following and following.throws and not declined(following):
            return taps.HandOver(following.throws[0].move.id, player=following.player)
    return None


def declined(turn):
    """A split takes a springboard of all the dice, as the referee does."""
    return turn.offer and not any(isinstance(move.action, Springboard) for move in turn.moves)


@pytest.mark.slow
@given(houses, chances)
def test_every_edit_has_a_reverse_that_restores_the_game(house, chance):
    game = random_game(house, chance)
    saved = SavedGame.begin(game.start).edited(game)
    for _ in range(25):
        edit = random_tap(game, chance, chance.choice(EDITS))
        try:
            edited = pen.apply(game, edit)
        except Refused:
            continue
        if edited.moves != game.moves:
            assert saved.edited(edited).undone().game.turns == game.turns
        if (back := reverse(game, edit)) and edited.find(back.move)[0].ending != Ending.CUT_SHORT:
            restored = pen.apply(edited, back)
            assert (story(restored), restored.result) == (story(game), game.result), edit


@pytest.mark.slow
@given(houses, chances)
def test_whatever_is_tapped_the_game_can_be_shown_stored_and_exported(house, chance):
    saved = SavedGame.begin(new_game(house).start)
    dos = [*sorted({*CHANGES} - {"end"}), *["throw"] * 14, "bank", "bank", "correct"]
    for _ in range(60):
        earlier = saved.game
        do = "end" if chance.random() < 0.005 else chance.choice(dos)
        any_tap = random_tap(earlier, chance, do, any_or_recent(earlier, chance, do))
        if isinstance(any_tap, taps.Edit):
            any_tap = replace(any_tap, onward=chance.random() < 0.3)
        with suppress(Refused):
            saved = saved.edited(pen.apply(earlier, any_tap))
        if saved.game is not earlier:
            view = game_view(TableState(0, Settings(), saved, Step(earlier, "tap", True)), saved)
            assert [player.total for player in view.players] == scores(saved.game)
            if chance.random() < 0.3:  # it is most of the cost
                assert read_sheet(write_sheet(saved.game)).result == saved.game.result
            ids = [move.id for move in with_crossed_out(saved.game.moves)]
            assert len(ids) == len(set(ids))
    assert all(load_entry(dump_entry(entry)) == entry for entry in saved.entries)


@pytest.mark.parametrize("house", HOUSES, ids=range(len(HOUSES)))
def test_an_export_reads_back_throw_for_throw(house):
    for seed in range(8):
        game = random_game(house, Random(seed))
        again = read_sheet(write_sheet(game))
        assert (story(again), again.result) == (story(game), game.result)


NAMES = st.text(" :D#,+-\"'\u201c;5&/", min_size=1, max_size=4).filter(str.strip)


@given(st.lists(NAMES, min_size=2, max_size=2, unique_by=tidy_name))
def test_an_export_reads_back_whatever_the_names(names):
    game = Game.of(set_up(GREED, ["Ann", names[0]]).with_meld(names[0], 50))
    game = tap(game, "join", name=names[1])
    for player in (3, 2):
        game = tap(tap(game, "adjust", player=player, points=500), "give turn", player=player)
    again = read_sheet(write_sheet(tap(game, "leave", player=3)))
    assert (again.setup, again.result, again.standing.left) == (game.setup, game.result, {3})
