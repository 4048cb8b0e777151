"""Whose arm it was, by where each player's has come from and how it has looked."""

import math
import statistics
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.game.continuations import Continuation
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.referee import priors
from scorekeeper.referee.evidence import Arm, Colour
from scorekeeper.referee.likelihoods import TRUST, alike
from scorekeeper.referee.position import Position

# In seconds.
THROWING, WITHDRAWING = 1.7, 0.3  # before the dice stop, and after
FADING = 0.4  # an onlooker may move more than the thrower, but the thrower is there as they stop
GATHERING = 1.5
LONGEST_IN_HAND = 12.0
LEAST_MOTION = 2.0  # square die widths
ONE_ARM = 30.0  # degrees
REMEMBERED = 8  # throws of each player, so that seats are learnt again when people move
MOVED = 0.25  # a player has shifted, or changed hands, and throws as they did last
CLEAR_ODDS = 5.0  # the usual odds between two players, for their arms to tell them apart
COLOUR_TELLS = 4.0  # the most that skin or a sleeve can say for a player
UNLIKE = 0.1  # a fit so poor that several signs must differ


class ArmSeen(NamedTuple):
    """The arm behind one throw. Any part may have gone unseen."""

    throwing: float | None = None  # bearings
    gathering: float | None = None
    skin: Colour | None = None
    sleeve: Colour | None = None


Known = tuple[ArmSeen, ...]  # one player's, the latest first


def arm_behind(arms: Iterable[Arm], since: float, time: float, thrown: bool = True) -> ArmSeen:
    """The arm behind dice picked up after `since`, and that landed at `time` if `thrown`."""
    recent = [
        arm
        for arm in arms
        if max(since, time - LONGEST_IN_HAND) < arm.began < time + WITHDRAWING * thrown
    ]
    end = time - THROWING / 2 * thrown
    latest = max((arm.ended for arm in recent if arm.covered and arm.ended <= end), default=-1e10)
    reaching = [arm for arm in recent if latest - GATHERING < arm.ended <= latest]
    gathering, by_reach = _main_arm(reaching, latest)
    late = [arm for arm in recent if thrown and arm.ended > time - THROWING]
    throwing, by_throw = _main_arm(late, time)
    # Someone else may have passed the dice.
    passed = throwing is not None and gathering is not None and abs(_turn(throwing, gathering)) > 60
    seen = by_throw + ([] if passed else by_reach)
    skin, sleeve = _median([arm.skin for arm in seen]), _median([arm.sleeve for arm in seen])
    return ArmSeen(throwing, gathering, skin, sleeve)


class Seats:
    def __init__(self, arms: Mapping[MoveId, ArmSeen], throwers: dict[MoveId, PlayerId]) -> None:
        """`arms` and `throwers` give each recent throw's arm and player, by its move."""
        self._known: dict[int, Known] = {}
        for move, player in reversed(throwers.items()):
            if move in arms and len(own := self._known.get(player, ())) < REMEMBERED:
                self._known[player] = *own, arms[move]
        unlike = [_unlike(*pair) for own in self._known.values() for pair in pairwise(own)]
        # An onlooker's arm, or two that are seen as one: every sign misleads at once.
        self._misleading = (4 * priors.RARELY + sum(unlike)) / (4 + len(unlike))

    def fits(self, seen: ArmSeen, players: Sequence[int]) -> dict[int, float]:
        """How well this arm fits each player."""
        known = {each: _fits(seen, self._known[each]) for each in players if each in self._known}
        anyone = sum(known.values()) / len(known) if known else 1
        # A player who has yet to throw may sit anywhere, even beside another.
        fits = {each: known.get(each, 0.8 + 0.2 * anyone) for each in players}
        return {each: self._misleading + (1 - self._misleading) * fit for each, fit in fits.items()}

    def tell_apart(self, one: int, other: int) -> bool | None:
        """Whether their throws so far could each have been told from the other's."""
        return _tell_apart(self._known.get(one, ()), self._known.get(other, ()))


@lru_cache(maxsize=256)
def _tell_apart(a: Known, b: Known) -> bool | None:
    odds = [
        _fits(seen, own[:i] + own[i + 1 :]) / _fits(seen, theirs)
        for own, theirs in ((a, b), (b, a))
        for i, seen in enumerate(own[:4])
        if len(own) > 1 and theirs
    ]
    return statistics.median(odds) > CLEAR_ODDS if odds else None


