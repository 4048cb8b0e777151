"""Banks that no throw has confirmed yet: the next player has the dice, or the game would end."""

from collections.abc import Mapping

from scorekeeper.game.game import Game
from scorekeeper.referee import keeps, seats
from scorekeeper.referee import probabilities as p
from scorekeeper.referee.explanation import Explanation
from scorekeeper.referee.scene import Scene
from scorekeeper.referee.seats import Approach, Seats
from scorekeeper.referee.weighing import by_arm

# In seconds.
TO_WIN, TO_GIVE_UP = 3.0, 20.0  # of thinking, before the last bank is counted down
COUNTDOWN = 6.0
A_THROW_AWAY = 2.0
READY = 0.02  # the least fit of a table from which the next throw's dice have been picked up
PLAIN = 0.95


class Banks:
    def __init__(self, scene: Scene, approaches: Mapping[int, Approach]) -> None:
        self.news = False  # evidence has come since the rest was worked out
        self.banking = False  # the next player has picked up the dice
        self.ends: float | None = None  # when the game does, if nobody throws on
        self.press_bank = False  # arms tell nothing, and the players are being told so
        self._scene, self._approaches = scene, approaches
        self._denied = 0  # the throw of which the players have said that it was not banked
        self._told = 0  # the turn in which they were told

    def begin_again(self) -> None:
        self.news, self.banking, self.ends = True, False, None

    def deny(self, best: Explanation) -> None:
        self._denied = best.position.last.move.id if best.position.last else 0
        self.begin_again()

    def follow(self, best: Explanation, shown: Game) -> None:
        if not self.news:
            return
        last, turn, self.news = best.position.last, shown.turn, False
        if last and last.move.id != self._denied and not turn.why_not_bank:
            self.ends = _last_bank_at(best, self._scene)
            chance = _chance_of_bank(best, self._scene, self._approaches)
            self.banking = self.ends is None and chance > (0.5 if self.banking else PLAIN)
        if turn.throws and not self._told and self._arms_tell_nothing(best):
            self._told = turn.moves[0].turn
        self.press_bank = bool(turn.moves) and turn.moves[0].turn == self._told

    def _arms_tell_nothing(self, best: Explanation) -> bool:
        """Between this player and a neighbour who could take a springboard."""
        game = best.game
        player, *others = game.standing.playing_from(game.turn.player) or [game.turn.player]
        if not (game.rules.springboard and others and others[0] in game.standing.on_board):
            return False
        return (
            Seats(self._approaches, best.position.throwers).tell_apart(player, others[0]) is False
        )


def _chance_of_bank(
    explanation: Explanation, scene: Scene, approaches: Mapping[int, Approach]
) -> float:
    """Going by which dice have been picked up, and by whom. It is 0 until they have been."""
    position, now = explanation.position, scene.now
    rests = [scene.rests.get(die.rest) for die in explanation.thrown]
    if not position.banked or not any(rest and rest.ending == "lifted" for rest in rests):
        return 0
    seen = seats.approach(scene.arms, explanation.landed + 0.5, now, thrown=False)
    chances = by_arm(position, Seats(approaches, position.throwers), seen)
    fits = {way: keeps.fit(explanation, way, now + A_THROW_AWAY, scene).weight for way in chances}
    # The same player may yet put dice back, or pick up the rest.
    goes_on = sum(
        chances[way] * max(fits[way], p.KEPT_PARTLY_IN_SIGHT) for way in fits if way.goes_on
    )
    banks = sum(chances[way] * fits[way] for way in fits if way.banks and fits[way] > READY)
    return banks / (banks + goes_on) if banks else 0


def _last_bank_at(explanation: Explanation, scene: Scene) -> float | None:
    """When the game ends if nobody throws on."""
    banked = explanation.position.banked
    rests = [rest for die in explanation.thrown if (rest := scene.rests.get(die.rest))]
    if not (banked and banked.standing.winner and rests) or explanation.missing:
        return None
    wins = explanation.game.turn.player in banked.standing.winners
    handled = max([explanation.landed, *(r.until for r in rests if r.ending == "lifted")])
    return handled + (TO_WIN if wins else TO_GIVE_UP) + COUNTDOWN
