"""The play that makes the most of this turn's points. The solver builds on it, to play to win."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from scorekeeper.analysis import odds
from scorekeeper.analysis.odds import Aim, Hand, Solved
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank
from scorekeeper.game.turn import Scored, Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.scoring import Keep
from scorekeeper.rules.words import count_dice, spell

Play = Literal["bank", "stop", "roll", "springboard", "fresh"]
DOING = {
    "bank": "banking",
    "stop": "stopping",
    "roll": "rolling",
    "springboard": "the springboard",
    "fresh": "starting afresh",
}
NEAR_EXACT_FINISH = 2000  # points to go, within which what a bank leaves to hit begins to matter


class PlayOption(NamedTuple):
    """One play that is open to a player, with what it is worth."""

    worth: float  # points, or a chance
    stake: int
    play: Play
    keep: Keep | None
    dice: int  # to throw next
    wins: bool = False  # the game, there and then

    @property
    def headline(self) -> str:
        if self.keep is None:
            return "Take the springboard." if self.play == "springboard" else "Start afresh."
        then = f"roll {count_dice(self.dice)}" if self.play == "roll" else self.play
        return f"Keep the {spell(self.keep.faces)} and {then}."


class Advice(NamedTuple):
    best: PlayOption
    otherwise: PlayOption | None  # the best of the other plays
    last_round: bool
    leaves_out: str

    @property
    def headline(self) -> str:
        return self.best.headline

    @property
    def reason(self) -> str:
        worth, other = self.best.worth, self.otherwise
        if self.best.wins:
            return "That wins the game."
        if self.last_round:
            versus = f", against {other.worth:.0%} by {DOING[other.play]}" if other else ""
            chance = f"{worth:.0%}" if worth >= 0.005 else "under 1%"
            why = f"Best chance of passing the leader: {chance}{versus}."
        elif other is None:
            why = f"Best for this turn's points: {worth:,.0f} on average."
        else:
            margin, doing = worth - other.worth, DOING[other.play]
            why = f"Best for this turn's points: {margin:,.0f} more than {doing}, on average."
        return f"{why} This leaves out {self.leaves_out}." if self.leaves_out else why


def advise(game: Game) -> Advice | None:
    """The play that is best for this turn's points, or None if there is nothing to choose."""
    turn = game.turn
    if turn.ending or turn.maybe_farkle or not (turn.throws or (turn.offer and not turn.begun)):
        return None
    to_pass = game.standing.to_beat_leader(turn.player)
    options = sorted(
        _after_a_throw(game, to_pass) if turn.throws else _at_an_offer(turn, to_pass),
        key=lambda each: (each.wins, round(each.worth, 9), each.play == "bank", each.stake),
        reverse=True,
    )
    otherwise = next((each for each in options if each.play != options[0].play), None)
    return Advice(options[0], otherwise, bool(to_pass), _left_out(game, bool(to_pass)))


def odds_for(turn: Turn, to_pass: int | None = None) -> Solved:
    if to_pass:
        return odds.solved(turn.rules, Aim(max(turn.least_bank, to_pass), turn.room, 0, True))
    return odds.solved(turn.rules, Aim(turn.least_bank, turn.room, turn.farkle_costs()))


def hand_after(turn: Turn, scored: Scored, keep: Keep) -> Hand:
    return Hand(scored.leaves(keep), turn.held_after(scored, keep))


def bank_wins(game: Game, keep: Keep) -> bool:
    """Whether banking with this keep from the last throw wins the game at once."""
    last = game.turn.throws[-1]
    banked = game.change(last.move.id, replace(last.throw, kept=keep.faces)).add(Bank())
    return game.turn.player in banked.standing.winners


def _at_an_offer(turn: Turn, to_pass: int | None) -> Iterator[PlayOption]:
    assert turn.offer
    stake, dice, held = turn.offer
    sprung = odds_for(replace(turn, sprung=turn.offer), to_pass).throw(Hand(dice, held), stake)
    yield PlayOption(sprung, stake, "springboard", None, dice)
    fresh = odds_for(turn, to_pass).opening(0 if to_pass else turn.farkle_costs(first_throw=True))
    yield PlayOption(fresh, 0, "fresh", None, turn.rules.dice)


def _after_a_throw(game: Game, to_pass: int | None) -> Iterator[PlayOption]:
    turn = game.turn
    last, solved = turn.throws[-1], odds_for(turn, to_pass)
    for keep in last.legal:
        stake, hand = turn.points - last.keep.points + keep.points, hand_after(turn, last, keep)
        yield PlayOption(solved.throw(hand, stake), stake, "roll", keep, hand.dice)
        enough = max(turn.least_bank, to_pass or POINT_UNIT)
        if odds.may_bank(turn.rules, hand.dice) and stake >= enough:
            wins = bank_wins(game, keep)
            yield PlayOption(solved.bank(stake), stake, "bank", keep, hand.dice, wins)


def _left_out(game: Game, last_round: bool) -> str:
    """Names what these rules add that the advice does not weigh."""
    standing, turn = game.standing, game.turn
    near = turn.room is not None and turn.room < NEAR_EXACT_FINISH and not last_round
    parts = (
        near and "how easy the rest will be to hit exactly",
        last_round and len(standing.last_turns) > 1 and "those who throw after you",
        game.rules.six_ones_win and "the chance of six 1s",
    )
    return " and ".join(part for part in parts if part)
