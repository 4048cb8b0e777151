"""What people do at a table. These are few and broad, and none is fitted to a simulation.

Those under `Habits` are only where an evening starts: they follow each player as they play.
"""

from bisect import bisect
from collections.abc import Mapping, Sequence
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
CHANGES_SEAT = RARELY
NO_RULE_FITS = 0.0003  # a throw of a number of dice that nothing explains

# How long they take, in seconds.
IN_HAND = Curve((0.4, 0.8, 1.4), (RARELY, SOMETIMES, 1))  # from pick-up to landing
THROW_COMPLETED = Curve((2, 12, 60), (1, OFTEN, RARELY))  # by a missing die, or by a re-throw

# What they do with dice besides throwing them.
EACH_MORE = OFTEN  # die that is left lying
DROPPED = SELDOM  # it slips from the fingers, or is let fall idly or for the next player
PLAYED_WITH = HARDLY_EVER  # some number of them, just after the game has ended
HIDES_A_DIE = SELDOM  # a throw does, or it comes in two handfuls
# A die is cocked or stacked: if the reader says so, if it has another doubt, and if it has none.
LIES_BADLY = 0.95, SOMETIMES, RARELY
THROWN_AGAIN = 0.8  # such a die
# A throw turns over a die that lay there. The simulated players aim to, so the net expects more.
KNOCKS_OVER, KNOCKS_OVER_IN_RENDERS = RARELY, 0.03
KEPT_APART = 0.7  # dice that are kept out of the picture leave it before or after the others
APART = Curve((0.15, 0.9, 1.8), (SELDOM, 5, 15))  # by the seconds between, as against chance
KEPT_PARTLY_IN_SIGHT = SELDOM
SECOND_THOUGHTS = SOMETIMES  # a die that was set aside is picked up again

Trait = Literal[
    "banks", "rolls on", "smaller keep", "springboard", "fresh turn",  # a player's choices
    "keeps in sight", "keeps away", "rolls", "lets fall",
    # and the whole table's
    "leaves dice lying", "all again", "one again", "drops dice", "hides dice", "knocks over",
]  # fmt: skip
KEPT_IN_SIGHT = ROLLS = 0.65
LEFT_LYING = 0.004  # a die that should have been thrown: there is a second set
MEMORY = 0.95  # of a habit, at each chance to show it


class Habits(NamedTuple):
    """How often each has done a thing, against how often the priors expected it."""

    counts: Mapping[tuple[int, Trait], tuple[float, float]] = {}  # by player, or 0 for the table

    def factor(self, trait: Trait, player: int = 0, doubt: float = 2) -> float:
        """By how much to multiply a trait's prior. It takes `doubt` sightings to move it much."""
        done, expected = self.counts.get((player, trait), (0, 0))
        return (done + doubt) / (expected + doubt)

    def lacking(self, dice: int) -> float:
        """The chance that so many of a throw's dice are not seen as it lands."""
        hides = HIDES_A_DIE * self.factor("hides dice", doubt=0.5)
        return hides * EACH_MORE ** (dice - 1) if dice else 1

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
