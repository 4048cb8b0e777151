"""What one throw is worth, and which dice may be kept from it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from scorekeeper.rules.rule_sets import Rules, alike, from_triple, triple

Faces = tuple[int, ...]
UNSEEN = 0  # a die that was thrown, but whose face nobody has given: it scores nothing


class Keep(NamedTuple):
    faces: Faces  # in rising order
    points: int


NOTHING = Keep((), 0)


def legal_keeps(rules: Rules, faces: Iterable[int], held: Faces = ()) -> tuple[Keep, ...]:
    """Every legal keep from a throw, the best first. A farkle has none.

    `held` is the sets already kept that these dice may add to.
    """
    return _legal_keeps(rules, tuple(sorted(faces)), held)


def held_after(rules: Rules, held: Faces, kept: Faces) -> Faces:
    """The sets that later dice may add to, after this keep. The caller clears them on hot dice."""
    if not rules.add_to_triples:
        return ()
    return tuple(sorted((*held, *(face for face in kept if face in held or kept.count(face) > 2))))


def may_bank(rules: Rules, kept: Faces, hot: bool) -> bool:
    """Whether a turn may be banked straight after this keep, which may have made `hot` dice."""
    is_a_set = rules.must_roll_after_a_set and any(kept.count(face) > 2 for face in kept)
    return not (is_a_set or (hot and rules.must_roll_hot_dice))


def wins_at_once(rules: Rules, faces: Faces) -> bool:
    all_alike = faces == faces[:1] * rules.dice and any(faces)
    return all_alike and (rules.all_alike_wins or (rules.six_ones_win and faces[0] == 1))


def without(faces: Iterable[int], taken: Iterable[int]) -> Faces:
    left = sorted(faces)
    for face in taken:
        if face in left:
            left.remove(face)
    return tuple(left)


@lru_cache(maxsize=8192)
def _legal_keeps(rules: Rules, faces: Faces, held: Faces) -> tuple[Keep, ...]:
    if rules.four_twos_farkle and faces.count(2) >= 4 and not wins_at_once(rules, faces):
        return ()
    seen = [face for face in faces if face != UNSEEN]
    choices = {kept for size in range(1, len(seen) + 1) for kept in combinations(seen, size)}
    worth = partial(_added, rules, held) if held else partial(_points, rules)
    keeps = [Keep(kept, points) for kept in choices if (points := worth(kept))]
    if not keeps and rules.nothing and len(seen) == rules.dice:
        return (Keep(faces, rules.nothing),)
    keeps.sort(key=lambda keep: (-keep.points, -len(keep.faces), keep.faces))
    largest = max(keeps, key=lambda keep: len(keep.faces), default=None)
    if largest and (rules.must_keep_all or (rules.must_roll_hot_dice and largest.faces == faces)):
        return (largest,)
    return tuple(keeps)


def _added(rules: Rules, held: Faces, kept: Faces) -> int | None:
    """The points of a keep that may raise the `held` sets, or None if any die scores nothing."""
    raising = tuple(face for face in kept if face in held)
    rest = _points(rules, without(kept, raising))
    before, after = _points(rules, held), _points(rules, tuple(sorted(held + raising)))
    return None if rest is None or before is None or after is None else rest + after - before


@lru_cache(maxsize=8192)
def _points(rules: Rules, kept: Faces) -> int | None:
    """The points of the best split into combinations, or None if any die scores nothing."""
    if not kept:
        return 0
    splits = (
        points + rest
        for used, points in _combinations(rules, kept)
        if points and (rest := _points(rules, without(kept, used))) is not None
    )
    return max(splits, default=None)


def _combinations(rules: Rules, kept: Faces) -> Iterator[tuple[Faces, int]]:
    """Yields combinations among the sorted dice, with their points. Every split uses one."""
    face = kept[0]
    yield (face,), {1: 100, 5: 50}.get(face, 0)
    for count in range(3, kept.count(face) + 1):
        yield kept[:count], triple(rules, face) if count == 3 else alike(rules, face, count)
    if len(kept) < 5:
        return
    shapes = {
        (2, 3): from_triple(rules, max(kept, key=kept.count), rules.full_house),
        (2, 2, 2): rules.three_pairs,
        (2, 4): rules.four_and_pair,
        (3, 3): rules.two_triples,
        (1,) * 6: rules.straight,
    }
    runs: dict[Faces, int] = {
        (1, 2, 3, 4, 5): rules.low_straight,
        (2, 3, 4, 5, 6): rules.high_straight,
    }
    for used in {kept, *combinations(kept, 5)}:
        yield used, runs.get(used) or shapes.get(tuple(sorted(Counter(used).values())), 0)
