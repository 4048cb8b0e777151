"""A turn about to be played, with all of the game that bears on who wins it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.game.setup import Side
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import GameEnd, Rules
from solver.turns import Floats


@dataclass(frozen=True)
class GamePosition:
    """The game at the start of a turn. Sides are numbered from 0, and seats from the mover."""

    rules: Rules
    totals: tuple[int, ...]  # in units, by side
    seats: tuple[int, ...]  # the side of each
    melds: tuple[int, ...]  # in units, by seat; 0 once on the board
    farkles: tuple[int, ...]  # in a row, by seat
    last_turns: tuple[int, ...] | None  # by seat, once the end of the game is fixed
    ahead: int  # the side that wins a tie
    round_left: int  # the seats that have yet to play in this round, under equal turns

    @property
    def mover(self) -> int:
        return self.seats[0]

    @property
    def target(self) -> int:
        return self.rules.target // POINT_UNIT

    @property
    def has_ceiling(self) -> bool:
        """Whether the mover has yet to hit the target exactly. In a play-off they have hit it."""
        rules = self.rules
        return rules.finish_exactly and not rules.rounds and self.totals[self.mover] < self.target

    def least_bank(self, seat: int = 0) -> int:
        return max(1, self.melds[seat], self.rules.least_bank // POINT_UNIT)

    def answers(self, seat: int = 0) -> tuple[int, ...]:
        """The last turns that each seat gets, if this one reaches the target."""
        count, ending = len(self.seats), self.rules.ending
        if ending == GameEnd.AT_ONCE:
            return (0,) * count
        rest = (self.round_left - 1 - seat) % count if ending == GameEnd.EQUAL_TURNS else count - 1
        return tuple(int(0 < (other - seat) % count <= rest) for other in range(count))

    def passed(self, banked: bool, leads: bool = False) -> "GamePosition":
        """The position for the next player. `leads` says that the bank took the target or lead."""
        left, count = self.last_turns, len(self.seats)
        if leads and (left is None or self.is_until_unbeaten):
            left = self.answers()
        elif left:
            left = (max(0, left[0] - 1), *left[1:])
        melds = tuple(
            0 if banked and side == self.mover else meld
            for side, meld in zip(self.seats, self.melds, strict=True)
        )
        step = next((i for i in range(1, count + 1) if left and left[i % count]), 1) % count
        return replace(
            self,
            seats=self.seats[step:] + self.seats[:step],
            melds=melds[step:] + melds[:step],
            farkles=self.farkles[step:] + self.farkles[:step],
            last_turns=left and left[step:] + left[:step],
            round_left=(self.round_left - 1 - step) % count + 1,
        )

    @property
    def is_until_unbeaten(self) -> bool:
        return self.rules.ending == GameEnd.UNTIL_UNBEATEN and not self.rules.rounds


class Penalties(NamedTuple):
    """What a farkle would cost in this turn, in units."""

    later: int
    first_throw: int


class Outcomes(NamedTuple):
    """Each side's chance once the turn has ended."""

    banked: Floats  # by stake, stop and side
    short: Floats  # by side
    farkle: Floats
    first_throw_farkle: Floats


def sides_from(standing: Standing, turn: Turn) -> list[Side]:
    """The sides that are still playing, as `position_of` numbers them."""
    return list(dict.fromkeys(map(standing.setup.side, standing.playing_from(turn.player))))


def position_of(standing: Standing, turn: Turn) -> GamePosition:
    setup, players = standing.setup, standing.playing_from(turn.player)
    sides, rules = sides_from(standing, turn), setup.rules
    last_turns = None
    if rules.rounds and not standing.playing_off:
        last_turns = tuple(max(0, rules.rounds - standing.turns.get(e, 0)) for e in players)
    elif standing.leader:
        last_turns = tuple(int(each in standing.last_turns) for each in players)
    order = setup.after(turn.player)
    rest = order[: order.index(standing.began or turn.player)]
    return GamePosition(
        rules=rules,
        totals=tuple(standing.totals[side[0]] // POINT_UNIT for side in sides),
        seats=tuple(sides.index(setup.side(each)) for each in players),
        melds=tuple(0 if e in standing.melded else setup.meld(e) // POINT_UNIT for e in players),
        farkles=tuple(standing.farkles.get(each, 0) for each in players),
        last_turns=last_turns,
        ahead=sides.index(setup.side(standing.ahead)),
        round_left=1 + len(standing.playing.intersection(rest)),
    )
