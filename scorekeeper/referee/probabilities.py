"""Every probability that the referee goes by, each with its reason.

They come from common sense and from the simulated table. They are kept broad, since real hands
will differ from both. Places are densities, as a ratio to a die landing anywhere at all.
"""

import math
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple


class Habit(NamedTuple):
    """A probability that is learnt during the game. Recent throws count for most."""

    yes: float
    total: float
    least: float = 0.1  # anyone may change their way at any throw

    @property
    def chance(self) -> float:
        return min(1 - self.least, max(self.least, self.yes / self.total))

    def after(self, happened: bool) -> "Habit":
        return Habit(0.85 * self.yes + happened, 0.85 * self.total + 1, self.least)


class Zone(NamedTuple):
    """Where thrown dice land, learnt during the game."""

    places: tuple[complex, ...] = ()

    def after(self, places: Iterable[tuple[float, float]]) -> "Zone":
        return Zone((*self.places, *(complex(*place) for place in places))[-40:])

    def density(self, place: tuple[float, float]) -> float:
        if len(self.places) < 10:
            return 1
        middle, variance = _scatter(self.places)
        distance = abs(complex(*place) - middle)
        return STRAYS + min(
            1, SCATTER_AREA * math.exp(-(distance**2) / (2 * variance)) / (math.tau * variance)
        )


@lru_cache(maxsize=64)
def _scatter(places: tuple[complex, ...]) -> tuple[complex, float]:
    middle = sum(places) / len(places)
    return middle, 3 + sum(abs(place - middle) ** 2 for place in places) / (2 * len(places))


class Curve(NamedTuple):
    """A weight that changes smoothly, in its logarithm, between the given points."""

    at: Sequence[float]
    weights: Sequence[float]

    def __call__(self, value: float) -> float:
        i = bisect(self.at, value)
        if i in (0, len(self.at)):
            return self.weights[min(i, len(self.at) - 1)]
        share = (value - self.at[i - 1]) / (self.at[i] - self.at[i - 1])
        return float(self.weights[i - 1] ** (1 - share) * self.weights[i] ** share)


# What players choose.
BANK_FROM = {1: 280, 2: 300, 3: 420, 4: 900, 5: 1800, 6: 3000}  # half do, by the dice left
BANKS = Curve((0.3, 1, 3), (0.1, 1, 10))  # the odds, by the points as a share of that
BANKS_A_STAKE = 0.4  # where nobody saw how many dice are left
MELDS = 1.5  # the least odds of a bank that gets a player on the board
WINS = 20.0  # the odds of a bank that reaches the target
STOPS_SHORT = 0.015  # of the meld, or of the leader in the last round
BEST_KEEP = 0.6  # the rest is shared among smaller keeps, such as a lone 1
POORER_KEEP = 0.06  # as many dice for fewer points: a 5 where a 1 was on offer
SPRINGBOARD = 0.5  # the bold take any, and the careful none
SMALLER_BANK = 0.1  # a springboard's dice show that the bank left out a scoring die
BANK_UNPRESSED = 0.1  # before a springboard, at a table that has been told to press it
OUT_OF_TURN = 0.002  # a player is skipped, or throws too soon
UNREAD_DIE_SCORED = 0.3  # a die in doubt was a 1 or a 5
NO_RULE_FITS = 0.0003  # a throw of a number of dice that nothing explains
NO_RULE_FITS_AFTER_GAP = 0.1

# A throw.
ROLLS_CLEAR = Habit(1.3, 2)  # or else the dice stop under the hand or a cup
CLEAR_IF_ROLLED, CLEAR_IF_NOT = 0.7, 0.12  # each die of such a throw
STRAYS = 0.3  # of thrown dice, far from where this table's dice usually land
STOPS_APART = Curve((0.7, 2), (1, 0.1))  # seconds from its first die's stopping to its last
IN_HAND = Curve((0.4, 0.8, 1.4), (0.002, 0.04, 1))  # seconds from pick-up to landing
BETWEEN_THROWS = Curve((1, 2, 3), (0.003, 0.1, 1))
LOOKED_AT = Curve((0.4, 0.8, 1.5), (0.01, 0.1, 1))  # seconds for which it is left to lie
UNSEEN_ARRIVAL = 0.02  # a die that was first read long after it came
MISSING = 0.04  # a die rolls out, lands late, is hidden or cannot be read
EACH_MORE_MISSING = 0.2  # a hand or a cup may hide several
MISSING_AFTER_EXIT = 0.6
EXIT_MEANS_NOTHING = 0.3  # a fingertip or a shadow, or the die came back
NEVER_FOUND = 0.2  # the players read it where it lay, and played on
FOUND_AFTER = Curve((2, 12, 60), (1, 0.5, 0.01))  # seconds
FOUND_TOO_LATE = 0.03  # after others of the throw were picked up
THROWN_AGAIN = {"cocked": 0.4, "cut off": 0.4}  # by its doubt
SOUND_DIE_THROWN_AGAIN = 0.001
TIPS = 0.05  # it paused on one face, and fell onto another
PUT_DOWN, PUT_DOWN_IN_A_HEAP = 0.003, 0.008  # for the next player, on any faces

