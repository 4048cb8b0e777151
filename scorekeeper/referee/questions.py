"""What the players should be asked. A question is a mark in the game, so it never blocks play."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from scorekeeper.edits import corrections, rivals
from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Bank, Move, Throw
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.referee.versions import labels, outcome, scores
from scorekeeper.rules.scoring import UNSEEN
from scorekeeper.rules.words import count_dice, spell

LOST = "I have lost track of the game, and am not scoring. Whose turn is it?"
WHICH = "Which of these happened?"
WHY = {
    Query.GAP: "I may have missed some play around {}.",
    Query.SLOW: "Too few pictures came to be sure of {}.",
}
DOUBTS = {
    "cut off": "One die is at the edge of the picture.",
    "half hidden": "One die is half hidden.",
    "cocked": "One die is not lying flat.",
}


@dataclass(frozen=True)
class Answer:
    label: str
    tap: Tap


@dataclass(frozen=True)
class Question:
    move: MoveId
    player: PlayerId
    text: str
    answers: tuple[Answer, ...]  # the likeliest first: the score stands on it until one is given
    die: int | None = None  # the die whose face would also answer it


def questions(game: Game, waiting: Container[MoveId] = ()) -> list[Question]:
    """The oldest first, less those about moves on which the referee is `waiting`."""
    found = (question for turn in game.turns for question in _about_turn(game, turn))
    return [_onward(question) for question in found if question.move not in waiting]


def _onward(question: Question) -> Question:
    """Marks each answer as also changing the play since, which was entered on the guess."""
    answers = (replace(each, tap=replace(each.tap, onward=True)) for each in question.answers)
    return replace(question, answers=tuple(answers))


def _about_turn(game: Game, turn: Turn) -> Iterator[Question]:
    name = game.setup.name(turn.player)

    def ask(move: Move, text: str, *answers: tuple[str, str]) -> Question:
        options = (Answer(label, Tap(do, move.id)) for label, do in answers)
        return Question(move.id, turn.player, text, tuple(options))

    faults = {fault.move.id: fault.reason for fault in turn.faults}
    # A fault straight after another is only its consequence.
    echoes = {after.id for move, after in pairwise(turn.moves) if move.id in faults}
    asked = False
    for move in turn.moves:
        throw = move.action
        marked = isinstance(throw, Throw) and (throw.doubts.query or throw.doubts.unsure)
        about = (
            list(_about_throw(game, turn, move, throw))
            if isinstance(throw, Throw) and marked
            else []
        )
        asked = asked or bool(about)
        yield from about
        if move.accepted or asked:
            continue
        if move.id in faults.keys() - echoes and turn.ending != Ending.TOO_LATE:
            text = f"This no longer adds up. {faults[move.id]}"
            stand = f"Let it stand at {turn.recorded if turn.ending else turn.points:,}"
            yield ask(move, text, (stand, "accept"), ("Take that move out", "discard"))
        elif move.action == Bank(inferred=True) and turn.ending == Ending.SHORT:
            text = f"Did {name} stop at {turn.points:,}? That is short of {turn.least_bank:,}."
            yield ask(move, text, ("Yes, no score", "accept"), (f"{name} carried on", "carry on"))
    last = turn.moves[-1]
    if turn.ending == Ending.UNFINISHED and not (last.accepted or asked):
        text = f"{name}'s turn never ended, with {turn.points:,} at stake. What happened?"
        if turn.stake and not turn.points:
            text = f"I did not see {name}'s turn. If it scored, open it and write that in."
            yield ask(last, text, ("No score", "accept"))
            return
        banked = [] if turn.why_not_bank else [(f"{name} banked", "finish")]
        yield ask(last, text, ("No score", "accept"), *banked, (f"{name} carried on", "carry on"))


def _about_throw(game: Game, turn: Turn, move: Move, throw: Throw) -> Iterator[Question]:
    def answer(label: str, do: str, die: int | None = None, face: int | None = None) -> Answer:
        return Answer(label, Tap(do, move.id, die, face))

    def ask(text: str, *answers: Answer, die: int | None = None) -> Question:
        return Question(move.id, turn.player, text, answers, die)

    query, name, faces = throw.doubts.query, game.setup.name(turn.player), spell(throw.seen)
    others = dict(_rival_games(game, move)) if query else {}
    differing = {i: each for i, each in others.items() if scores(each) != scores(game)}
    ours, *theirs = labels([game, *differing.values()]) if differing else [""]
    versions = [
        Answer(its, Tap("rival", move.id, choice=i))
        for i, its in zip(differing, theirs, strict=True)
    ]
    # A later farkle has lost whatever this throw was worth.
    farkled = turn.ending == Ending.FARKLE and not turn.faults
    moot = farkled and any(each.move.id > move.id for each in turn.throws)
    for die, why in () if moot else throw.doubts.unsure:
        face = throw.faces[die]
        text = f"{DOUBTS.get(why, 'One die is hard to read.')} Is it a {face}?"
        yes, no_die = (
            answer(f"Yes, a {face}", "correct", die, face),
            answer("Not a die", "correct", die),
        )
        yield ask(text, yes, no_die, die=die)
    if query == Query.LOST:
        yield from [ask(LOST)] * (game.lost and turn is game.turns[-1])
    elif query and UNSEEN in throw.faces and not moot:
        text = f"I see {count_dice(len(throw.seen))}, but more were thrown. "
        text += "Throw the missing one again, or tap its face."
        fits = not versions and corrections.fits_as_seen(game, move.id)
        only = [answer(f"Only {len(throw.seen)} thrown", "as seen")] * fits
        no_throw = [answer("Doesn't count", "discard")] * (not versions)
        nothing = answer("It scored nothing", "accept")
        yield ask(text, nothing, *versions, *only, *no_throw, die=throw.faces.index(UNSEEN))
    elif versions:
        yield ask(WHICH, answer(ours, "accept"), *versions)
    elif query and throw.stray and not others:
        counts = [answer("Count it", "count")] * (len(throw.seen) <= game.rules.dice)
        yield ask(
            f"Was {faces} a throw? It fits nobody's turn.",
            answer("Doesn't count", "accept"),
            *counts,
        )
    elif query in WHY or (query and not (others or UNSEEN in throw.faces)):
        why = WHY.get(query, "I could not follow all of that.").format(faces)
        yield ask(f"{why} Is it right that {name} {outcome(turn)}?", answer("Yes", "accept"))


def _rival_games(game: Game, move: Move) -> Iterator[tuple[int, Game]]:
    """The game under each of a move's rivals, less those that an edit has made impossible."""
    for choice in range(len(move.rivals)):
        with suppress(Refused):
            yield choice, rivals.take(game, move.id, choice)
