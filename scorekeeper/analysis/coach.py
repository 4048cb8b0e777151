"""Advice for the player in turn, from the exact odds."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from scorekeeper.analysis import odds
from scorekeeper.game.game import Game
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import GameEnd
from scorekeeper.rules.scoring import Keep
from scorekeeper.rules.words import count_dice, spell

Play = Literal["bank", "roll", "springboard", "fresh"]


class Advice(NamedTuple):
    play: Play
    keep: Keep | None
    dice: int  # to throw next
    worth: float  # points, or in the last round a chance
    otherwise: float | None  # the worth of the other play, if there is one
    last_round: bool

    @property
    def headline(self) -> str:
        if self.keep is None:
            return "Take the springboard." if self.play == "springboard" else "Start afresh."
        then = "bank" if self.play == "bank" else f"roll {count_dice(self.dice)}"
        return f"Keep the {spell(self.keep.faces)} and {then}."

    @property
    def reason(self) -> str:
        others = {"bank": "rolling", "roll": "banking", "springboard": "starting afresh"}
        other = others.get(self.play, "the springboard")
        if self.last_round:
            versus = f", against {self.otherwise:.0%} by {other}" if self.otherwise else ""
            chance = f"{self.worth:.0%}" if self.worth >= 0.005 else "under 1%"
            return f"Best chance of passing the leader: {chance}{versus}."
        if self.otherwise is None:
            return f"Best for this turn's points: {self.worth:,.0f} on average."
        if self.otherwise > self.worth:
            return "That reaches the target."
        margin = self.worth - self.otherwise
        return f"Best for this turn's points: {margin:,.0f} more than {other}, on average."


def advise(game: Game) -> Advice | None:
    """None where there is nothing to choose."""
    turn, standing, rules = game.turn, game.standing, game.rules
    if turn.ending or turn.maybe_farkle or not (turn.throws or (turn.offer and not turn.sprung)):
        return None
    to_pass = standing.to_beat_leader(turn.player)
    enough = max(turn.least_bank, to_pass or POINT_UNIT)
    points = odds_for(turn, standing)
    throw: Callable[[int, int], float] = points.throw
    if to_pass:
        throw = lambda dice, stake: odds.reaching(rules).throw(dice, enough - stake)  # noqa: E731
    plays: list[tuple[float, int, Play, Keep | None, int]] = []  # worth and stake come first
    if turn.offer and not turn.throws:
        stake, dice = turn.offer
        plays.append((throw(dice, stake), stake, "springboard", None, dice))
        plays.append((throw(rules.dice, 0), 0, "fresh", None, rules.dice))
    for keep in turn.throws[-1].legal if turn.throws else ():
        last = turn.throws[-1]
        stake, dice = turn.points - last.keep.points + keep.points, last.leaves(keep)
        plays.append((throw(dice, stake), stake, "roll", keep, dice))
        if odds.may_bank(rules, dice) and stake >= enough:
            plays.append((1 if to_pass else stake, stake, "bank", keep, dice))
    plays.sort(key=lambda play: (round(play[0], 9), play[2] == "bank", play[1]), reverse=True)
    wins = rules.target - standing.totals[turn.player] if rules.ending == GameEnd.AT_ONCE else None
    best = next(
        (each for each in plays if wins and each[2] == "bank" and each[1] >= wins), plays[0]
    )
    otherwise = next((each[0] for each in plays if each[2] != best[2]), None)
    return Advice(best[2], best[3], best[4], best[0], otherwise, bool(to_pass))


def odds_for(turn: Turn, before: Standing) -> odds.Expected:
    return odds.expected(turn.rules, turn.least_bank, before.farkle_costs(turn.player))
