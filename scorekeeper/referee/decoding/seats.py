"""Whose arm it was, by where each player's has come from and how it has looked."""

import math
import statistics
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from scorekeeper.game.continuations import Continuation
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.referee.decoding import priors
from scorekeeper.referee.decoding.position import Position
from scorekeeper.referee.evidence import Traits

A_SEAT = 30.0  # degrees: the unit of a bearing, as a trait
REMEMBERED = 10  # throws of each player, so that seats are learnt again when people move
FADING = 0.8  # of each, as against the one after it
UNLIKE = 0.3  # a fit so poor that the arm is not where it was
ONLOOKER = 0.1  # that a hand which only pointed, or drew back, was taken for the one that threw
CLEAR_ODDS = 5.0  # the usual odds between two players, for their arms to tell them apart

Known = tuple[Traits | None, ...]  # one player's, the latest first. Any may have gone unseen.


class Seats:
    def __init__(
        self, arms: Mapping[MoveId, Traits | None], throwers: dict[MoveId, PlayerId]
    ) -> None:
        """`arms` and `throwers` give each recent throw's arm and player, by its move."""
        self._known: dict[int, Known] = {}
        for move, player in reversed(throwers.items()):
            if move in arms and len(own := self._known.get(player, ())) < REMEMBERED:
                self._known[player] = *own, arms[move]
        # Whoever changes seats changes them with another, who may be the next to throw.
        moved = any(map(_has_moved, self._known.values()))
        self._moved = priors.OFTEN if moved else priors.CHANGES_SEAT

    def fits(self, seen: Traits | None, players: Sequence[int]) -> dict[int, float]:
        """How well this arm fits each player. One who has yet to throw may have any."""
        fits = {each: fit(seen, self._known.get(each, ())) for each in players}
        return {each: self._moved + (1 - self._moved) * its for each, its in fits.items()}

    def tell_apart(self, one: int, other: int) -> bool | None:
        """Whether their throws so far could each have been told from the other's."""
        return _tell_apart(self._known.get(one, ()), self._known.get(other, ()))


@lru_cache(maxsize=256)
def _has_moved(known: Known) -> bool:
    """Whether their last two throws were like each other, and unlike the ones before."""
    if len(known) < 2 * 2:
        return False
    return fit(known[0], known[1:2]) > 1 and all(fit(e, known[2:]) < UNLIKE for e in known[:2])


@lru_cache(maxsize=256)
def _tell_apart(a: Known, b: Known) -> bool | None:
    odds = [
        fit(seen, own[:i] + own[i + 1 :]) / fit(seen, theirs)
        for own, theirs in ((a, b), (b, a))
        for i, seen in enumerate(own[:4])
        if len(own) > 1 and theirs
    ]
    return statistics.median(odds) > CLEAR_ODDS if odds else None


def by_arm(
    position: Position, seats: Seats, seen: Traits | None, gatherer: Traits | None = None
) -> tuple[dict[PlayerId, float], dict[Continuation, float]]:
    """The likelihood of the arms that threw and gathered, for each player and continuation."""
    player, chances = position.game.turn.player, position.continuations
    players = list(position.game.standing.totals)
    threw, gathered = (seats.fits(each, players) for each in (seen, seen and (gatherer or seen)))
    fits = {each: (1 - ONLOOKER) * threw[each] + ONLOOKER * gathered[each] for each in players}
    anyone = priors.THROWS_FOR_ANOTHER * statistics.fmean(fits.values())
    found = {e: fits[e.player] + anyone * priors.OFTEN**e.goes_on for e in position.continuations}
    for continuation in (continuation for continuation in found if continuation.banks):
        same = sum(
            chances[each] for each in found if each.goes_on and each.count == continuation.count
        )
        if not same or fits[continuation.player] > CLEAR_ODDS * fits[player]:
            continue
        if not seen or seats.tell_apart(player, continuation.player) is False:
            # With nothing to go by, the turn is never taken from a player unasked.
            found[continuation] = (
                min(priors.BANK_UNPRESSED, 0.8 * same / chances[continuation]) * fits[player]
            )
    return fits, found


@lru_cache(maxsize=4096)
def fit(seen: Traits | None, known: Known) -> float:
    """The likelihood that an arm is the `known` one, as a ratio to any arm from anywhere."""
    if seen is None:
        return 1
    ratios = []
    for pairs in zip(*(_compared(seen, each) for each in known if each), strict=False):
        recent = [(ratio, its * FADING**age) for age, (ratio, its) in enumerate(pairs)]
        ratios.append(pooled(sum(a * b for a, b in recent), sum(its for _, its in recent)))
    return seen.misleads + (1 - seen.misleads) * math.prod(ratios)


@lru_cache(maxsize=4096)
def _compared(seen: Traits, known: Traits) -> list[tuple[float, float]]:
    """For each trait, how alike they are in it, and how far the known one can be trusted."""
    turn = (seen.bearing - known.bearing + 180) % 360 - 180
    gaps = turn / A_SEAT, *(a - b for a, b in zip(seen.looks, known.looks, strict=False))
    each = zip(gaps, seen.spreads, known.spreads, strict=False)
    return [(likeness(gap, own, its), trust(its, known.misleads)) for gap, own, its in each]


# The net that describes arms is trained through these three, so they take tensors as well.


def likeness(gap: Any, spread: Any, other: Any) -> Any:
    """How much likelier this gap in a trait is for one person than for two, by Student's t."""
    one = spread**2 + other**2
    two = one + 2
    return (two / one) ** 0.5 * ((3 + gap**2 / two) / (3 + gap**2 / one)) ** 2


def trust(spread: Any, misleads: Any) -> Any:
    return (1 - misleads) / (1 + spread**2)


def pooled(total: Any, weight: Any) -> Any:
    """A trait's likelihood ratio, from its weighted `likeness`. With few sightings it is near 1."""
    return (total + 0.05) / (weight + 0.05)
