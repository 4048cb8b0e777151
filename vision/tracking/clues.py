"""What the net is given about one visit of a hand: each rest, and each pair of rests.

It is told only where there were arms, hands and motion, and how alike two dice are. No picture
reaches it, so what it has learnt from renders does not depend on how they look.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from vision.reading.results import Doubt
from vision.tracking.moments import Array, Moments
from vision.tracking.rests import Ending, TrackedRest

# In seconds.
GOING = np.array([0, 0, 0.15, 0.3, 0.6, 1.0])  # after a die was last seen
COMING = np.array([-2.6, -1.8, -1.2, -0.8, -0.5, -0.3, -0.15, 0, 0.3, 0.6, 1.2])
OVERLAP = 0.3  # for which a die may seem to be in two places
FOLLOWED = 6.0  # from one rest to the next, within which the way between is looked at
# In die widths.
RINGS = np.outer((0.3, 1.0, 1.7, 2.7), np.exp(1j * np.arange(12) * math.tau / 12))
ON_A_DIE = np.array([0, 0.35, -0.35, 0.35j, -0.35j])
BEHIND = 1.5  # a die that is about to strike another
FAR = 12.0
ON_THE_WAY = np.linspace(0, 1, 5)  # shares of the way from one rest to another, or of the time
EXACT = 23, 15  # the first so many clues about a rest, and a pair, do not come from masks


class Given(NamedTuple):
    """The visit's own rests come first."""

    rests: Array  # by rest
    pairs: Array  # by the visit's rest, and then by any rest
    possible: Array  # likewise: whether the second had gone in time to be the same die


def given(moments: Moments, rests: Sequence[TrackedRest], new: int) -> Given:
    """The first `new` of the rests are the visit's."""
    places = np.array([complex(*rest.place) for rest in rests])
    began, gone = (
        np.array(e) for e in zip(*((r.began, bool(r.ending)) for r in rests), strict=True)
    )
    until = np.array([rest.seen if rest.ending else moments.now for rest in rests])
    away = began[:new, None] - until
    possible = gone & (began < began[:new, None]) & (away > -OVERLAP)
    own: tuple[ArrayLike, ...] = (
        [(rest.tumbled, rest.went_on) if i >= new else (0, 0) for i, rest in enumerate(rests)],
        np.arange(len(rests)) < new,
        *map(_seconds, (began - began[0], until - began[0], until - began, moments.now - began)),
        np.minimum(4, moments.inset(places)) / 2,
        [_state(rest, moments.width) for rest in rests],
        _coming(moments, places, began),
        _going(moments, places, until) * (gone & (until > moments.times[0]))[:, None],
        np.array([rest.motion for rest in rests]),
    )
    to, source = np.nonzero(possible & (away < FOLLOWED))
    ways = _ways(moments, places[source], until[source], places[to], began[to])
    between = np.zeros((*possible.shape, ways.shape[1]))
    between[to, source] = ways
    far = abs(places[:new, None] - places) / moments.width
    pairs = (
        np.eye(*possible.shape),
        possible,
        np.log(0.1 + far),
        np.exp(-far[..., None] / (0.3, 1, 3)),
        _seconds(began[:new, None] - began),
        np.where(gone, _seconds(away), -2),
        *_likeness(rests, new),
        between,
    )
    return Given(
        np.column_stack(own).astype(np.float32), np.dstack(pairs).astype(np.float32), possible
    )


def _state(rest: TrackedRest, width: float) -> list[float]:
    doubt = rest.die.doubt if rest.die else "unclear"
    return [
        *(rest.ending == each for each in get_args(Ending)),
        *(doubt == each for each in get_args(Doubt)),
        *(math.log(1.003 - each) / 3 for each in (rest.real, max(rest.faces))),
        rest.real,
        rest.heat,
        3 * math.log(rest.size / width),
        rest.clearance is None,
    ]


def _coming(moments: Moments, places: Array, began: Array) -> Array:
    """The track of the nearest hand, as each die came."""
    times = began[:, None] + COMING
    known = (moments.times[0] < times) & (times < moments.now + 0.05)
    hands = moments.hand(moments.at(times), places[:, None])
    there = (hands["area"] > 0) & known
    steps = abs(np.diff(hands["tip"], prepend=0)) / moments.width * there * np.roll(there, 1, 1)
    steps[:, 0] = 0
    sizes = (np.log1p(each * there) / 2 for each in (hands["area"], hands["motion"], 4 * steps))
    return np.hstack([~known, there, _nearness(moments, hands, places[:, None]) * known, *sizes])


