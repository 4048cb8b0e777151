"""What people do at a table. These are few and broad, and none is fitted to a simulation.

Those under `Habits` are only where an evening starts: they follow each player as they play.
"""

import math
from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple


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


# How often, in words. Most of what follows is one of these.
OFTEN, SOMETIMES, SELDOM, RARELY, HARDLY_EVER = 0.5, 0.2, 0.05, 0.01, 0.002

# What players choose.
BANK_FROM = {1: 280, 2: 300, 3: 420, 4: 900, 5: 1800, 6: 3000}  # half do, by the dice left
BANKS = Curve((0.3, 1, 3), (0.1, 1, 10))  # the odds, by the points as a share of that
MELDS, WINS = 1.5, 20.0  # the least odds of a bank that gets on the board; that wins
STOPS_SHORT = 0.02  # of the meld, or of the leader in the last round
SMALLER_KEEP = 0.4  # such as a lone 1, to have more dice to throw
POORER_KEEP = SELDOM  # as many dice for fewer points: a 5 where a 1 was on offer
SPRINGBOARD = OFTEN
SMALLER_BANK = 0.1  # a springboard's dice show that the bank left out a scoring die
BANK_UNPRESSED = 0.1  # before a springboard, at a table that has been told to press it
OUT_OF_TURN = 0.005
THROWS_FOR_ANOTHER = RARELY  # as a parent may for a small child
NO_RULE_FITS = 0.0003  # a throw of a number of dice that nothing explains

# How long they take, in seconds.
IN_HAND = Curve((0.4, 0.8, 1.4), (HARDLY_EVER, SELDOM, 1))  # from pick-up to landing
BETWEEN_THROWS = Curve((1, 2, 3), (HARDLY_EVER, 0.1, 1))
LOOKED_AT = Curve((0.3, 0.7, 1.4), (RARELY, SOMETIMES, 1))  # a throw is left to lie
THROW_COMPLETED = Curve((2, 12, 60), (1, OFTEN, RARELY))  # by a missing die, or by a re-throw
CARRIED = Curve((1.5, 7), (1, SELDOM))  # a die that is moved is out of sight
LEFT_DROPPED = Curve((2, 6), (1, SOMETIMES))  # a die that was dropped lies there

# What they do with dice besides throwing them.
MOVED_TO_KEEP = OFTEN
TIDIED = SELDOM  # a die that is not kept is nudged, or put in order
PASSED_ON = SOMETIMES  # to the next player
MOVED_TOGETHER = 0.8  # another die goes along with it
KNOCKED_TOGETHER = SOMETIMES  # a throw that has knocked one die knocks another
SHOVED_OVER = SOMETIMES  # and ends on any face
EACH_MORE = OFTEN  # die that is put down, or left lying
IN_A_ROW = 0.4  # a moved die is put beside another
DROPPED = 0.02  # it slips from the fingers, or is let fall idly or for the next player
EACH_MORE_DROPPED = 0.1  # in mid-turn, and thrice that between turns
BROUGHT_BACK = HARDLY_EVER  # a die from out of the picture is put down
HANDED_OVER = RARELY  # or is put down between turns
TWO_HANDFULS = RARELY
LIES_BADLY = HARDLY_EVER  # a die is cocked or stacked, and the reader does not notice
THROWN_AGAIN = 0.8  # a die that is cocked, stacked or off the table
KEPT_APART = 0.7  # dice that are kept out of the picture leave it before or after the others
APART = Curve((0.15, 0.9, 1.8), (SELDOM, 5, 15))  # by the seconds between, as against chance
KEPT_PARTLY_IN_SIGHT = SELDOM
SECOND_THOUGHTS = SOMETIMES  # a die that was set aside is picked up again

Trait = Literal[
    "banks", "rolls on", "smaller keep", "springboard", "fresh turn",  # a player's choices
    "keeps in sight", "keeps away", "rolls", "lets fall",
    # and the whole table's
    "leaves dice lying", "all again", "one again", "throws again",
    "drops dice", "hides dice", "tidies",
]  # fmt: skip
KEPT_IN_SIGHT = ROLLS = 0.65
LEFT_LYING = 0.004  # a die that should have been thrown: there is a second set
MEMORY = 0.95  # of a habit, at each chance to show it


class Habits(NamedTuple):
    """How often each has done a thing, against how often the priors expected it."""

    counts: Mapping[tuple[int, Trait], tuple[float, float]] = {}  # by player, or 0 for the table
    places: tuple[complex, ...] = ()  # where thrown dice have lately landed

    def factor(self, trait: Trait, player: int = 0, doubt: float = 2) -> float:
        """By how much to multiply a trait's prior. It takes `doubt` sightings to move it much."""
        done, expected = self.counts.get((player, trait), (0, 0))
        return (done + doubt) / (expected + doubt)

    def either(self, trait: Trait, other: Trait, prior: float, player: int = 0) -> float:
        """The chance of the first of two ways of doing a thing. Anyone may change theirs."""
        one, two = (self.counts.get((player, each), (0, 0))[0] for each in (trait, other))
        return min(0.95, max(0.05, (one + prior) / (one + two + 1)))

    def after_either(self, trait: Trait, other: Trait, done: float, player: int = 0) -> "Habits":
        return self.after(trait, done, 0, player).after(other, 1 - done, 0, player)

    def after(self, trait: Trait, done: float, expected: float, player: int = 0) -> "Habits":
        was = self.counts.get((player, trait), (0, 0))
        now = MEMORY * was[0] + done, MEMORY * was[1] + expected
        return self._replace(counts={**self.counts, (player, trait): now})

    def reseated(self, players: Mapping[int, int]) -> "Habits":
        """The habits of these players, under the ids that they have in another game."""
        ids = {0: 0, **players}
        counts = {(ids[old], trait): its for (old, trait), its in self.counts.items() if old in ids}
        return self._replace(counts=counts)

    def after_landing(self, places: Iterable[tuple[float, float]]) -> "Habits":
        return self._replace(places=(*self.places, *(complex(*each) for each in places))[-40:])

    def landing_zone(self) -> tuple[complex, float] | None:
        """The middle and the variance of where dice land, once enough have."""
        if len(self.places) < 10:
            return None
        middle = sum(self.places) / len(self.places)
        return middle, 3 + math.fsum(abs(e - middle) ** 2 for e in self.places) / 2 / len(
            self.places
        )
