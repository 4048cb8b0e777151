"""Pairs the turns and the throws of a scorepad with the true game's, whatever either lacks."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from scorekeeper.game.game import Game
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.scoring import Faces

A = TypeVar("A")
B = TypeVar("B")


def aligned(
    ours: Sequence[A], theirs: Sequence[B], likeness: Callable[[A, B], float]
) -> list[tuple[A | None, B | None]]:
    """The pairing in order that has the most likeness in all. Two with none are never paired."""
    best = [[0.0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for i, one in enumerate(ours):
        for j, other in enumerate(theirs):
            paired = best[i][j] + likeness(one, other)
            best[i + 1][j + 1] = max(paired, best[i][j + 1], best[i + 1][j])
    pairs: list[tuple[A | None, B | None]] = []
    i, j = len(ours), len(theirs)
    while i or j:
        own, its = (
            not (j and best[i][j] == best[i][j - 1]),
            not (i and best[i][j] == best[i - 1][j]),
        )
        its = its or not own
        pairs.append((ours[i - 1] if own else None, theirs[j - 1] if its else None))
        i, j = i - own, j - its
    return pairs[::-1]


def shared_dice(one: Faces, other: Faces) -> float:
    """The share of the larger throw's dice that the other has too."""
    return (Counter(one) & Counter(other)).total() / max(len(one), len(other))


def turns_of(game: Game) -> list[Turn]:
    """Those that are on the scorepad, or in play."""
    unplayed = Ending.REMOVED, Ending.TOO_LATE
    return [turn for turn in game.turns if turn.begun and turn.ending not in unplayed]


def paired_turns(
    ours: Sequence[Turn], true: Sequence[Turn]
) -> list[tuple[Turn | None, Turn | None]]:
    """A turn is paired only with one of the same player, and best with one of the same dice."""

    def gist(turn: Turn) -> tuple[Turn, set[Faces], int]:
        return turn, {tuple(sorted(each.throw.faces)) for each in turn.throws}, turn.score

    def likeness(one: tuple[Turn, set[Faces], int], other: tuple[Turn, set[Faces], int]) -> float:
        return (one[0].player == other[0].player) * (
            1 + len(one[1] & other[1]) + (one[2] == other[2])
        )

    pairs = aligned([*map(gist, ours)], [*map(gist, true)], likeness)
    return [(one and one[0], other and other[0]) for one, other in pairs]


def wrong_turns(game: Game, true: Game) -> list[tuple[Turn | None, Turn | None]]:
    """Each turn that has another score than it should, is made up, or is missing."""
    pairs = paired_turns(turns_of(game), turns_of(true))
    return [(own, its) for own, its in pairs if not (own and its and own.score == its.score)]
