from difflib import SequenceMatcher

import pytest

from scorekeeper.game.game import Game
from scorekeeper.referee.evidence import from_lines, to_line
from tests.scorekeeper.games import story
from tests.scorekeeper.referee.simulated_family import Family
from web.live.autosave import Autosave
from web.live.playback import play_evidence
from web.live.table import Table


def play(seed, rules, turns=200):
    family = Family(seed, rules)
    while not family.true.standing.winner and len(family.true.turns) < turns:
        family.play_turn()
    family.table.wait(40)
    return family


def turns(game):
    return [(turn.player, turn.points, turn.ending) for turn in game.turns if turn.begun]


@pytest.mark.parametrize("rules", ["greed", "farkle"])
def test_with_no_tap_nearly_every_turn_is_right_and_no_fault_goes_unasked(rules):
    families = [play(seed, rules) for seed in range(6)]
    right = 0
    for family in families:
        seen, asked = family.table.game, family.table.ever_asked
        steps = SequenceMatcher(None, turns(family.true), turns(seen), False).get_opcodes()
        right += sum(end - start for kind, start, end, _, _ in steps if kind == "equal")
        for first in [start for kind, _, _, start, _ in steps if kind != "equal"][:1]:
            near = [
                move.id for turn in seen.turns[max(0, first - 1) : first + 2] for move in turn.moves
            ]
            assert any(min(near) <= move <= max(near) for move in asked), story(seen)[first]
    throws = sum(family.throws for family in families)
    assert sum(family.mishaps for family in families) > throws / 10 > 20
    assert right >= 0.97 * sum(len(turns(family.true)) for family in families)
    assert sum(len(family.table.ever_asked) for family in families) <= 0.06 * throws


def test_evidence_saved_as_lines_is_refereed_to_the_same_game():
    table = play(1, "greed", 12).table
    saved = b"".join(map(to_line, table.heard))
    again = Table(Autosave(None))
    again.start(Game.of(table.game.start))
    assert list(play_evidence(again, from_lines(saved)))
    assert story(again.now.saved.game) == story(table.game)
