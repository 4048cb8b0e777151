"""What holds of every tap and answer, over whole simulated games."""

from functools import cache
from itertools import groupby
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.alignment import paired_turns, turns_of, wrong_turns
from scorekeeper import Refused
from scorekeeper.edits import taps
from scorekeeper.game.game import Game
from scorekeeper.game.turn import Ending
from scorekeeper.referee.asking.questions import questions, score_answer
from scorekeeper.referee.referee import Referee
from tests.scorekeeper.games import story, tap_called
from tests.scorekeeper.referee.simulated_family import Family

few = settings(max_examples=settings.default.max_examples // 16)


@cache
def family(seed):
    """One with every mishap, and with arms that tell little."""
    family = Family(
        seed, ("greed", "farkle")[seed % 2], "meld: 0; target: 20000", seats=(0, 25, 50)
    )
    for _ in range(8):
        family.play_turn()
    family.table.wait(12)
    return family


def refereed(played, tapping):
    """The game, if `tapping` is given the referee and the count of lines after each moment."""
    referee = Referee(Game.of(played.true.start))
    for count, (time, lines) in enumerate(groupby(played.table.heard, lambda line: line.time)):
        referee.see(time, list(lines))
        tapping(referee, count)
    referee.see(played.table.time)
    return referee


def nameless(game):
    return [each[1:] for each in story(game)], [each.player for each in turns_of(game)]


@cache
def untapped(seed):
    return refereed(family(seed), lambda *_: None).game


@pytest.mark.slow
@few
@given(st.integers(0, 3), st.integers(2, 30), st.integers(1, 3))
def test_a_tap_that_says_nothing_about_the_dice_changes_no_outcome(seed, every, player):
    def rename(referee, count):
        if count % every == 0:
            referee.tap(taps.Rename(player=player, name=f"Name {count}"))

    game = refereed(family(seed), rename).game
    assert nameless(game) == nameless(untapped(seed))
    assert len(questions(game)) == len(questions(untapped(seed)))


def answered_truthfully(seed):
    """Checks each answer to a score question, and gives how many there were."""
    true, offered, answers = family(seed).true, {}, []

    def wrong(game, so_far):
        ended = game.with_moves(e for each in game.turns if each.ending for e in each.moves)
        return sum(own is not None for own, _ in wrong_turns(ended, so_far))

    def answer(referee, _):
        game, waiting = referee.game, referee.outlook.waiting
        ended = max(
            number for time, number, *_ in family(seed).states if time <= max(0, referee.now)
        )
        so_far = true.with_moves(e for each in true.turns[: ended + 1] for e in each.moves)
        for question in questions(game, waiting):
            assert (
                offered.setdefault((question.move, question.text), question.answers)
                == question.answers
            )
            pairs = paired_turns(turns_of(game), turns_of(so_far))
            its = next((its for own, its in pairs if own is game.find(question.move)[0]), None)
            if (
                question.typed
                and question.typed.do == "total"
                and its
                and so_far.place(its) < ended
            ):
                points = None if its.ending == Ending.FARKLE else its.score
                referee.tap(score_answer(question.move, points).tap)
                assert wrong(referee.game, so_far) <= wrong(game, so_far)
                assert question not in questions(referee.game)
                answers.append(points)
                return

    refereed(family(seed), answer)
    return len(answers)


@pytest.mark.slow
def test_a_truthful_score_is_always_taken_and_never_makes_the_scorepad_worse():
    assert sum(map(answered_truthfully, range(12))) >= 4


@pytest.mark.slow
@few
@given(st.integers(0, 3), st.integers(0, 10**6).map(Random))
def test_whatever_is_answered_or_edited_the_referee_follows_on(seed, chance):
    history = []

    def tap_anything(referee, _):
        game = referee.game
        if chance.random() > 0.04 or not game.turns:
            return
        move, player = chance.choice(game.moves[-8:]).id, chance.choice([None, 1, 2, 3])
        do = chance.choice(
            ["threw", "total", "farkle", "correct", "discard", "bank", "undo", "remove turn"]
        )
        try:
            if do == "undo":
                referee.take(history.pop() if history else game)
                return
            onward = chance.random() < 0.7
            tap = tap_called(do, move=move, die=0, face=5, points=350, player=player, onward=onward)
            expected = referee.tried(tap)
            referee.tap(tap)
        except Refused:
            assert referee.game is game
            return
        history.append(game)
        ids = [each.id for each in referee.game.moves]
        assert len(ids) == len(set(ids))
        assert story(referee.game)[:-2] == story(expected)[: len(story(referee.game)[:-2])]
        assert Game.of(game.start, referee.game.moves).result == referee.game.result

    referee = refereed(family(seed), tap_anything)
    newest = max(move.id for move in referee.game.moves)
    assert referee.game.lost or any(each.move <= newest for each in referee.beam[0].throws)