def _going(moments: Moments, places: Array, until: Array) -> Array:
    """What was round each die as it went out of sight."""
    then = moments.at(until[:, None] + GOING, np.arange(len(GOING)) == 1)
    round_it = places[:, None, None, None] + RINGS * moments.width
    rings = np.sqrt(moments.signs(then[..., None, None], round_it).mean(axis=3))
    near = _nearness(moments, moments.hand(then, places[:, None]), places[:, None])
    return _rows(rings, near, moments.upheavals[then])


def _likeness(rests: Sequence[TrackedRest], new: int) -> list[Array]:
    """In face, colour, size and angle."""
    faces, poses = np.array([e.faces for e in rests]), np.array([_pose(e) for e in rests])
    colours = np.log(np.array([rest.colour for rest in rests]) + 20)
    sizes, tints = np.log([rest.size for rest in rests]), colours[:new, None] - colours
    turns = poses[:new, None] * poses.conjugate()
    return [
        faces[:new] @ faces.T,
        faces[:new] @ faces.T[::-1],  # opposite sides: a knock seldom turns a die so far
        np.log(0.01 + tints.std(axis=2)) + 3,
        np.log(0.03 + abs(tints.mean(axis=2))) + 2,
        5 * abs(sizes[:new, None] - sizes),
        turns.real,
        abs(turns) * np.exp(-3 * abs(np.angle(turns))),
    ]


def _ways(moments: Moments, start: Array, left: Array, end: Array, came: Array) -> Array:
    """What passed between each two places, from the one die's going until the other's coming."""
    width, ahead = moments.width, np.exp(1j * np.angle(end - start))
    way = start[:, None] + (end - start)[:, None] * ON_THE_WAY
    stops = np.column_stack([start - BEHIND * width * ahead, way])[:, None]
    first = moments.times[moments.at(left, 1)]
    then = moments.at(first[:, None] + (came - first)[:, None] * ON_THE_WAY * 0.9)
    passing = moments.signs(then[..., None, None], stops[..., None] + ON_A_DIE * width).mean(axis=3)
    spotted = np.exp(-2 * moments.to_a_spot(then[..., None], stops) ** 2)

    # Which way loose things left the one place, and came to the other.
    sides = []
    for place, time, step in ((start, left, 1), (end, came, -1)):
        near = moments.at(time[:, None], step * np.arange(3))[..., None]
        stirred = moments.signs(near, place[:, None, None] + RINGS.ravel() * width)[..., 2]
        sides.append(stirred @ RINGS.ravel() / (2 + stirred.sum(axis=2)) / ahead[:, None])
    side = np.hstack(sides)

    # A hand that carries a die stays in the picture, and holds it alike at both ends.
    often = moments.at(first[:, None] + (came - first)[:, None] * np.linspace(0, 0.95, 16))
    hands = moments.hand(often, start[:, None] + (end - start)[:, None] * np.linspace(0, 1, 16))
    there, tips, entries = hands["area"] > 0, hands["tip"], hands["entry"]
    detours = abs(tips - start[:, None]) + abs(tips - end[:, None]) - abs(end - start)[:, None]
    lengths = (
        np.where(
            there[:, 0] & there[:, -1], abs(tips[:, -1] - end - tips[:, 0] + start), FAR * width
        ),
        np.where(there[:, 0] & there[:, -1], abs(entries[:, -1] - entries[:, 0]), FAR * width),
        (detours * there).max(axis=1, initial=0),
        (abs(np.diff(tips)) * there[:, 1:] * there[:, :-1]).sum(axis=1),
    )
    return _rows(
        passing,
        spotted,
        _nearness(moments, moments.hand(then, way), way),
        side.real,
        abs(side.imag),
        there.mean(axis=1),
        np.log1p(abs(moments.at(came) - moments.at(left))) / 2,
        *(np.log1p(each / width) for each in lengths),
    )


def _pose(rest: TrackedRest) -> complex:
    """Its angle, four times over, so that a quarter turn is none. A lone pip shows none."""
    pips = [complex(*each) for each in rest.die.pips] if rest.die else []
    total = sum((each - sum(pips) / len(pips)) ** 4 for each in pips)
    return total / abs(total) if total else 0j


def _nearness(moments: Moments, hands: Array, places: Array) -> Array:
    """Of a hand's tip: over 2 on the die, and 0 far off."""
    far = np.minimum(FAR, abs(hands["tip"] - places) / moments.width)
    return np.asarray(np.log((FAR + 1) / (1 + far)))


def _seconds(seconds: Array) -> Array:
    """Fine near 0, and coarse far off."""
    return np.asarray(np.arcsinh(5 * seconds) / 2)


def _rows(*arrays: Array) -> Array:
    return np.hstack([each.reshape(len(each), math.prod(each.shape[1:])) for each in arrays])
