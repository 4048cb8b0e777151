"""One player's turns, counted. Forms add up over games."""

from dataclasses import dataclass, field, fields
from statistics import median_low
from typing import Self

import numpy as np

from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Ending, Turn
from solver.points import for_points
from solver.prospects import Prospects
from solver.review.daring import LEVELS, Daring, choices, evidence_of
from solver.review.weighing import is_known, weigh
from solver.turns import Floats

WELL_BEHIND = 1000  # points behind the leader, as a turn begins
ENOUGH_BANKS = 3  # to have a usual one


@dataclass
class Form:
    turns: int = 0
    farkles: int = 0
    stops: list[int] = field(default_factory=list)  # the banks that began with no springboard
    sprung_banks: int = 0  # and the number of the others
    chances_to_bank: int = 0
    rolled_on: int = 0  # of those
    lost: int = 0  # points that could have been banked, and were farkled away
    offers: int = 0  # of a springboard with some dice missing, since one with all is free
    springboards: int = 0  # of those
    throws: int = 0
    luck: float = 0  # the points that those throws brought, beyond what was to be expected
    evidence: Floats = field(default_factory=lambda: np.zeros(len(LEVELS)))

    def __add__(self, other: Self) -> "Form":
        return Form(*(getattr(self, e.name) + getattr(other, e.name) for e in fields(self)))

    @property
    def daring(self) -> Daring:
        return Daring.of(self.evidence)

    @property
    def usual_stop(self) -> int | None:
        return median_low(self.stops) if len(self.stops) >= ENOUGH_BANKS else None

    def add(self, turn: Turn, before: Standing, types_totals: bool) -> None:
        """The bare farkles of a player who `types_totals` may have had any number of throws."""
        farkled, could = turn.ending == Ending.FARKLE, choices(turn)
        as_total = not (turn.throws or turn.carried) and (types_totals or not farkled)
        self.turns += 1
        self.farkles += farkled
        self.stops += [turn.recorded] if turn.recorded and not turn.sprung else []
        self.sprung_banks += bool(turn.recorded and turn.sprung)
        self.chances_to_bank += len(could)
        self.rolled_on += sum(not banked for *_, banked in could)
        self.lost += could[-1][1] if could and farkled else 0
        self.evidence = self.evidence + evidence_of(turn, before, as_total)
        if turn.offer and turn.offer.dice < turn.rules.dice and (turn.throws or turn.sprung):
            self.offers += 1
            self.springboards += bool(turn.sprung)
        if is_known(turn) and not as_total:
            luck = weigh(turn, Prospects(before, turn, for_points)).luck
            self.throws += len(luck)
            self.luck += float(np.sum(luck))


@dataclass
class Forms:
    """A player's form when they were `WELL_BEHIND`, and otherwise."""

    behind: Form = field(default_factory=Form)
    otherwise: Form = field(default_factory=Form)

    @classmethod
    def of(cls, game: Game, player: PlayerId) -> "Forms":
        turns = zip(game.turns, game.standings_before, strict=True)
        own = [
            (turn, before) for turn, before in turns if turn.player == player and turn.played_out
        ]
        forms, bare = cls(), [turn for turn, _ in own if not (turn.throws or turn.stake)]
        types_totals = len(bare) == len(own) or any(turn.recorded for turn in bare)
        for turn, before in own:
            standing = before.after_asides(turn.moves)
            gap = standing.totals[standing.ahead] - turn.terms.total
            (forms.behind if gap >= WELL_BEHIND else forms.otherwise).add(
                turn, standing, types_totals
            )
        return forms

    def __add__(self, other: Self) -> "Forms":
        return Forms(self.behind + other.behind, self.otherwise + other.otherwise)

    @property
    def whole(self) -> Form:
        return self.behind + self.otherwise
