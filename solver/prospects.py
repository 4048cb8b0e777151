"""The plays that are open at any point of a turn, and what each is worth to a player's aim."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple, Protocol

from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Scored, Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.scoring import Keep
from solver.throws import Hand, hand_after
from solver.turns import Floats

Play = Literal["bank", "stop", "roll", "springboard", "fresh"]

# Among plays that are equally good, the one that ends the turn with something comes first.
PREFERENCE: dict[Play, int] = {"stop": 0, "roll": 1, "fresh": 1, "springboard": 2, "bank": 2}


class Worths(Protocol):
    """One turn, solved for an aim: in points, or in each side's chance with the mover's first."""

    def throw(self, hand: Hand, stake: int) -> Floats: ...

    def opening(self) -> Floats:
        """Before a fresh turn's first throw."""

    def stop(self, hand: Hand, stake: int, kept: int) -> Floats:
        """After banking, or stopping short, with a last keep of `kept` points."""

    def farkle(self, first_throw: bool) -> Floats: ...


Aim = Callable[[Standing, Turn, int], Worths]  # solves a turn that has got to this stake


class Prospect(NamedTuple):
    """One play that is open to a player."""

    worths: Floats
    stake: int
    play: Play
    keep: Keep | None
    dice: int  # to throw next

    @property
    def worth(self) -> float:
        return float(self.worths[0])


class Prospects:
    def __init__(self, standing: Standing, turn: Turn, aim: Aim) -> None:
        self._turn, self._solved = turn, partial(aim, standing)

    def openings(self) -> list[Prospect]:
        """The ways to begin the turn, the best first."""
        turn = self._turn
        fresh = self._solved(replace(turn, sprung=None, stake=None), 0).opening()
        ways = [Prospect(fresh, 0, "fresh", None, turn.rules.dice)]
        if offer := turn.offer:
            stake, dice, held = offer
            taken = self._solved(replace(turn, sprung=offer), stake).throw(Hand(dice, held), stake)
            ways.append(Prospect(taken, stake, "springboard", None, dice))
        return _best_first(ways)

    def after(self, scored: Scored, before: int, keeps: Iterable[Keep]) -> list[Prospect]:
        """The plays open after a throw made with `before` at stake, the best first."""
        turn, ways = self._turn, list[Prospect]()
        for keep in keeps:
            hand = hand_after(turn, scored, keep)
            ways += self._ways(hand, before + keep.points, keep, turn.may_bank(scored, keep))
        return _best_first(ways)

    def farkle(self, first_throw: bool) -> Floats:
        return self._solved(self._turn, self._turn.points).farkle(first_throw)

    def now(self) -> Floats:
        """What the turn is worth as it stands."""
        turn = self._turn
        if turn.maybe_farkle:
            return self.farkle(len(turn.throws) == 1)
        if turn.throws:
            last = turn.throws[-1]
            return self.after(last, turn.points - last.keep.points, last.keeps)[0].worths
        if not turn.points:
            return self.openings()[0].worths
        hand = Hand(turn.dice_counts[0], turn.held)
        return _best_first(self._ways(hand, turn.points, None, bool(turn.stake)))[0].worths

    def _ways(
        self, hand: Hand, stake: int, keep: Keep | None, may_bank: bool
    ) -> Iterator[Prospect]:
        turn = self._turn
        solved, over = self._solved(turn, stake), turn.room is not None and stake > turn.room
        if not (over and may_bank):
            yield Prospect(solved.throw(hand, stake), stake, "roll", keep, hand.dice)
        if may_bank:
            play: Play = "stop" if over or stake < max(POINT_UNIT, turn.least_bank) else "bank"
            worths = solved.stop(hand, stake, keep.points if keep else stake)
            yield Prospect(worths, stake, play, keep, hand.dice)


def _best_first(prospects: Iterable[Prospect]) -> list[Prospect]:
    def merit(each: Prospect) -> tuple[float, int, int]:
        worth = float(f"{each.worth:.8g}") * (abs(each.worth) > 1e-200)
        return worth, PREFERENCE[each.play], each.stake

    return sorted(prospects, key=merit, reverse=True)
