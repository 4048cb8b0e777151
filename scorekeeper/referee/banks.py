"""Banks that no throw has confirmed yet: the next player has the dice, or the game would end."""

import math

from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank
from scorekeeper.referee import keeps, priors, seats
from scorekeeper.referee.hypothesis import Hypothesis
from scorekeeper.referee.scene import Scene
from scorekeeper.referee.seats import Seats

# In seconds.
TO_WIN, TO_GIVE_UP = 3.0, 20.0  # of thinking, before the last bank is counted down
COUNTDOWN = 6.0
SAME_BANK = 2.5  # after a bank has been entered, in which a press means that one
A_THROW_AWAY = 2.0
READY = 0.02  # the least fit of a table from which the next throw's dice have been picked up
PLAIN = 0.9


class Banks:
    def __init__(self, scene: Scene) -> None:
        self.stale = False  # evidence has come since the rest was worked out
        self.banking = False  # the next player has picked up the dice
        self.wins = False  # a bank would win the game
        self.press_bank = False  # arms tell nothing, and the players are being told so
        self._scene = scene
        self._ends: float | None = None  # when the game does, if nobody throws on
        self._entered = -math.inf  # when a throw last showed a bank
        self._denied = 0  # the throw of which the players have said that it was not banked
        self._told = 0  # the turn in which they were told

    @property
    def countdown(self) -> int | None:
        """Seconds until the bank that ends the game, once they are few."""
        left = math.inf if self._ends is None else self._ends - self._scene.now
        return max(0, math.ceil(left)) if left <= COUNTDOWN else None

    def begin_again(self) -> None:
        self.stale, self.banking, self.wins, self._ends = True, False, False, None

    def shown(self, earlier: Game, game: Game) -> None:
        """Notes that the referee has changed the game from `earlier`."""
        if _last_throw(game) != _last_throw(earlier):
            self.begin_again()
        new = (e for turn in game.turns[-2:] for e in turn.moves if e.id >= earlier.next_id)
        if any(move.action == Bank(inferred=True) for move in new):
            self._entered = self._scene.now

    def just_entered(self) -> bool:
        """Whether the referee entered a bank a moment ago. It answers True only once."""
        entered, self._entered = self._entered, -math.inf
        return self._scene.now - entered < SAME_BANK

    def deny(self, best: Hypothesis) -> None:
        self._denied = best.position.last.move.id if best.position.last else 0
        self.begin_again()

    def follow(self, best: Hypothesis, shown: Game) -> None:
        if not self.stale:
            return
        last, turn, self.stale = best.position.last, shown.turn, False
        if last and last.move.id != self._denied and not turn.why_not_bank:
            banked = best.position.banked
            self.wins = banked is not None and turn.player in banked.standing.winners
            self._ends = _last_bank_at(best, self._scene, self.wins)
            chance = _chance_of_bank(best, self._scene)
            ending = banked and banked.standing.over
            self.banking = not ending and chance > (0.5 if self.banking else PLAIN)
        if turn.throws and not self._told and self._arms_tell_nothing(best):
            self._told = turn.moves[0].turn
        self.press_bank = bool(turn.moves) and turn.moves[0].turn == self._told

    def _arms_tell_nothing(self, best: Hypothesis) -> bool:
        """Whether arms fail to tell this player from a neighbour who could take a springboard."""
        game = best.game
        player, *others = game.standing.playing_from(game.turn.player) or [game.turn.player]
        if not (game.rules.springboard and others and others[0] in game.standing.on_board):
            return False
        return (
            Seats(self._scene.throwers, best.position.throwers).tell_apart(player, others[0])
            is False
        )


def _chance_of_bank(hypothesis: Hypothesis, scene: Scene) -> float:
    """The chance that the player has banked, by which dice were picked up and by whom."""
    position, now = hypothesis.position, scene.now
    rests = [scene.rests.get(die.rest) for die in hypothesis.thrown]
    if not position.banked or not any(rest and rest.ending == "lifted" for rest in rests):
        return 0
    seen = seats.arm_behind(scene.arms, hypothesis.landed + 0.5, now, thrown=False)
    by_arm = seats.by_arm(position, scene.throwers, seen)[1]
    chances = {
        continuation: its * by_arm[continuation]
        for continuation, its in position.chances(hypothesis.habits).items()
    }
    fits = {
        continuation: keeps.fit(hypothesis, continuation, now + A_THROW_AWAY, scene).weight
        for continuation in chances
    }
    # The same player may yet put dice back, or pick up the rest.
    goes_on = sum(
        chances[continuation] * max(fits[continuation], priors.KEPT_PARTLY_IN_SIGHT)
        for continuation in fits
        if continuation.goes_on
    )
    banks = sum(
        chances[continuation] * fits[continuation]
        for continuation in fits
        if continuation.banks and fits[continuation] > READY
    )
    return banks / (banks + goes_on) if banks else 0


def _last_bank_at(hypothesis: Hypothesis, scene: Scene, wins: bool) -> float | None:
    """When the game ends if nobody throws on. A player who is behind must have cleared them."""
    banked = hypothesis.position.banked
    rests = [rest for die in hypothesis.thrown if (rest := scene.rests.get(die.rest))]
    if not (banked and banked.standing.over and rests) or hypothesis.missing:
        return None
    if not wins and any(rest.ending != "lifted" for rest in rests):
        return None
    lifted = (rest.until for rest in rests if rest.ending == "lifted")
    handled = max([hypothesis.landed, *lifted, *(gap.time for gap in scene.gaps)])
    return handled + (TO_WIN if wins else TO_GIVE_UP) + COUNTDOWN


def _last_throw(game: Game) -> object:
    throws = [each for turn in game.turns[-2:] for each in turn.throws]
    return [(each.move.id, each.move.player, each.throw.faces) for each in throws[-1:]]
