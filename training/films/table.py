"""What is on the table and round it as play goes on, and the log of what truly happened."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from training.films.arm import Arm
from training.films.layout import Layout
from training.films.physics import Physics
from training.films.rotations import Array, lying_with
from training.films.scene import Scene, weighted
from training.films.script import DICE
from training.films.tracks import Body
from training.render.randomness import Chance

CUP_RADIUS, CUP_HEIGHT = 2.7, 5.6
MUG_RADIUS, MUG_HEIGHT = 2.5, 5.8
DIE_RADIUS = 0.72  # to a corner, seen from above
# The share of the chances for each mishap at which it happens.
MISHAPS = {
    "aimed at kept": 0.16, "slip": 0.035, "rolled out": 0.03, "late": 0.05, "point": 0.08,
    "resting hand": 0.03, "resting sleeve": 0.025, "mug": 0.015,
}  # fmt: skip


@dataclass(frozen=True)
class TrueThrow:
    player: str
    faces: list[int]
    way: str
    released: float
    stopped: float  # the last die
    uncovered: float  # by then the hand or cup has left


@dataclass(frozen=True)
class Event:
    time: float
    kind: str
    player: str = ""


@dataclass
class Truth:
    throws: list[TrueThrow] = field(default_factory=list)
    mishaps: list[Event] = field(default_factory=list)
    acts: list[Event] = field(default_factory=list)  # when keeping, gathering and passing begin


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
        self.spare, self.cup, self.mug = Body(), Body(), Body()
        self.arms = [
            [Arm(player, player.left_handed != other, layout, chance) for other in (False, True)]
            for player in scene.players
        ]  # the usual hand first
        self.obstacles: list[Obstacle] = []
        self.impacts: list[float] = []  # times at which the table is struck
        self.throw_strength = 1.0  # players learn how far dice roll here
        if scene.spare_die:
            corner = chance.choice(list(layout.area.corners))
            place = layout.area.rim(math.degrees(math.atan2(*corner[::-1])), chance.uniform(1, 1.6))
            self.spare.put(-0.5, place, lying_with(chance.randint(1, 6), chance))

    def lying(self, besides: Iterable[Body] = ()) -> list[Body]:
        left_out = list(besides)
        dice = (die for die in (*self.dice, self.spare) if die not in left_out)
        return [die for die in dice if die.shown and die.place[2] < 0.6]

    def clearance(self, place: Array, time: float) -> float:
        """From this place to the nearest obstacle."""
        present = (each for each in self.obstacles if each.until > time)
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

    def happens(self, mishap: str) -> bool:
        return self.chance.odds(MISHAPS[mishap] * self.scene.mishaps)

    def way(self, arm: Arm, usual: str, ways: dict[str, int]) -> str:
        return weighted(self.chance, ways) if self.chance.odds(arm.player.fickle) else usual

    def log_mishap(self, time: float, kind: str, arm: Arm) -> None:
        self.truth.mishaps.append(Event(round(float(time), 3), kind, arm.player.name))

    def log_act(self, kind: str, arm: Arm) -> None:
        self.truth.acts.append(Event(round(arm.time, 3), kind, arm.player.name))
