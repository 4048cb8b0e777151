"""What one throw is worth, and which dice may be kept from it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from scorekeeper.rules import DICE, Rules

Faces = tuple[int, ...]
UNSEEN = 0  # a die that was thrown, but whose face nobody has given: it scores nothing


class Keep(NamedTuple):
    faces: Faces  # in rising order
    points: int


NOTHING = Keep((), 0)


def legal_keeps(rules: Rules, faces: Iterable[int]) -> tuple[Keep, ...]:
    """Best first. None at all is a farkle."""
    return _legal_keeps(rules, tuple(sorted(faces)))


def without(faces: Iterable[int], taken: Iterable[int]) -> Faces:
    return tuple(sorted((Counter(faces) - Counter(taken)).elements()))


def spell(faces: Iterable[int]) -> str:
    return " ".join("?" if face == UNSEEN else str(face) for face in faces)


def count_dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


@lru_cache(maxsize=8192)
def _legal_keeps(rules: Rules, faces: Faces) -> tuple[Keep, ...]:
    seen = [face for face in faces if face != UNSEEN]
    choices = {kept for size in range(1, len(seen) + 1) for kept in combinations(seen, size)}
    keeps = [Keep(kept, points) for kept in choices if (points := _points(rules, kept))]
    keeps.sort(key=lambda keep: (-keep.points, -len(keep.faces), keep.faces))
    largest = max(keeps, key=lambda keep: len(keep.faces), default=None)
    if largest and (rules.must_keep_all or (rules.must_roll_hot_dice and largest.faces == faces)):
        return (largest,)
    return tuple(keeps)


@lru_cache(maxsize=8192)
def _points(rules: Rules, kept: Faces) -> int | None:
    """The best way to split these dice into combinations, or None if any die is dead."""
    if not kept:
        return 0
    splits = (
        points + rest
        for size, points in _combinations(rules, kept)
        if points and (rest := _points(rules, kept[size:])) is not None
    )
    return max(splits, default=None)


def _combinations(rules: Rules, kept: Faces) -> Iterator[tuple[int, int]]:
    """The size and worth of each combination that the sorted dice begin with."""
    face = kept[0]
    alike = {
        1: {1: 100, 5: 50}.get(face, 0),
        3: rules.three_ones if face == 1 else 100 * face,
        4: rules.four_alike,
        5: rules.five_alike,
        6: rules.six_alike,
    }
    yield from ((size, points) for size, points in alike.items() if size <= kept.count(face))
    if len(kept) == DICE:
        wholes = {(1,) * 6: rules.straight, (2, 2, 2): rules.three_pairs, (3, 3): rules.two_triples}
        yield DICE, wholes.get(tuple(Counter(kept).values()), 0)