# What is left on the table when the next throw lands.
KEPT_IN_SIGHT = Habit(1.3, 2, 0.08)  # or else kept dice leave the picture
KEPT_PARTLY_IN_SIGHT = 0.02
KEPT_UNDER_A_HAND = 0.3
KEPT_APART = 0.7  # dice that are kept out of the picture leave it before or after the others
APART = Curve((0.15, 0.9, 1.8), (0.01, 1, 3))  # seconds between two handfuls, for them to be two
APART_BY_CHANCE = 0.2
SET_ASIDE_YET_THROWN = 0.15
KEPT_EARLIER_YET_LIFTED = 0.15  # in mid-turn
LEFT_LYING = Habit(0.016, 4, 0.003)  # a die that should have been thrown: there is a second set
EACH_MORE_LEFT_LYING = 0.4

# A die that comes to rest without being thrown.
MOVED_TO_KEEP = 0.35
TIDIED = 0.06  # a die that cannot be kept is nudged, or shoved to the next player
TIDIED_BETWEEN_TURNS = 0.25
TIDIED_WITH_OTHERS = 0.5
MOVED_AFTER = Curve((1.5, 7), (1, 0.04))  # seconds out of sight
MOVED_WITH_NO_HAND = Curve((0.6, 1.2), (0.08, 0.015))  # flicked, by the seconds out of sight
MOVED_AS_OTHERS_LAND = 0.05  # it lay under the hand that threw
TURNED_OVER, TUMBLED = 0.05, 0.15  # as it was set aside; as it was shoved
SCATTER_AREA = 100.0  # square die widths over which thrown dice scatter
NUDGED, SLID, IN_A_ROW, ANYWHERE = 0.2, 0.25, 0.3, 0.25  # where a moved die goes
NUDGE, SLIDE = 0.35, 3.0  # die widths
ROW_AREA = 8.0
KNOCKED = 0.04  # when an arm may have hidden it
KNOCKED_IN_THE_OPEN = 0.4  # it was seen to leave its place with no arm near
KNOCKED_WITHIN = Curve((0.9, 2.5), (1, 0.003))  # seconds
KNOCK = 1.5  # die widths
KNOCKED_BY_NOTHING = 0.05  # the table was jolted
KNOCKED_OVER = Curve((0.5, 1.5, 3), (0.05, 0.3, 0.5))  # by how far it went
DROPPED = 0.02  # it slips from the fingers
EACH_MORE_DROPPED = 0.12
LEFT_DROPPED = Curve((1.5, 4), (0.7, 0.1))  # seconds for which it then lies
SPARE = 0.3  # it lay there all along
SPARE_WHEN_TOLD = 0.001  # the players have said that a throw lies there
NO_DIE = 0.15  # a knuckle, a shadow or a pattern, as a weight on the reader's own doubt
NO_DIE_LASTS = Curve((1, 2.5), (1, 0.15))  # seconds
UNMOVED_OVER_A_GAP = 30.0
COLOUR_MISLEADS = 0.1

# Whose arm.
SEAT_SPREAD = 14.0  # degrees between one player's throws
REACH_SPREAD = 24.0  # and between their reaches for dice
SEAT_MISLEADS = 0.12  # the other hand, a neighbour's arm, a change of seats
NOBODYS_ARM = Habit(0.04, 4)  # an onlooker's, or two seen as one: every sign misleads at once
COLOUR_TELLS = 4.0  # the most that skin or a sleeve can say for a player
THROWS_FOR_ANOTHER = 0.01  # as a parent may for a small child
TAKES_OVER = 0.4  # as a share of that, in the middle of a turn

# When to ask, and when to wait.
ASK = 0.2  # the share of the probability that has other scores
SURE_ENOUGH = 0.8  # to show a throw, or a bank, with no waiting


def spread(distance: float, usual: float) -> float:
    """The density of having gone so far in any direction."""
    return SCATTER_AREA * math.exp(-distance / usual) / (math.tau * usual**2)


def clear(clearance: float | None) -> float:
    """From 0 for a die that stopped with an arm on it, to 1 for one that was well away."""
    return 0 if clearance is None else min(1, max(0, (clearance - 0.9) / 0.7))


@lru_cache(maxsize=4096)
def alike(a: tuple[float, ...], b: tuple[float, ...], tint: float, shade: float) -> float:
    """From 0 to 1, for two colours that may differ so much in hue and in brightness."""
    total_a, total_b = sum(a) + 30, sum(b) + 30
    hue = sum(((x + 10) / total_a - (y + 10) / total_b) ** 2 for x, y in zip(a, b, strict=True))
    return math.exp(-(hue / tint**2 + (math.log(total_a / total_b) / shade) ** 2) / 2)
