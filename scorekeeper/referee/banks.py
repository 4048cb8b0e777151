"""Banks that no throw has confirmed yet: the next player has the dice, or the game would end."""

import math

from scorekeeper.referee.asking.doubts import agreement
from scorekeeper.referee.decoding import keeps, priors, seats
from scorekeeper.referee.decoding.beam import Beam
from scorekeeper.referee.decoding.hypothesis import Hypothesis
from scorekeeper.referee.decoding.scene import Scene

# In seconds.
TO_WIN, TO_GIVE_UP = 3.0, 20.0  # of thinking, before the last bank is counted down
COUNTDOWN = 6.0
HELD = 1.0  # by the next player, before a bank is entered
A_THROW_AWAY = 2.0
READY = 0.02  # the least fit of a table from which the next throw's dice have been picked up
PLAIN = 0.9


class Banks:
    def __init__(self, scene: Scene) -> None:
        self.stale = False  # evidence has come since the rest was worked out
        self.wins = False  # a bank would win the game
        self.press_bank = False  # arms tell nothing, and the players are being told so
        self._scene = scene
        self._plain_from = math.inf  # since when the next player has plainly had the dice
        self._ends: float | None = None  # when the game does, if nobody throws on
        self._denied = 0  # the throw of which the players have said that it was not banked
        self._told = 0  # the turn in which they were told

    @property
    def seen(self) -> bool:
        """Whether the next player has had the dice for so long that the bank will stand."""
        return self._scene.now - self._plain_from >= HELD

    @property
    def countdown(self) -> int | None:
        """Seconds until the bank that ends the game, once they are few."""
        left = math.inf if self._ends is None else self._ends - self._scene.now
        return max(0, math.ceil(left)) if left <= COUNTDOWN else None

    def begin_again(self) -> None:
        self.stale, self.wins, self._plain_from, self._ends = True, False, math.inf, None

    def deny(self, best: Hypothesis) -> None:
        self._denied = best.position.last.move.id if best.position.last else 0
        self.begin_again()

    def follow(self, beam: Beam) -> None:
        if not self.stale:
            return
        best, self.stale = beam[0], False
        last, turn, banked = best.position.last, best.game.turn, best.position.banked
        if last and last.move.id != self._denied and banked:
            self.wins = turn.player in banked.standing.winners
            self._ends = _last_bank_at(best, self._scene, self.wins)
            plain = (
                not banked.standing.over
                and _chance_of_bank(best, self._scene) * agreement(beam) > PLAIN
            )
            self._plain_from = min(self._plain_from, self._scene.now) if plain else math.inf
        if turn.throws and not self._told and self._arms_tell_nothing(best):
            self._told = turn.throws[0].move.id
        self.press_bank = bool(turn.throws) and turn.throws[0].move.id == self._told

    def _arms_tell_nothing(self, best: Hypothesis) -> bool:
        """Whether arms fail to tell this player from a neighbour who could take a springboard."""
        game = best.game
        player, *others = game.standing.playing_from(game.turn.player) or [game.turn.player]
        if not (game.rules.springboard and others and others[0] in game.standing.on_board):
            return False
        return self._scene.seats(best.position).tell_apart(player, others[0]) is False


def _chance_of_bank(hypothesis: Hypothesis, scene: Scene) -> float:
    """The chance that the player has banked, by which dice were picked up and by whom."""
    position, now = hypothesis.position, scene.now
    rests = [scene.rests.get(die.rest) for die in hypothesis.thrown]
    if not position.banked or not any(rest and rest.ending == "lifted" for rest in rests):
        return 0
    seen = (
        scene.arms[-1].traits if scene.arms and scene.arms[-1].began > hypothesis.landed else None
    )
    by_arm = seats.by_arm(position, scene.seats(position), seen)[1]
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
