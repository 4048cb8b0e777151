"""What a game says of each player, in chances of winning: their luck, and their nerve."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, field
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Aside, Rename
from solver.coach import BOLD
from solver.weighing import ByPlayer, Decision, WeighedTurn

ENOUGH_THROWS = 10
ENOUGH_DECISIONS = 8
A_HABIT = 0.3  # of the chances to go against the odds
TOO_CLOSE = 0.002  # of an even chance; a decision this fine says nothing about anyone
TURNING_POINTS = 3
# A decision counts for so many times what it cost, beside a swing: the dice teach nothing.
DECISIONS_COUNT = 4
LEAST_SLIPS = 2  # one is no habit


@dataclass
class Nerve:
    """Counts of a player's decisions, and of those that went against the odds.

    Taking a springboard counts as rolling on, and starting afresh as banking.
    """

    should_bank: int = 0
    rolled_on: int = 0  # of those
    should_roll: int = 0
    banked_early: int = 0  # of those

    def __add__(self, other: "Nerve") -> "Nerve":
        return Nerve(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def add(self, decision: Decision) -> None:
        bold, wrong = decision.made.play in BOLD, decision.cost > 0
        if bold != wrong:
            self.should_roll += 1
            self.banked_early += wrong
        else:
            self.should_bank += 1
            self.rolled_on += wrong

    @property
    def decisions(self) -> int:
        return self.should_bank + self.should_roll

    @property
    def boldness(self) -> float:
        """The share of decisions that were too bold, less the share that were too careful."""
        return (self.rolled_on - self.banked_early) / self.decisions

    @property
    def boldness_error(self) -> float:
        """The standard error of `boldness`, with one slip added so that it is never 0."""
        slips = (self.rolled_on + self.banked_early + 1) / self.decisions
        return math.sqrt((slips - self.boldness**2) / self.decisions)

    @property
    def style(self) -> str | None:
        if self.decisions < ENOUGH_DECISIONS:
            return None
        bold = self.rolled_on >= max(LEAST_SLIPS, A_HABIT * self.should_bank)
        careful = self.banked_early >= max(LEAST_SLIPS, A_HABIT * self.should_roll)
        return (
            "hunches" if bold and careful else "bold" if bold else "careful" if careful else "sharp"
        )


@dataclass
class Form:
    """One player's own throws and decisions, over any number of turns."""

    throws: list[float] = field(default_factory=list)  # what each added to their chance
    ahead: Nerve = field(default_factory=Nerve)
    behind: Nerve = field(default_factory=Nerve)

    @classmethod
    def of(cls, turns: Iterable[WeighedTurn]) -> "Form":
        form = cls()
        for each in turns:
            form.throws += each.throws
            for decision in each.decisions:
                if abs(decision.made.worth - decision.otherwise.worth) * each.sides > TOO_CLOSE:
                    (form.ahead if each.ahead else form.behind).add(decision)
        return form

    def __add__(self, other: "Form") -> "Form":
        return Form(
            self.throws + other.throws, self.ahead + other.ahead, self.behind + other.behind
        )

    @property
    def nerve(self) -> Nerve:
        return self.ahead + self.behind

    @property
    def luck(self) -> float | None:
        return sum(self.throws) if len(self.throws) >= ENOUGH_THROWS else None

    @property
    def luck_error(self) -> float:
        return math.hypot(*self.throws)

    @property
    def portrait(self) -> str | None:
        if self.nerve.style is None:
            return None
        style = {
            "bold": "A daredevil who always fancies one more throw",
            "careful": "A safe pair of hands who likes points in the bank",
            "hunches": "A free spirit who plays on hunches",
            "sharp": "A cool head who plays the odds",
        }[self.nerve.style]
        if abs(luck := self.luck or 0) <= self.luck_error:
            return f"{style}."
        return f"{style}, {'with the dice on side' if luck > 0 else 'owed better dice'}."


class Account(NamedTuple):
    """How a player's chance got from its start to the result. The parts add up to that."""

    start: float
    luck: float  # of everyone's throws
    nerve: float  # what their own side's choices cost
    slips: float  # what the others' choices gave them
    unseen: float  # typed totals, adjustments, and players who came or went


class TurningPoint(NamedTuple):
    weighed: WeighedTurn
    end: ByPlayer
    decision: Decision | None  # if that mattered more than the dice


def course(game: Game, turns: Sequence[WeighedTurn]) -> list[ByPlayer]:
    """The chances before each turn, and then the result if there is a winner."""
    result = {each: float(each in game.standing.winners) for each in game.standing.totals}
    return [each.start for each in turns] + [result] * bool(turns and game.standing.winner)


def account(game: Game, turns: Sequence[WeighedTurn], player: PlayerId) -> Account:
    chances = [each.get(player, 0) for each in course(game, turns)]
    luck = nerve = slips = 0.0
    for each, start, end, interrupted in zip(
        turns, chances, chances[1:], _interrupted(game, turns), strict=False
    ):
        choices = each.choices.get(player, 0)
        own = each.turn.player in game.setup.side(player)
        nerve, slips = nerve + choices * own, slips + choices * (not own)
        # An estimate shifts a little from one turn to the next, which is nobody's doing.
        luck += (
            end - start - choices if each.whole and not interrupted else each.luck.get(player, 0)
        )
    unseen = chances[-1] - chances[0] - luck - nerve - slips
    return Account(chances[0], luck, nerve, slips, unseen)


def turning_points(game: Game, turns: Sequence[WeighedTurn]) -> list[TurningPoint]:
    """The turns that mattered most, in the order of play."""
    found = []
    for each, end in zip(turns, course(game, turns)[1:], strict=False):
        swing = abs(end.get(each.turn.player, 0) - each.start[each.turn.player])
        worst = max(each.decisions, key=lambda decision: decision.cost, default=None)
        cost = DECISIONS_COUNT * worst.cost if worst else 0
        found.append((max(swing, cost), TurningPoint(each, end, worst if cost > swing else None)))
    largest = sorted(range(len(found)), key=lambda place: -found[place][0])[:TURNING_POINTS]
    return [found[place][1] for place in sorted(largest)]


def _interrupted(game: Game, turns: Sequence[WeighedTurn]) -> list[bool]:
    """For each turn, whether anything but its play came between its start and the next one's."""
    firsts = [turn.moves[0].id for turn in game.turns]
    places = [firsts.index(each.turn.moves[0].id) for each in turns]
    return [
        any(
            isinstance(move.action, Aside) and not isinstance(move.action, Rename)
            for turn in game.turns[place + 1 : following + 1]
            for move in turn.moves
        )
        for place, following in zip(places, [*places[1:], len(game.turns)], strict=False)
    ]
