"""Says which die is which: from one reading to the next, and after dice were out of sight."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeVar

from vision.reading import Die, Point
from vision.track import SAME_PLACE, STILL, Track
from vision.witness import Arrival, Witness

T = TypeVar("T")

LONGEST_SLIDE = 1.5  # die widths between two readings
LONGEST_KNOCK = 2.5
ONE_DIE = 0.8  # from a top face to a side
JUST_NOW = 0.3  # seconds
# How long a die may be out of sight and still be known by its face. Nobody picks dice up and
# throws them within a second.
OUT_OF_SIGHT: dict[Arrival, float] = {"tumbled": 0.9, "unknown": 3.0, "placed": 10.0, "there": 10.0}


def follow(
    tracks: Sequence[Track], dice: Sequence[Die], witness: Witness, time: float
) -> dict[Track, Die]:
    """The reading of each track that is still in sight. Dice that land are not among them."""
    live = [track for track in tracks if not track.gone]
    fresh = [track for track in live if time - track.seen.time <= JUST_NOW]
    dx, dy = _drift(fresh, dice)

    def unmoved(track: Track, die: Die) -> bool:
        if track.lies_as(die) or (track in fresh and track.lies_as(die, dx, dy)):
            return True
        if track.die.gap(die) > SAME_PLACE:
            return False
        spoilt = track.arrival and die.doubt and not (track.pattern or track.vacated)
        return bool(spoilt) or witness.unchanged(die, track.seen)

    def slid(track: Track, die: Die) -> bool:
        near = track.die.gap(die) < LONGEST_SLIDE and track.die.value == die.value
        return near and not track.pattern and not witness.unchanged(track.die, track.seen)

    known = [track for track in live if track.arrival]
    pairs = dict(_pair(known, dice, unmoved, _gap))
    for candidates, fits in (
        ([track for track in live if not track.arrival], unmoved),
        ([track for track in known if track in fresh and track not in pairs], slid),
    ):
        left = [die for die in dice if die not in pairs.values()]
        pairs.update(_pair(candidates, left, fits, _gap))
    moved = {track: die for track, die in pairs.items() if not track.lies_as(die)}
    drifted = [track for track, die in moved.items() if track.lies_as(die, dx, dy)]
    for track, die in moved.items():
        if track in drifted:
            track.anchor = track.anchor.moved(dx, dy)
        elif track.arrival and not die.doubt:
            track.anchor = die
    if len(drifted) * 2 > len(pairs):  # the dice out of sight have moved with the picture too
        for track in (track for track in tracks if track not in pairs):
            track.anchor, track.die = track.anchor.moved(dx, dy), track.die.moved(dx, dy)
    return pairs


def recognise(lost: Sequence[Track], new: Sequence[Track], arrival: Arrival) -> dict[Track, Track]:
    """Which of the dice that have come to rest are old ones: set aside, nudged or knocked."""

    def away(old: Track, track: Track) -> float:
        return track.since - old.seen.time

    def same_face(old: Track, track: Track) -> bool:
        in_place = arrival != "tumbled" and old.lies_as(track.die)
        in_place |= not old.vacated and old.die.gap(track.die) < SAME_PLACE
        in_time = -JUST_NOW < away(old, track) <= OUT_OF_SIGHT[arrival]
        return old.die.value == track.die.value and (in_place or in_time)

    def knocked(old: Track, track: Track) -> bool:
        soon = -JUST_NOW < away(old, track) <= OUT_OF_SIGHT["tumbled"]
        return soon and not old.handled and old.die.gap(track.die) < LONGEST_KNOCK

    def cost(old: Track, track: Track) -> float:
        return (
            old.die.gap(track.die) + 3 * away(old, track) + 3 * (old.die.value != track.die.value)
        )

    pairs = dict(_pair(lost, new, same_face, cost))
    # A throw's faces match some old ones by chance, but seldom all.
    if len(pairs) == len(new) or (arrival in ("placed", "there") and len(pairs) > len(new) * 0.7):
        return pairs
    return dict(_pair(lost, new, knocked, cost))


def without_doubles(tracks: Sequence[Track], unsighted: Collection[Track]) -> list[Track]:
    """One die may be followed twice, as when its side was once taken for its top."""
    plain = [track for track in tracks if track.arrival and not (track.hidden or track.faint)]

    def doubles(track: Track, other: Track) -> bool:
        if track.faint or (track in unsighted and not track.arrival):
            return other.die.gap(track.die) < ONE_DIE
        return other.id < track.id and track in plain and other.die.gap(track.die) < SAME_PLACE

    return [track for track in tracks if not any(doubles(track, other) for other in plain)]


def _gap(track: Track, die: Die) -> float:
    return track.die.gap(die)


def _pair(
    tracks: Sequence[Track],
    others: Sequence[T],
    fits: Callable[[Track, T], bool],
    cost: Callable[[Track, T], float],
) -> Iterator[tuple[Track, T]]:
    """The cheapest pairs first, each track and each other at most once."""
    pairs = [(track, other) for track in tracks for other in others if fits(track, other)]
    pairs.sort(key=lambda pair: cost(*pair))
    while pairs:
        track, other = pairs[0]
        yield track, other
        pairs = [pair for pair in pairs if pair[0] is not track and pair[1] is not other]


def _drift(tracks: Sequence[Track], dice: Sequence[Die]) -> Point:
    """How far the whole picture has moved, as when a phone is held in the hand."""
    shifts = [
        (die.x - track.anchor.x, die.y - track.anchor.y, die.size)
        for track in tracks
        for die in dice
        if die.value == track.anchor.value and track.anchor.gap(die) < 1
    ]
    groups = [[b for b in shifts if math.dist(a[:2], b[:2]) < 1.5 * STILL * a[2]] for a in shifts]
    most = max(groups, key=len, default=[])
    if len(most) < max(2, len(dice) / 2):
        return 0, 0
    return sum(shift[0] for shift in most) / len(most), sum(shift[1] for shift in most) / len(most)
