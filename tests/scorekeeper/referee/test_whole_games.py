from difflib import SequenceMatcher

import pytest

from scorekeeper.game.game import Game
from scorekeeper.game.turn import Ending
from scorekeeper.referee.evidence import from_lines, to_line
from tests.scorekeeper.games import played, story
from tests.scorekeeper.referee.simulated_family import Family
from web.saving.autosave import Autosave
from web.table.table import Table
from web.watching.playback import play_evidence

MOST_TURNS = 200


def play(seed, rules):
    family = Family(seed, rules)
    while not family.true.standing.winner and len(family.true.turns) < MOST_TURNS:
        family.play_turn()
    family.table.wait(40)
    return family


def begun(game):
    return [turn for turn in game.turns if turn.begun]


def outcome(turn):
    """Nobody presses Bank, so the last turn is right while it waits with the right points."""
    return turn.player, turn.points, turn.ending or Ending.BANKED


def follows_from_a_fault(true, seen, straight_after):
    """Whether an earlier fault left this turn the wrong player, meld or springboard."""
    if true.player != seen.player:
        return straight_after
    return (true.on_board, true.offer) != (seen.on_board, seen.offer)


def compared(true, seen):
    """How many turns are right, and the place in `seen` of each fault that no other explains."""
    true, seen = begun(true), begun(seen)
    matcher = SequenceMatcher(None, [*map(outcome, true)], [*map(outcome, seen)], False)
    right, faults = 0, []
    for kind, start, end, seen_start, seen_end in matcher.get_opcodes():
        if kind == "equal":
            right += end - start
        elif kind != "replace":  # a turn was missed, or made up
            faults.append(seen_start)
        else:
            pairs = zip(true[start:end], seen[seen_start:seen_end], strict=False)
            for step, pair in enumerate(pairs):
                if not (faults and follows_from_a_fault(*pair, straight_after=step > 0)):
                    faults.append(seen_start + step)
    return right, faults


@pytest.mark.parametrize(
    ("seen", "faults"),
    [
        ("score 550; score 600; score 100; score 850; score 900", [0, 3]),
        ("score 550; score 650; score 100; score 800; score 900", [0, 1]),
        ("score 550; score 600; score 100; score 800", [0, 4]),
        pytest.param("score 450; score 600; score 100; score 800; score 900", [0], id="no meld"),
    ],
)
def test_each_fault_is_found_but_not_what_follows_from_it(seen, faults):
    true = played("score 500; score 600; score 100; score 800; score 900")
    assert compared(true, played(seen))[1] == faults


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["greed", "farkle"])
def test_with_no_tap_nearly_every_turn_is_right_and_no_fault_goes_unasked(rules):
    families = [play(seed, rules) for seed in range(6)]
    right = 0
    for family in families:
        seen, asked = family.table.game, family.table.ever_asked
        same, faults = compared(family.true, seen)
        right += same
        for place in faults:
            turns = begun(seen)[max(0, place - 1) : place + 2]
            near = [move.id for turn in turns for move in turn.moves]
            assert any(min(near) <= move <= max(near) for move in asked), (place, story(seen))
    throws = sum(family.throws for family in families)
    assert sum(family.mishaps for family in families) > throws / 10 > 20
    assert right >= 0.97 * sum(len(begun(family.true)) for family in families)
    assert sum(len(family.table.ever_asked) for family in families) <= 0.06 * throws


def test_evidence_saved_as_lines_is_refereed_to_the_same_game():
    table = play(5, "greed").table
    saved = b"".join(map(to_line, table.heard))
    again = Table(Autosave(None))
    again.start(Game.of(table.game.start))
    assert list(play_evidence(again, from_lines(saved)))
    assert story(again.now.saved.game) == story(table.game)