def by_arm(
    position: Position, seats: Seats, seen: ArmSeen
) -> tuple[dict[int, float], dict[Continuation, float]]:
    """The likelihood of this arm for each player, and for each continuation."""
    player, chances = position.game.turn.player, position.continuations
    fits = seats.fits(seen, list(position.game.standing.totals))
    anyone = priors.THROWS_FOR_ANOTHER * statistics.fmean(fits.values())
    found = {e: fits[e.player] + anyone * priors.OFTEN**e.goes_on for e in position.continuations}
    for continuation in (continuation for continuation in found if continuation.banks):
        same = sum(
            chances[each] for each in found if each.goes_on and each.count == continuation.count
        )
        if not same or fits[continuation.player] > CLEAR_ODDS * fits[player]:
            continue
        if not any(seen) or seats.tell_apart(player, continuation.player) is False:
            # With nothing to go by, the turn is never taken from a player unasked.
            found[continuation] = (
                min(priors.BANK_UNPRESSED, 0.8 * same / chances[continuation]) * fits[player]
            )
    return fits, found


@lru_cache(maxsize=1024)
def _unlike(one: ArmSeen, other: ArmSeen) -> bool:
    return _fits(one, (other,)) < UNLIKE


@lru_cache(maxsize=4096)
def _fits(seen: ArmSeen, known: Known) -> float:
    """The likelihood that an arm is the `known` one, as a ratio to any arm from anywhere."""
    throws = _seat(seen.throwing, [each.throwing for each in known], TRUST.seat_spread[0])
    reaches = _seat(seen.gathering, [each.gathering for each in known], TRUST.seat_spread[1])
    skin = _colour(seen.skin, [each.skin for each in known], 0.015, 0.12)
    sleeve = _colour(seen.sleeve, [each.sleeve for each in known], 0.04, 0.3)
    return float(throws * reaches ** (1 if seen.throwing is None else 0.75) * skin * sleeve)


def _seat(bearing: float | None, known: Sequence[float | None], usual: float) -> float:
    """Some arms always come from one place, and others from all about: each has its own spread."""
    seen = [each for each in known if each is not None]
    if bearing is None or not seen:
        return 1
    middle = min(seen, key=lambda one: sum(abs(_turn(one, each)) for each in seen))
    middle += statistics.median(_turn(each, middle) for each in seen)
    own, count = 1.5 * statistics.median(abs(_turn(each, middle)) for each in seen), len(seen)
    spread = (math.sqrt(2) * usual + count * own) / (count + 1) * math.sqrt(1 + 1 / count)
    as_last_time = _near(_turn(bearing, seen[0]), usual / math.sqrt(2))
    return _mixed((1 - MOVED) * _near(_turn(bearing, middle), spread) + MOVED * as_last_time, count)


def _near(degrees: float, spread: float) -> float:
    """Student's t with three degrees of freedom, as a ratio to any bearing at all."""
    return 720 / (math.pi * math.sqrt(3) * spread) / (1 + (degrees / spread) ** 2 / 3) ** 2


def _colour(
    colour: Colour | None, known: Sequence[Colour | None], tint: float, shade: float
) -> float:
    near = [alike(colour, each, tint, shade) for each in known if colour and each]
    return _mixed(COLOUR_TELLS * statistics.fmean(near), len(near)) if near else 1


def _mixed(ratio: float, sightings: int) -> float:
    """A likelihood ratio from earlier sightings. With few, it stays near 1."""
    doubt = TRUST.seat_misleads + (1 - TRUST.seat_misleads) * 0.2**sightings
    return doubt + (1 - doubt) * ratio


def _main_arm(arms: Sequence[Arm], time: float) -> tuple[float | None, list[Arm]]:
    """The bearing of the arm that was busiest about this time, and its sightings."""

    def weight(arm: Arm) -> float:
        return math.sqrt(arm.motion) * math.exp(-abs(arm.ended - time) / FADING)

    groups = ([b for b in arms if abs(_turn(a.bearing, b.bearing)) < ONE_ARM] for a in arms)
    moving = [group for group in groups if sum(arm.motion for arm in group) >= LEAST_MOTION]
    if not moving:
        return None, []
    group = max(moving, key=lambda each: sum(map(weight, each)))
    first, total = group[0].bearing, sum(map(weight, group))
    return first + sum(_turn(arm.bearing, first) * weight(arm) for arm in group) / total, group


def _turn(a: float, b: float) -> float:
    return (a - b + 180) % 360 - 180


def _median(colours: Sequence[Colour | None]) -> Colour | None:
    if not (seen := [each for each in colours if each]):
        return None
    blue, green, red = map(statistics.median, zip(*seen, strict=True))
    return blue, green, red
