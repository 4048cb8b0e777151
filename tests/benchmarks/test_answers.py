"""The measure of a whole evening must itself be right."""

import pytest

from benchmarks.alignment import wrong_turns
from benchmarks.answers import Evening, unasked
from benchmarks.faults import faults_in
from benchmarks.parent import Parent
from scorekeeper.game.game import Game
from tests.scorekeeper.games import played
from tests.scorekeeper.referee.watched_table import WatchedTable, odds
from web.saving.autosave import Autosave
from web.table.table import Table
from web.watching.playback import play_evidence

THREE = "Ann, Bob, Cy"
TRUE = "score 500; score 600; score 700; score 800; score 900; score 1000"


@pytest.mark.parametrize(
    ("moves", "wrong"),
    [
        (TRUE, []),
        (TRUE.replace("700", "750"), [(750, 700)]),
        (TRUE.replace("score 600", "turn Cy"), [(None, 600)]),
        (TRUE.replace("score 600", "score 600; turn Bob; score 50"), [(50, None)]),
        (TRUE.removesuffix("; score 1000"), [(None, 1000)]),
    ],
)
def test_one_missing_or_made_up_turn_makes_no_later_one_wrong(moves, wrong):
    pairs = wrong_turns(played(moves, players=THREE), played(TRUE, players=THREE))
    assert [(own and own.score, its and its.score) for own, its in pairs] == wrong


def test_a_wrong_turn_is_unasked_unless_a_question_was_about_it():
    game, true = played(TRUE.replace("700", "750"), players=THREE), played(TRUE, players=THREE)
    assert [unasked(game, true, {move}) for move in (2, 3, 4)] == [1, 0, 1]


def evening(read, doubts):
    """Ann throws 1 5 3 4 4 6, which is read so, and banks. Then Bob farkles."""
    true = played("meld: 0; roll 153446; bank; roll 223466", "farkle")
    seen, times = WatchedTable(Game.of(true.start)), []
    for seat, faces, its in ((90, read, doubts), (-90, "223466", None)):
        seen.seat = seat
        seen.throw(faces, doubts=its, then=0)
        times.append(seen.time)
        seen.wait(3)
        seen.clear()
    seen.wait(12)
    seen.put("1", came=None)
    table = Table(Autosave(None))
    table.start(Game.of(true.start))
    return Evening(table, true, Parent(true, times)).play(play_evidence(table, seen.heard))


@pytest.mark.parametrize(
    ("read", "doubts", "counts"),
    [
        ("153446", None, {"true_scorepads": 1}),
        ("123446", None, {"wrong_turns": 1, "wrong_unasked": 1}),
        (
            "123446",
            {1: {"faces": odds(2, 0.6, other=5), "doubt": "unclear"}},
            {"true_scorepads": 1, "questions": 1, "taps": 1},
        ),
    ],
)
def test_the_parent_mends_what_she_is_asked_about_and_nothing_else(read, doubts, counts):
    assert +evening(read, doubts) == {"films": 1, "turns": 2, **counts}


@pytest.mark.parametrize(
    ("moves", "kind"),
    [
        ("roll 111234; roll 166; bank; roll 223466", "wrong dice"),
        ("roll 111234; bank; roll 223466", "throw missed"),
        ("roll 111234; roll 156; roll 2; roll 223466", "throw made up"),
        ("roll 111234; bank; springboard; roll 156; bank; turn Bob; roll 223466", "wrong thrower"),
    ],
)
def test_a_fault_has_its_time_and_its_kind(moves, kind):
    true = played("meld: 0; roll 111234; roll 156; bank; roll 223466")
    (fault,) = faults_in(played(f"meld: 0; {moves}"), true, [10, 20, 30])
    assert (fault.kind, fault.time) == (kind, 30 if kind == "throw made up" else 20)
