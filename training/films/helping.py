"""A parent who acts for a child."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from training.films.arm import Arm
from training.films.table import Table


@contextmanager
def perhaps_helped(table: Table, arm: Arm, habit: str = "helped") -> Iterator[Arm]:
    """The arm that does the next thing: this one, or that of the nearest other player."""
    others = [arms[0] for arms in table.arms if arm not in arms]
    if not (others and table.happens(habit, arm)):
        yield arm
        return
    seat = arm.player.bearing
    parent = min(others, key=lambda other: abs(math.remainder(other.player.bearing - seat, 360)))
    parent.wait_until(arm.time + 0.1)
    arm.withdraw(arm.grip)
    table.log_mishap(parent.time, habit, arm)
    yield parent
    arm.wait_until(parent.time + 0.2)
    parent.withdraw(parent.grip)
