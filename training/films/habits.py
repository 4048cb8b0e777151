"""The mishaps and odd habits of a table, and how common each is. The rates are invented."""

from typing import NamedTuple

from training.render.randomness import Chance


class Habit(NamedTuple):
    """`share` of the families have it, at a rate from `low` to `high` of its occasions."""

    share: float
    low: float
    high: float
    personal: bool = False  # each player is drawn apart from the rest of the family


HABITS = {
    # At a throw.
    "two_handfuls": Habit(0.1, 0.2, 0.9, personal=True),
    "left_behind": Habit(0.25, 0.02, 0.12, personal=True),
    "cocked": Habit(0.55, 0.015, 0.07),
    "stacked": Habit(0.3, 0.005, 0.025),
    "rolled_out": Habit(0.9, 0.015, 0.05),
    "aimed_at_kept": Habit(1, 0.12, 0.2),
    "late": Habit(1, 0.03, 0.07),
    "slip": Habit(1, 0.02, 0.05),
    "tips": Habit(0.5, 0.02, 0.1),
    "unshaken": Habit(0.6, 0.3, 1, personal=True),
    "thrown_for": Habit(0.03, 0.05, 0.3, personal=True),
    # At a player's first turn.
    "practice": Habit(0.03, 0.3, 0.9),
    # While a player thinks.
    "nudge": Habit(0.3, 0.05, 0.6, personal=True),
    "line_up": Habit(0.12, 0.05, 0.4, personal=True),
    "lean": Habit(0.25, 0.04, 0.3, personal=True),
    "pause": Habit(0.4, 0.005, 0.03),
    "point": Habit(1, 0.05, 0.11),
    "resting_hand": Habit(1, 0.02, 0.04),
    "resting_sleeve": Habit(1, 0.015, 0.035),
    "mug": Habit(1, 0.01, 0.02),
    # At a keep, and for `helped` at a gathering too.
    "second_thoughts": Habit(0.3, 0.04, 0.3, personal=True),
    "tower": Habit(0.1, 0.2, 0.9, personal=True),
    "helped": Habit(0.1, 0.3, 0.95, personal=True),
    # Between turns.
    "idle_drop": Habit(0.25, 0.05, 0.4, personal=True),
    "spin": Habit(0.12, 0.05, 0.3, personal=True),
    "fiddle": Habit(0.15, 0.05, 0.3, personal=True),
    "shuffle": Habit(0.15, 0.05, 0.3, personal=True),
    "idle_tower": Habit(0.1, 0.05, 0.3, personal=True),
}


def random_habits(chance: Chance, players: int, scale: float) -> list[dict[str, float]]:
    """For each player, the rate of every habit. `scale` multiplies them all."""

    def rate(habit: Habit) -> float:
        return min(1.0, chance.ratio(habit.low, habit.high) * chance.odds(habit.share) * scale)

    family = {name: rate(habit) for name, habit in HABITS.items()}
    return [
        {name: rate(habit) if habit.personal else family[name] for name, habit in HABITS.items()}
        for _ in range(players)
    ]
