"""The chances of winning in a game as it stands, and after each choice that is open."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from scorekeeper.analysis.coach import Play, PlayOption, hand_after
from scorekeeper.analysis.odds import Hand, may_bank
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Scored, Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.scoring import Keep
from solver.forecast import Solutions, forecast
from solver.position import sides_from
from solver.turns import Floats

ROUNDING = 1e-9  # a chance so near to 0 or 1 is a certainty, but for floating point

# Among plays that are equally good, the one that ends the turn with something comes first.
PREFERENCE: dict[Play, int] = {"stop": 0, "roll": 1, "fresh": 1, "springboard": 2, "bank": 2}


class Prospect(NamedTuple):
    option: PlayOption  # its worth is the mover's chance
    chances: Floats  # by side, the mover's first


class Chances(NamedTuple):
    of: dict[PlayerId, float]  # a team's members each have the team's
    exact: bool


class TurnChances:
    """Each side's chance of winning at any point of one turn, with best play from there on.

    Figures are by side, the mover's first.
    """

    def __init__(self, standing: Standing, turn: Turn, solutions: Solutions) -> None:
        self.sides, self._turn = sides_from(standing, turn), turn
        self._forecast = partial(forecast, standing, solutions=solutions)

    @property
    def exact(self) -> bool:
        return self._forecast(self._turn, self._turn.points).exact

    def by_player(self, chances: Floats) -> dict[PlayerId, float]:
        return {e: float(its) for side, its in zip(self.sides, chances, strict=True) for e in side}

    def openings(self) -> list[Prospect]:
        """The ways to begin the turn, the best first."""
        turn = self._turn
        fresh = self._forecast(replace(turn, sprung=None, stake=None), 0).opening()
        ways = [_prospect(fresh, 0, "fresh", None, turn.rules.dice)]
        if offer := turn.offer:
            stake, dice, held = offer
            taken = self._forecast(replace(turn, sprung=offer), stake)
            ways += [
                _prospect(taken.throw(Hand(dice, held), stake), stake, "springboard", None, dice)
            ]
        return _best_first(ways)

    def after(self, scored: Scored, before: int, keeps: Iterable[Keep]) -> list[Prospect]:
        """The plays open after a throw made with `before` at stake, the best first."""
        turn = self._turn
        return _best_first(
            each
            for keep in keeps
            for each in self._ways(hand_after(turn, scored, keep), before, keep.points, keep)
        )

    def farkle(self, first_throw: bool) -> Floats:
        return self._forecast(self._turn, self._turn.points).farkle(first_throw)

    def now(self) -> Floats:
        """Each side's chance as the turn stands."""
        turn = self._turn
        if turn.maybe_farkle:
            return self.farkle(len(turn.throws) == 1)
        if turn.throws:
            last = turn.throws[-1]
            return self.after(last, turn.points - last.keep.points, last.keeps)[0].chances
        if not turn.points:
            return self.openings()[0].chances
        ways = list(self._ways(Hand(turn.dice_counts[0], turn.held), 0, turn.points, None))
        return _best_first(ways if turn.stake else ways[:1])[0].chances

    def _ways(self, hand: Hand, before: int, kept: int, keep: Keep | None) -> Iterator[Prospect]:
        turn, stake = self._turn, before + kept
        its = self._forecast(turn, stake)
        over = turn.room is not None and stake > turn.room
        if not (over and may_bank(turn.rules, hand.dice)):
            yield _prospect(its.throw(hand, stake), stake, "roll", keep, hand.dice)
        if may_bank(turn.rules, hand.dice):
            play: Play = "stop" if over or stake < max(POINT_UNIT, turn.least_bank) else "bank"
            yield _prospect(its.stop(hand, stake, kept), stake, play, keep, hand.dice)


def is_a_contest(standing: Standing) -> bool:
    """Whether two sides or more are still playing for the win."""
    return not standing.over and len(set(map(standing.setup.side, standing.playing))) > 1


def win_chances(game: Game, solutions: Solutions) -> Chances | None:
    """Each player's chance of winning, or None if the game is over or nobody has a rival."""
    if not is_a_contest(game.standing) or game.turn.player in game.standing.left:
        return None
    turn = TurnChances(game.standing, game.turn, solutions)
    return Chances(turn.by_player(turn.now()), turn.exact)


def percent(chance: float, places: int = 0) -> str:
    """Writes a chance as a percentage. Only a certainty is called 0% or 100%."""
    least = 10.0**-places
    if ROUNDING < chance < least / 200:
        return f"under {least:.{places}f}%"
    if ROUNDING < 1 - chance < least / 200:
        return f"over {100 - least:.{places}f}%"
    return f"{abs(chance):.{places}%}"


def percents(one: float, other: float) -> tuple[str, str]:
    """Writes two chances as percentages, with a decimal place if they would look the same."""
    places = int(percent(one) == percent(other))
    return percent(one, places), percent(other, places)


def _prospect(chances: Floats, stake: int, play: Play, keep: Keep | None, dice: int) -> Prospect:
    return Prospect(PlayOption(float(chances[0]), stake, play, keep, dice), chances)


def _best_first(prospects: Iterable[Prospect]) -> list[Prospect]:
    def merit(each: Prospect) -> tuple[float, int, int]:
        worth, stake, play, *_ = each.option
        return float(f"{worth:.8g}") * (worth > 1e-200), PREFERENCE[play], stake

    return sorted(prospects, key=merit, reverse=True)
