"""The likeliest versions of a visit, from the net's weight for each thing that a die may be.

A version says which dice tumbled, and which earlier rest each other die came from. No two come
from the same one. Sets of the visit's rests are numbered by their bits.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

ALONE = "tumbled", "put down", "no die"  # what a rest may be, if it is no earlier one
MOVES = "moved", "knocked", "unmoved"  # and how an earlier one may have become it
KINDS = "throw", "more", "idle"  # dice that tumble begin a throw, belong to the last, or neither
WAYS = "rolled", "let fall"
MOST_COUNTED = 7  # dice that tumble together. The net weighs any more as so many.
LEAST, FOR_EACH_COUNT = 1e-6, 4  # of the versions that are kept

Weights = NDArray[np.float64]


class Version(NamedTuple):
    chance: float
    tumbled: list[int]  # places among the visit's rests
    put_down: list[int]
    moves: list[tuple[int, int, str]]  # each with its earlier rest's place, and one of `MOVES`


@cache
def members(count: int) -> NDArray[np.bool_]:
    """For each set of so many rests, whether each is in it."""
    return np.asarray(np.arange(1 << count)[:, None] >> np.arange(count) & 1, bool)


@cache
def without(count: int) -> NDArray[np.intp]:
    """For each set, and each rest, the set without it."""
    return np.asarray(np.arange(1 << count)[:, None] & ~(1 << np.arange(count)))


def explained(alone: Any, moved: Any, member: Any) -> Any:
    """For each set, the total weight of the ways in which none of it tumbled.

    `alone` is by rest, and `moved` by rest and then by source. They are arrays of NumPy or, in
    training, of PyTorch, and `member` is `members` as the same kind of array.
    """
    total = (alone[..., None, :] * member + (1 - member)).prod(-1)
    for source in range(moved.shape[-1]):
        ways = total[..., without(member.shape[1])] * moved[..., None, :, source] * member
        total = total + ways.sum(-1)
    return total


def versions(alone: Weights, moves: Weights, counts: Weights) -> list[Version]:
    """The likeliest first, and some for each number of dice, which only the rules can judge."""
    member, possible = members(len(alone)), np.flatnonzero(moves.sum(axis=(0, 2)))
    sizes, moved = member.sum(axis=1), moves[:, possible].sum(axis=2)
    others = explained(alone[:, 1:].sum(axis=1), moved, member.astype(float))[::-1]
    weights = np.where(member, alone[:, 0], 1).prod(axis=1) * others
    weights *= counts[np.minimum(sizes, MOST_COUNTED)]
    chances, taken, found = weights / weights.sum(), np.zeros(len(alone) + 1), []
    for each in np.argsort(-chances)[: np.count_nonzero(chances > LEAST)]:
        taken[sizes[each]] += 1
        if taken[sizes[each]] <= FOR_EACH_COUNT:
            version = Version(float(chances[each]), np.flatnonzero(member[each]).tolist(), [], [])
            for rest, source in _matched(np.flatnonzero(~member[each]), alone, moves):
                if source is not None:
                    version.moves.append((rest, source, MOVES[moves[rest, source].argmax()]))
                elif alone[rest, 1] > alone[rest, 2]:
                    version.put_down.append(rest)
            found.append(version)
    return found


def _matched(
    rests: NDArray[np.intp], alone: Weights, moves: Weights
) -> Iterator[tuple[int, int | None]]:
    """Each of these rests with its likeliest source, if it has one. The plainest choose first."""
    gains = moves[rests].sum(axis=2) / alone[rests, 1:].sum(axis=1, keepdims=True)
    sources: dict[int, int] = {}
    while gains.max(initial=0) > 1:
        row, source = map(int, np.unravel_index(gains.argmax(), gains.shape))
        sources[row], gains[row], gains[:, source] = source, 0, 0
    return ((int(rest), sources.get(row)) for row, rest in enumerate(rests))
