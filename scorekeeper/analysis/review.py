"""What a game says about each player: what the dice gave them, and what they did with it."""

import math
from dataclasses import dataclass

from scorekeeper.analysis import odds
from scorekeeper.analysis.coach import hand_after, odds_for
from scorekeeper.analysis.odds import Hand
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.scoring import UNSEEN

ENOUGH_THROWS = 10
ENOUGH_CHOICES = 8
A_HABIT = 0.3  # of the chances to go against the odds
TOO_CLOSE = 10  # points; a choice this fine says nothing about anyone


@dataclass
class Review:
    lost_to_greed: int = 0  # points that could have been banked, and were farkled away
    springboards: int = 0
    throws: int = 0
    fortune: float = 0  # what the throws were worth, above their average
    fortune_squared: float = 0
    should_bank: int = 0
    rolled_on: int = 0  # of those
    should_roll: int = 0
    banked_early: int = 0  # of those
    cost: float = 0  # of going against the odds, in expected points

    def add_luck(self, luck: float) -> None:
        self.throws += 1
        self.fortune += luck
        self.fortune_squared += luck * luck

    @property
    def luck(self) -> float | None:
        return self.fortune if self.throws >= ENOUGH_THROWS else None

    @property
    def luck_error(self) -> float:
        return math.sqrt(self.fortune_squared)

    @property
    def nerve(self) -> str | None:
        if self.should_bank + self.should_roll < ENOUGH_CHOICES:
            return None
        bold = self.rolled_on >= max(2, A_HABIT * self.should_bank)
        careful = self.banked_early >= max(2, A_HABIT * self.should_roll)
        return (
            "hunches" if bold and careful else "bold" if bold else "careful" if careful else "sharp"
        )

    @property
    def portrait(self) -> str | None:
        if self.nerve is None:
            return None
        style = {
            "bold": "A daredevil who always fancies one more throw",
            "careful": "A safe pair of hands who likes points in the bank",
            "hunches": "A free spirit who plays on hunches",
            "sharp": "A cool head who plays the odds",
        }[self.nerve]
        if abs(self.luck or 0) <= self.luck_error:
            return f"{style}."
        return f"{style}, {'with the dice on side' if self.fortune > 0 else 'owed better dice'}."


def review(game: Game) -> dict[PlayerId, Review]:
    reviews = {player.id: Review() for player in game.setup.players}
    # Their farkles alone would make bad luck of it.
    by_totals = {turn.player for turn in game.turns if turn.recorded and not turn.throws}
    for turn, before in zip(game.turns, game.befores, strict=True):
        if turn.played_out:
            player = reviews[turn.player]
            player.springboards += turn.sprung is not None
            pressed = turn.ending == Ending.FARKLE and turn.player not in by_totals
            if not (turn.faults or turn.stake) and (turn.throws or pressed):
                _weigh_luck(player, turn)
                _weigh_nerve(player, turn, before)
    return reviews


def _weigh_luck(player: Review, turn: Turn) -> None:
    solved, offer = odds_for(turn), turn.sprung
    stake = offer.points if offer else 0
    if offer:
        usual = solved.throw(Hand(offer.dice, offer.held), stake)
    else:
        usual = solved.opening(turn.farkle_costs(first_throw=True))
    for scored in turn.throws:
        if UNSEEN not in scored.throw.faces:
            worths = (
                solved.best(hand_after(turn, scored, keep), stake + keep.points)
                for keep in scored.legal
            )
            player.add_luck(max(worths, default=-turn.penalty) - usual)
        if not scored.keeps:
            return
        stake += scored.keep.points
        usual = solved.throw(hand_after(turn, scored, scored.keep), stake)
    if turn.ending == Ending.FARKLE:  # by the button, so its dice were not recorded
        player.add_luck(-turn.penalty - usual)


def _weigh_nerve(player: Review, turn: Turn, before: Standing) -> None:
    """Only the choice to bank or roll counts as nerve, since a keep may have been assumed."""
    solved, rules, could_have = odds_for(turn), turn.rules, 0
    for scored, stake in turn.stakes:
        hand = hand_after(turn, scored, scored.keep)
        if not (scored.keeps and odds.may_bank(rules, hand.dice) and solved.bank(stake)):
            continue
        could_have = stake
        # At the end of a game, points are no longer what is played for.
        if not before.leader and (rules.rounds or turn.terms.total + stake < rules.target):
            banked = scored is turn.throws[-1] and turn.ending == Ending.BANKED
            _weigh_choice(player, solved.throw(hand, stake) - stake, banked)
    if turn.ending == Ending.FARKLE and before.leader is None:
        player.lost_to_greed += could_have


def _weigh_choice(player: Review, gain_by_rolling: float, banked: bool) -> None:
    if gain_by_rolling > TOO_CLOSE:
        player.should_roll += 1
        player.banked_early += banked
        player.cost += gain_by_rolling * banked
    elif gain_by_rolling < -TOO_CLOSE:
        player.should_bank += 1
        player.rolled_on += not banked
        player.cost -= gain_by_rolling * (not banked)
