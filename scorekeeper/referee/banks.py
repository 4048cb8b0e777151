"""Banks that no throw has confirmed yet: the next player has the dice, or the game would end."""

from collections.abc import Mapping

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


def chance_of_bank(
    explanation: Explanation, scene: Scene, approaches: Mapping[int, Approach], now: float
) -> float:
    """Going by which dice have been picked up, and by whom. It is 0 until they have been."""
    position = explanation.position
    rests = [scene.rests.get(die.rest) for die in explanation.thrown]
    if not position.banked or not any(rest and rest.ending == "lifted" for rest in rests):
        return 0
    seen = seats.approach(scene.arms, explanation.landed + 0.5, now, thrown=False)
    chances = by_arm(position, Seats(approaches, position.throwers), seen)
    fits = {way: keeps.fit(explanation, way, now + A_THROW_AWAY, scene).weight for way in chances}
    # The same player may yet put dice back, or pick up the rest.
    goes_on = sum(chances[way] * max(fits[way], p.KEPT_PARTLY_IN_SIGHT) for way in fits if way.goes_on)  # fmt: skip
    banks = sum(chances[way] * fits[way] for way in fits if way.banks and fits[way] > READY)
    return banks / (banks + goes_on) if banks else 0


def last_bank_at(explanation: Explanation, scene: Scene) -> float | None:
    """When the game ends if nobody throws on."""
    banked = explanation.position.banked
    rests = [rest for die in explanation.thrown if (rest := scene.rests.get(die.rest))]
    if not (banked and banked.standing.winner and rests) or explanation.missing:
        return None
    wins = banked.standing.winner == explanation.game.turn.player
    handled = max([explanation.landed, *(r.until for r in rests if r.ending == "lifted")])
    return handled + (TO_WIN if wins else TO_GIVE_UP) + COUNTDOWN
