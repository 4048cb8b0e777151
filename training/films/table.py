"""What is on the table and round it as play goes on, and the log of what truly happened."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from training.films.arm import Arm
from training.films.head import Head
from training.films.layout import Layout, direction
from training.films.physics import Physics
from training.films.rotations import UP, Array, lying_with
from training.films.scene import Scene, weighted
from training.films.script import DICE
from training.films.tracks import Body
from training.films.truth import Event, Role, Truth
from training.render.randomness import Chance

CUP_RADIUS, CUP_HEIGHT = 2.7, 5.6
MUG_RADIUS, MUG_HEIGHT = 2.5, 5.8
DIE_RADIUS = 0.72  # to a corner, seen from above
FLAT = 0.6  # the middle of a die that is cocked or stacked is higher


class Obstacle(NamedTuple):
    """A round patch in which a die could not lie, or could not be seen."""

    place: Array
    radius: float
    until: float = math.inf


class Table:
    def __init__(self, scene: Scene, layout: Layout, chance: Chance) -> None:
        self.scene, self.layout, self.chance = scene, layout, chance
        self.physics, self.truth = Physics(scene, layout), Truth()
        self.dice = [Body() for _ in range(DICE)]
        self.cup, self.mug = Body(), Body()
        self.spares: list[Body] = []
        self.arms = [
            [Arm(player, player.left_handed != other, layout, chance) for other in (False, True)]
            for player in scene.players
        ]  # the usual hand first
        self.all_arms = [arm for pair in self.arms for arm in pair]
        self.heads = [Head(player, layout) for player in scene.players]
        self.obstacles: list[Obstacle] = []
        self.impacts: list[float] = []  # times at which the table is struck
        self.throw_strength = 1.0  # players learn how far dice roll here
        if scene.spare_die:
            self._lay_spares()

    def lying(self, besides: Iterable[Body] = ()) -> list[Body]:
        """The dice that lie flat on the table itself."""
        left_out = list(besides)
        dice = (die for die in (*self.dice, *self.spares) if die not in left_out)
        return [die for die in dice if die.shown and die.place[2] < FLAT]

    def on_top(self, die: Body) -> list[Body]:
        """The dice that stand on this one, lowest first."""
        above = (each for each in self.dice if each.shown and is_above(each, die))
        return sorted(above, key=lambda each: each.place[2])

    def free(self, dice: list[Body]) -> list[Body]:
        """Those of these dice that lie well in view, with nothing on them."""
        lying = (die for die in self.lying() if die in dice and not self.on_top(die))
        return [die for die in lying if self.layout.picture.depth(die.place) > 0.5]

    def clearance(self, place: Array, time: float) -> float:
        """From this place to the nearest obstacle, or to where a tower hides the table."""
        present = [each for each in self.obstacles if each.until > time]
        stacked = (die for die in self.dice if die.shown and die.place[2] > 1)
        present += [Obstacle(self.layout.behind(die.place), 0.5) for die in stacked]
        gaps = (math.dist(place[:2], each.place[:2]) - each.radius for each in present)
        return min(gaps, default=math.inf)

    def room(self, place: Array, time: float, besides: Iterable[Body] = ()) -> float:
        """From this place to the nearest obstacle or die."""
        gaps = [math.dist(place[:2], die.place[:2]) - DIE_RADIUS for die in self.lying(besides)]
        return min([self.clearance(place, time), *gaps])

    def open_place(self, time: float, inset: float, tries: int) -> Array:
        """The roomiest of a few places."""
        places = [self.layout.area.random_place(self.chance, inset) for _ in range(tries)]
        return places[int(np.argmax([self.room(place, time) for place in places]))]

    def place_near(self, place: Array, distance: float, time: float) -> Array:
        """About so far from this place, well inside the area, and clear if it can be."""
        for _ in range(8):
            near = place * (1, 1, 0) + direction(self.chance.uniform(0, 360)) * distance + UP / 2
            if self.layout.area.depth(near) > 1.2 and self.clearance(near, time) > DIE_RADIUS:
                return np.asarray(near)
        return np.asarray(place * (0.9, 0.9, 0) + UP / 2)

    def any_faces(self, dice: list[Body]) -> dict[Body, int]:
        return {die: self.chance.randint(1, 6) for die in dice}

    def happens(self, habit: str, arm: Arm) -> bool:
        return self.chance.odds(arm.player.habits[habit])

    def way(self, arm: Arm, usual: str, ways: dict[str, int]) -> str:
        return weighted(self.chance, ways) if self.chance.odds(arm.player.fickle) else usual

    def tumbled(self, die: Body, time: float, role: Role) -> None:
        """Notes that the die stops rolling, in or before the throw that is logged next."""
        die.rest(time, "tumbled", role, None if role == "idle" else len(self.truth.throws))

    def log_mishap(self, time: float, kind: str, arm: Arm) -> None:
        self.truth.mishaps.append(Event(round(float(time), 3), kind, arm.player.name))

    def log_act(self, kind: str, arm: Arm) -> None:
        self.truth.acts.append(Event(round(arm.time, 3), kind, arm.player.name))

    def _lay_spares(self) -> None:
        chance, area = self.chance, self.layout.area
        x, y = chance.choice(list(area.corners))
        bearing, turn = (
            math.degrees(math.atan2(y, x)),
            chance.choice([-1, 1]) * chance.uniform(3, 9),
        )
        for _ in range(chance.randint(1, 2)):
            inset = chance.uniform(1, 1.6)
            while self.room(place := area.rim(bearing, inset), 0) < DIE_RADIUS:
                bearing += turn
            self.spares.append(spare := Body())
            spare.put(-0.5, place, lying_with(chance.randint(1, 6), chance))
            spare.rest(0, "uncovered")


def is_above(upper: Body, lower: Body) -> bool:
    return (
        upper.place[2] > lower.place[2] + 0.5 and math.dist(upper.place[:2], lower.place[:2]) < 0.6
    )
