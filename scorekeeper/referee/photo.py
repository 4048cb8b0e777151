"""A photo of one throw, as a move. It may also show the dice that were kept before."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.edits import corrections, inference, rivals
from scorekeeper.errors import Refused
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Throw
from scorekeeper.referee.continuations import Continuation, throw_id
from scorekeeper.referee.doubts import Mark
from scorekeeper.referee.hypothesis import Hypothesis
from scorekeeper.rules.scoring import UNSEEN, Faces, without

KEPT_IN_THE_PHOTO = 0.5
BANK_UNPRESSED = 0.5  # whoever takes the photos has the page in their hand
ASK = 0.03  # lower than for the camera, since no later sight of the table can settle it


class PhotoDie(NamedTuple):
    face: int
    doubt: str = ""
    faint: bool = False  # it may be no die at all


class Entered(NamedTuple):
    game: Game
    move: MoveId
    dice: dict[int, int]  # which of the photo's dice has each place in that throw


def with_photo(game: Game, dice: Sequence[PhotoDie]) -> Entered:
    """Enters a photo's dice as a throw. The count in play settles whether a faint one is a die."""
    game.refuse_if_won()
    table, every = Hypothesis.of(game), list(range(len(dice)))
    plain, last = [i for i in every if not dice[i].faint], table.position.last
    faces = sorted(dice[i].face for i in plain)
    seen = sorted(last.throw.seen) if last else None
    if seen and faces in (seen, sorted([*seen, *(die.face for die in table.kept)])):
        raise Refused("Those dice are on the scorepad already. If they came up again, type them.")
    missing = [i for i, face in enumerate(last.throw.faces) if face == UNSEEN] if last else []
    if last and game.turn.throws and 0 < len(plain) <= len(missing):
        found = dict(zip(missing, plain, strict=False))  # what rolled away has been thrown again
        for place, die in found.items():
            game = corrections.correct(game, last.move.id, place, dice[die].face, dice[die].doubt)
        return Entered(game, last.move.id, found)
    if ranked := _ranked(table, dice, plain) or _ranked(table, dice, every):
        return _likeliest(table, dice, ranked)
    move = game.next_id
    return Entered(inference.enter(game, _throw(dice, plain), move), move, dict(enumerate(plain)))


# A weight, a continuation, and which of the photo's dice were thrown.
Candidate = tuple[float, Continuation, list[int]]


def _ranked(table: Hypothesis, dice: Sequence[PhotoDie], shown: list[int]) -> list[Candidate]:
    continuations = (
        continuation
        for continuation in table.position.continuations
        if not continuation.out_of_turn
    )
    candidates = (
        each
        for continuation in continuations
        for each in _candidates(table, continuation, dice, shown)
    )
    return sorted(candidates, key=lambda each: -each[0])


def _candidates(
    table: Hypothesis, continuation: Continuation, dice: Sequence[PhotoDie], shown: list[int]
) -> Iterator[Candidate]:
    """The photo shows only the throw, or the last keep too, or all that was kept."""
    earlier = (
        tuple(die.face for die in table.kept) if continuation.count < table.game.rules.dice else ()
    )
    for kept in dict.fromkeys([(), continuation.kept, continuation.kept + earlier]):
        thrown = list(shown)
        for face in kept:
            thrown = [
                i for i in thrown if i != next((e for e in thrown if dice[e].face == face), -1)
            ]
        faces = tuple(dice[i].face for i in shown)
        if len(thrown) == continuation.count and not without(kept, faces):
            prior = continuation.chance * BANK_UNPRESSED**continuation.banks
            prior *= KEPT_IN_THE_PHOTO if continuation.kept or earlier else 1
            yield prior * _chance_of(tuple(dice[i].face for i in thrown)), continuation, thrown


def _likeliest(table: Hypothesis, dice: Sequence[PhotoDie], ranked: list[Candidate]) -> Entered:
    # The number of dice alone is no sign of a springboard: the page says to press Bank first.
    _, continuation, thrown = next(
        (e for e in ranked if not (e[1].banks and e[1].springboard)), ranked[0]
    )
    first_id, total = table.game.next_id, sum(weight for weight, _, _ in ranked)
    game, move = (
        table.position.thrown(continuation, _throw(dice, thrown), first_id, False),
        throw_id(first_id),
    )
    # Of the others, only a turn that passed instead, or did not, is worth a question.
    others = [e for e in ranked if len(e[2]) != len(thrown) and e[1].player != continuation.player]
    if sum(weight for weight, _, _ in others) >= ASK * total:
        other = table.position.thrown(others[0][1], _throw(dice, others[0][2]), first_id, False)
        game = Mark(move, Query.DICE, (rivals.between(game, other),)).on(game)
    return Entered(game, move, dict(enumerate(thrown)))


def _chance_of(faces: Faces) -> float:
    """Of throwing these faces, in any order."""
    orders = math.factorial(len(faces)) / math.prod(map(math.factorial, Counter(faces).values()))
    return float(orders / 6 ** len(faces))


def _throw(dice: Sequence[PhotoDie], chosen: Sequence[int]) -> Throw:
    unsure = tuple((place, dice[i].doubt) for place, i in enumerate(chosen) if dice[i].doubt)
    return Throw(tuple(dice[i].face for i in chosen)).unsure_of(unsure)
