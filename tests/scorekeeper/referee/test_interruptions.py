"""Whatever stops the camera, and whenever, the rest of the game is as it would have been."""

import dataclasses
from functools import cache
from itertools import groupby

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.edits.resuming import resume
from scorekeeper.game.game import Game
from scorekeeper.referee.asking.questions import questions
from scorekeeper.referee.evidence import Gap, Rest
from scorekeeper.referee.referee import Referee
from tests.scorekeeper.games import story
from tests.scorekeeper.referee.simulated_family import Family

FOUND_AGAIN = 10**6  # added to the id of a rest that a new tracker finds
ANSWERS_AFTER = 3  # seconds


@cache
def family(seed):
    family = Family(seed, ("greed", "farkle")[seed % 2], "meld: 0; target: 20000", calm=True)
    for _ in range(11):
        family.play_turn()
    family.table.wait(5)
    assert story(family.table.game)[:-1] == story(family.true)[:-1]
    return family


def interrupted(lines, gap):
    """The evidence, had nothing been seen during the gap."""
    before, after = (
        {e.id: e for e in lines if isinstance(e, Rest) and e.time <= time}
        for time in (gap.began, gap.time)
    )
    same_tracker = gap.cause == "stall"
    known = {each for each, rest in before.items() if rest.seen is None} if same_tracker else set()
    found = {each for each, rest in after.items() if rest.seen is None} - known

    def as_found(rest):
        if rest.id not in found:
            return rest
        return replace(rest, id=rest.id + FOUND_AGAIN, began=gap.time, came=False)

    yield from (line for line in lines if line.time <= gap.began)
    yield gap
    for rest in after.values():
        if rest.id in found:
            yield replace(as_found(rest), time=gap.time)
        elif rest.id in known and rest.seen is not None:
            yield replace(rest, time=gap.time, seen=gap.began, ending="knocked")
    for line in (line for line in lines if line.time > gap.time):
        if not isinstance(line, Rest):
            yield line
        elif line.id not in after or line.id in found | known:
            yield as_found(line)


def truthful_answer(game, true_states, time, turn_at_gap):
    _, turn, player, stake = [each for each in true_states if each[0] <= time][-1]
    same_player = player == game.turn.player
    return resume(game, player, stake, same_player and turn > turn_at_gap and game.turn.begun), turn


@pytest.mark.slow
@settings(max_examples=settings.default.max_examples // 3)
@given(
    st.integers(0, 3),
    st.sampled_from(["stall", "pause", "restart", "start"]),
    st.floats(0, 1),
    st.floats(1, 60),
)
@example(3, "pause", 0.007, 29.3)
def test_turns_before_a_gap_and_after_the_answer_are_as_without_it(seed, cause, when, seconds):
    played = family(seed)
    states, lines = played.states, played.table.heard
    began = 0 if cause == "start" else round(4 + when * (lines[-1].time - 110), 2) + 0.001
    if cause == "pause":  # one before the first throw is for placing the camera, and asks nothing
        began = max(began, states[1][0] + 0.001)
    gap = Gap(began + seconds, began, cause)
    first, last = ([each for each in states if each[0] <= at][-1][1] for at in (began, gap.time))
    referee, since = Referee(Game.of(played.true.start)), None
    for time, group in groupby(interrupted(lines, gap), lambda line: line.time):
        referee.see(time, list(group))
        if referee.outlook.after_gap or referee.game.lost:
            since = since or time
            if time >= since + ANSWERS_AFTER:
                game, last = truthful_answer(referee.game, states, time, first)
                referee.take(game, settles=True)
                since = None
    referee.see(played.table.time)
    whole, got = story(played.table.game), story(referee.game)
    later = whole[last + 1 :]
    assert later
    assert got[: max(0, first - 1)] == whole[: max(0, first - 1)]
    asked = questions(referee.game)
    # A player whose every throw was missed has an arm that is not known yet.
    assert got[-len(later) :] == later or any(
        "springboard" in a.label for e in asked for a in e.answers
    )
    assert len(asked) <= 2 * len(referee.game.setup.players)


@pytest.mark.slow
@pytest.mark.parametrize("target", [500, 1000])
@pytest.mark.parametrize("seed", [0, 1])
def test_an_earlier_end_changes_no_throw_before_it(seed, target):
    whole = family(seed).table
    start = whole.game.start
    referee = Referee(
        Game.of(dataclasses.replace(start, rules=dataclasses.replace(start.rules, target=target)))
    )
    for time, group in groupby(whole.heard, lambda line: line.time):
        referee.see(time, list(group))
    ended = story(referee.game)[:-1]
    assert referee.game.standing.over
    assert ended == story(whole.game)[: len(ended)]
