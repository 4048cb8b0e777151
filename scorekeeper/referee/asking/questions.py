"""What the players are asked. Each question is about one fact, and never blocks play."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from scorekeeper.edits import taps
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Bank, Move, TakeTurn, Throw
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.scoring import UNSEEN
from scorekeeper.rules.words import count_dice

LOST = "I have lost track of the game, and am not scoring. Whose turn is it?"
WHO, FACE, MISSING = (
    "Who threw this?",
    "What does this die show?",
    "What does the missing die show?",
)
SCORE = "What did {} score?"
WHY = {
    Query.GAP: "I may have missed some play.",
    Query.SLOW: "Too few pictures came to be sure.",
    Query.ROLLED_OUT: "I did not see every die.",
    Query.COUNT: "I did not see every die.",
}
DOUBTS = {
    "cut off": "It is at the edge of the picture.",
    "half hidden": "It is half hidden.",
    "cocked": "It is not lying flat. You may throw it again.",
}


@dataclass(frozen=True)
class Answer:
    label: str
    tap: taps.Change


@dataclass(frozen=True)
class Question:
    """`answers` are the likely ones. A true one is among them or the rest."""

    about: Literal["score", "thrower", "face", "play"]
    move: MoveId
    player: PlayerId
    text: str
    answers: tuple[Answer, ...] = ()
    why: str = ""
    die: int | None = None
    others: tuple[Answer, ...] = ()  # every other answer but a score or a face
    typed: taps.Total | taps.AddTurn | None = None  # for any score, once it is given its points

    @property
    def in_full(self) -> str:
        return f"{self.text} {self.why}".strip()


def questions(game: Game, waiting: Container[MoveId] = ()) -> list[Question]:
    """The oldest first, less those about moves on which the referee is `waiting`."""
    found = [
        e
        for pair in zip(game.turns, game.standings_before, strict=True)
        for e in _about_turn(game, *pair)
    ]
    # Who began a turn bears on the score of the one before, so that is asked first.
    begun = {each.move for each in found if each.about == "thrower"}
    pairs = pairwise(game.turns) if begun else ()
    earlier = (turn for turn, after in pairs if after.throws and after.throws[0].move.id in begun)
    held = {e.id for turn in earlier for e in turn.moves if isinstance(e.action, Bank)}
    own = (turn for turn in game.turns if begun and turn.throws and turn.throws[0].move.id in begun)
    held |= {e.id for turn in own for e in turn.moves if isinstance(e.action, TakeTurn)}
    return [each for each in found if each.move not in waiting and each.move not in held]


def score_answer(move: MoveId, points: int | None) -> Answer:
    if points is None:
        return Answer("Farkle", taps.Farkle(move, later=True, onward=True))
    return Answer(f"{points:,}" if points else "Nothing", taps.Total(points, move, onward=True))


def thrower_answer(game: Game, move: MoveId, player: PlayerId | None) -> Answer:
    label = game.setup.name(player) if player else "It doesn't count"
    return Answer(label, taps.Threw(move, player=player))


def _about_turn(game: Game, turn: Turn, before: Standing) -> Iterator[Question]:
    for move in turn.moves:
        if isinstance(move.action, TakeTurn) and move.action.guessed and not move.accepted:
            yield from [_skipped(game, move, before.due)] * (
                before.due != turn.player and turn.begun
            )
        if isinstance(move.action, Throw) and move.action.doubts:
            yield from _about_throw(game, turn, before, move, move.action)
    if turn.ending not in (None, Ending.TOO_LATE) and (reason := next(_reasons(turn), None)):
        move, why = reason
        offered = [each.throw.doubts.scores for each in turn.throws if each.throw.doubts.scores]
        answers = (score_answer(move.id, e) for e in (offered[0] if offered else _as_written(turn)))
        likely, name = tuple(answers), game.setup.name(turn.player)
        no_turn = Answer(f"{name} had no turn", taps.RemoveTurn(move.id, onward=True))
        others = tuple(e for e in (score_answer(move.id, None), no_turn) if e not in likely)
        typed = taps.Total(0, move.id, onward=True)
        yield Question(
            "score", move.id, turn.player, SCORE.format(name), likely, why, None, others, typed
        )


def _skipped(game: Game, move: Move, player: PlayerId) -> Question:
    """A seat that play seems to have passed over is oftener a turn that the camera has missed."""
    name, typed = game.setup.name(player), taps.AddTurn(move.id, player=player)
    no_turn = Answer(f"{name} had no turn", taps.Accept(move.id))
    answers = Answer("Farkle", taps.AddTurn(move.id, player, later=True)), no_turn
    why = f"I saw no turn before {game.setup.name(move.player)}'s."
    return Question("score", move.id, player, SCORE.format(name), answers, why, typed=typed)


def _about_throw(
    game: Game, turn: Turn, before: Standing, move: Move, throw: Throw
) -> Iterator[Question]:
    doubts = throw.doubts
    if doubts.query == Query.LOST:
        yield from [Question("play", move.id, turn.player, LOST)] * (
            game.lost and turn is game.turns[-1]
        )
    elif doubts.throwers or (throw.stray and doubts.query):
        players = doubts.throwers or (None, turn.player)
        answers = tuple(thrower_answer(game, move.id, each) for each in players)
        rest = (each for each in (*before.playing_from(turn.player), None) if each not in players)
        others = tuple(thrower_answer(game, move.id, each) for each in rest)
        yield Question("thrower", move.id, turn.player, WHO, answers, others=others)
    if throw.stray or _is_moot(turn, move):
        return
    no_throw = thrower_answer(game, move.id, None)
    for die, why in doubts.unsure:
        no_die = Answer("Not a die", taps.Correct(move.id, die, onward=True))
        answers, why = (no_die, no_throw), DOUBTS.get(why, "")
        yield Question("face", move.id, turn.player, FACE, answers, why, die)
    in_play = not turn.ending and bool(turn.throws) and turn.throws[-1].move is move
    if in_play and UNSEEN in throw.faces and doubts.query and not doubts.throwers:
        answers = Answer(f"Only {len(throw.seen)} thrown", taps.AsSeen(move.id)), no_throw
        why = f"I see only {count_dice(len(throw.seen))}. If one rolled away, throw it again."
        yield Question(
            "face", move.id, turn.player, MISSING, answers, why, throw.faces.index(UNSEEN)
        )


def _reasons(turn: Turn) -> Iterator[tuple[Move, str]]:
    """Each move that puts an ended turn's score in question, and why, if that can be said."""
    queried = [e for e in turn.throws if e.throw.doubts.query not in (Query.NONE, Query.LOST)]
    whys = (WHY.get(each.throw.doubts.query) for each in queried)
    why = next(filter(None, whys), "")
    yield from ((each.move, why) for each in queried if each.throw.doubts.scores)
    for each in queried:
        if not (UNSEEN in each.throw.faces and _is_moot(turn, each.move) and each.keeps):
            yield each.move, why
    if any(each.throw.doubts.unsure or each.throw.doubts.throwers for each in turn.throws):
        return  # the answer to that may well mend the rest
    faults = {fault.move.id: fault.reason for fault in turn.faults}
    # A fault straight after another is only its consequence.
    echoes = {after.id for move, after in pairwise(turn.moves) if move.id in faults}
    for move in (each for each in turn.moves if not each.accepted):
        if move.id in faults.keys() - echoes:
            yield move, f"It no longer adds up. {faults[move.id]}"
        elif move.action == Bank(inferred=True) and turn.ending == Ending.SHORT:
            yield move, f"It seemed to stop at {turn.points:,}, short of {turn.least_bank:,}."
    if turn.ending == Ending.UNFINISHED and not turn.moves[-1].accepted:
        unseen = turn.stake and not turn.points
        yield turn.moves[-1], "I did not see that turn." if unseen else "That turn never ended."


def _as_written(turn: Turn) -> tuple[int | None, ...]:
    if turn.ending == Ending.UNFINISHED:
        return (None,) if turn.why_not_bank else (turn.points, None)
    return (None if turn.ending == Ending.FARKLE else turn.recorded,)


def _is_moot(turn: Turn, move: Move) -> bool:
    """Whether a later farkle has lost whatever this throw was worth."""
    return (
        turn.ending == Ending.FARKLE
        and not turn.faults
        and bool(turn.throws)
        and turn.throws[-1].move is not move
    )
