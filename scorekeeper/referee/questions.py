"""What the players should be asked. A question is a mark in the game, so it never blocks play."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from scorekeeper.edits import corrections, replay, turns
from scorekeeper.edits.taps import Tap
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Bank, Move, Throw
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.scoring import UNSEEN
from scorekeeper.rules.words import count_dice, either, spell

LOST = "I have lost track of the game, and am not scoring. Whose turn is it?"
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
    """The play since was entered on the strength of the guess, so an answer names that too."""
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
        about = list(_about_throw(game, turn, move)) if isinstance(move.action, Throw) else []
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
            text = f"I did not see {name}'s turn. If it scored, tap its cell and write that in."
            yield ask(last, text, ("No score", "accept"))
            return
        banked = [] if turn.why_not_bank else [(f"{name} banked", "finish")]
        yield ask(last, text, ("No score", "accept"), *banked, (f"{name} carried on", "carry on"))


def _about_throw(game: Game, turn: Turn, move: Move) -> Iterator[Question]:
    throw = move.action
    assert isinstance(throw, Throw)

    def answer(label: str, do: str, die: int | None = None, face: int | None = None) -> Answer:
        return Answer(label, Tap(do, move.id, die, face))

    def ask(text: str, *answers: Answer, die: int | None = None) -> Question:
        return Question(move.id, turn.player, text, answers, die)

    seen = len(throw.seen)
    if throw.stray:
        if throw.doubts.query == Query.LOST:
            if game.lost and turn is game.turns[-1]:
                yield ask(LOST)
        elif throw.doubts.query:
            text = f"Was {spell(throw.faces)} a throw?"
            expected = replay.before(game, move.id).turn.open_counts or {game.rules.dice}
            if throw.doubts.query == Query.COUNT and seen not in {*expected, game.rules.dice}:
                text = f"I see {count_dice(seen)}, and expected {either(expected)}."
            counts = [answer("Count it", "count")] if seen <= game.rules.dice else []
            yield ask(text, answer("Doesn't count", "accept"), *counts)
        return
    for die, why in throw.doubts.unsure:
        face = throw.faces[die]
        text = f"{DOUBTS.get(why, 'One die is hard to read.')} Is it a {face}?"
        yes, no_die = (
            answer(f"Yes, a {face}", "correct", die, face),
            answer("Not a die", "correct", die),
        )
        yield ask(text, yes, no_die, die=die)
    if throw.doubts.query in (Query.COUNT, Query.ROLLED_OUT) and UNSEEN in throw.faces:
        text = f"I see {count_dice(seen)}, and expected {len(throw.faces)}."
        if throw.doubts.query == Query.ROLLED_OUT:
            text = f"I see {count_dice(seen)}, but more were thrown."
        answers = [answer("It scored nothing", "accept"), answer("Doesn't count", "discard")]
        if corrections.fits_as_seen(game, move.id):
            answers.insert(1, answer(f"Only {seen} thrown", "as seen"))
        text += " Throw the missing one again, or tap its face."
        yield ask(text, *answers, die=throw.faces.index(UNSEEN))
    elif throw.doubts.query and (asked := _about_rival(game, turn, move, throw)):
        yield ask(asked[0], *asked[1])


def _about_rival(
    game: Game, turn: Turn, move: Move, throw: Throw
) -> tuple[str, list[Answer]] | None:
    """The question, and its answers, where another explanation was close or none could be had."""
    faces, rival, name = spell(throw.faces), spell(throw.doubts.rival), game.setup.name

    def yes(label: str) -> Answer:
        return Answer(label, Tap("accept", move.id))

    match throw.doubts.query:
        case Query.NO_THROW:
            no = Answer("Doesn't count", Tap("discard", move.id))
            return f"Was {faces} a throw?", [yes("Yes, it counts"), no]
        case Query.DICE:
            unseen = throw.doubts.rival.count(UNSEEN)
            more = f" and {count_dice(unseen)} more" if unseen else ""
            other = Answer(spell(filter(None, throw.doubts.rival)) + more, Tap("rival", move.id))
            return "Which dice were thrown?", [yes(faces), other]
        case Query.KEEP if kept := corrections.throw_before(game, move.id):
            other = Answer(rival, Tap("rival", move.id))
            text = f"What was kept from {spell(kept.throw.faces)}?"
            return text, [yes(spell(kept.keep.faces)), other]
        case Query.BANK:
            return f"Whose throw was {faces}?", [yes(name(turn.player)), *_others(game, turn, move)]
        case Query.WHOSE | Query.THROWER:
            order = game.standing.playing_from(turn.player)
            names = (Answer(name(e), Tap("give turn", move.id, player=e)) for e in order)
            missed = "I may have missed some play. " * (throw.doubts.query == Query.WHOSE)
            return f"{missed}Who threw {faces}?", list(names) or [yes(name(turn.player))]
        case Query.GAP:
            text = f"I may have missed some play around {faces}. Is the scorepad right?"
            return text, [yes("Yes, it is right"), *_others(game, turn, move)]
        case Query.SLOW:
            text = f"Too few pictures came to be sure of {faces}. Is it right?"
            return text, [yes("Yes, it is right"), Answer("Doesn't count", Tap("discard", move.id))]
    return None


def _others(game: Game, turn: Turn, move: Move) -> list[Answer]:
    """The throw may be the next player's, after a bank; or, if it opens a turn, the last one's."""
    if heir := turns.heir(game, move.id):
        return [Answer(f"{game.setup.name(heir)}, after a bank", Tap("hand over", move.id))]
    before = game.turns[: game.turns.index(turn)][-1:]
    if before and turn.throws and turn.throws[0].move == move and before[0].moves[-1].inferred:
        name, bank = game.setup.name(before[0].player), before[0].moves[-1].id
        return [Answer(f"{name} carried on", Tap("carry on", bank))]
    return []
