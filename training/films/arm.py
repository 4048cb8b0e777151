"""One arm of one player: it moves on its own clock, and takes along what it holds."""

import math

import numpy as np

from training.films import skeleton
from training.films.layout import Layout, direction
from training.films.rotations import UP, Array, about, multiply, unit
from training.films.scene import Player
from training.films.skeleton import Grip
from training.films.tracks import Body, Track
from training.render.randomness import Chance

SAMPLE = 0.02
SHOULDER_BEARING = 9  # degrees from the middle of the seat
SHOULDER_BEYOND, SHOULDER_HEIGHT = 30, 12  # the first from the picture's border
HOME_BEYOND = 11  # far enough that no finger shows
SWAY = 0.05  # no hand is quite still
SWAY_SPEEDS = np.array([2.3, 3.1, 1.7])


def eased(seconds: float) -> Array:
    """Shares of a movement, about SAMPLE apart, with the least jerk."""
    share = np.linspace(0, 1, max(2, math.ceil(seconds / SAMPLE)) + 1)
    return share**3 * (10 - 15 * share + 6 * share**2)


class Arm:
    def __init__(self, player: Player, left: bool, layout: Layout, chance: Chance) -> None:
        self.player, self.left, self._chance = player, left, chance
        self.bearing = player.bearing + (-SHOULDER_BEARING if left else SHOULDER_BEARING)
        border, outward = layout.picture.rim(self.bearing), direction(self.bearing)
        self.shoulder = border + outward * SHOULDER_BEYOND + UP * SHOULDER_HEIGHT
        self.home = layout.picture.rim(self.bearing, -HOME_BEYOND / 2) + outward * HOME_BEYOND / 2
        self.home[2] = 1.5
        self.time = 0.0
        self.held: list[Body] = []
        self._track = Track(np.array([*self.home, *skeleton.RELAXED]))

    @property
    def place(self) -> Array:
        return self._track.last[:3]

    @property
    def grip(self) -> Grip:
        return Grip(*self._track.last[3:])

    def ahead(self, place: Array) -> Array:
        """The way that the fingers point when the hand is at this place."""
        return unit((place - self.shoulder) * (1, 1, 0))

    def wait(self, low: float, high: float) -> None:
        self.time += self._chance.uniform(low, high) * self.player.pace

    def wait_until(self, time: float) -> None:
        self.time = max(self.time, time)

    def seconds_to(self, place: Array) -> float:
        """A longer reach is a faster one."""
        seconds = 0.14 + 0.085 * math.sqrt(math.dist(place, self.place))
        return seconds * self.player.pace * self._chance.ratio(0.85, 1.2)

    def move(
        self,
        place: Array,
        grip: Grip | None = None,
        seconds: float | None = None,
        arc: float = 0.1,
        turn: tuple[Array, float] = (UP, 0),
    ) -> Array:
        """Rises on the way by `arc` of the distance, and turns what it holds (axis, angle).

        Gives the times of the movement's samples.
        """
        seconds = seconds or self.seconds_to(place)
        shares, way = eased(seconds)[:, None], place - self.place
        bow = (UP + np.array([-way[1], way[0], 0]) * self._chance.gauss(0, 0.03)) * arc
        places = self.place + way * shares + bow * math.hypot(*way) * np.sin(shares * math.pi)
        places[-1] = place
        return self._follow(places, grip, seconds, about(turn[0], turn[1] * shares[:, 0]))

    def shake(self, seconds: float) -> None:
        beats = max(1, round(seconds * self._chance.uniform(3.5, 5.5)))
        phase = np.linspace(0, beats * math.tau, len(eased(seconds)))[:, None]
        stroke = (self.ahead(self.place) + UP * 0.6) * self._chance.uniform(0.5, 1.2)
        self._follow(self.place + stroke * np.sin(phase), None, seconds, about(UP, 0))

    def withdraw(self, grip: Grip = skeleton.RELAXED) -> None:
        self.move(self.home, grip)

    def capsules_at(self, time: float) -> Array | None:
        """None while the hand is at home, out of the picture."""
        pose = self._track.at(time)
        if math.dist(pose[:3].tolist(), self.home.tolist()) < 0.01:
            return None
        place = pose[:3] + SWAY * np.sin(time * SWAY_SPEEDS + self.bearing)
        return skeleton.capsules(
            self.player, self.left, self.shoulder, place, Grip(*pose[3:].tolist())
        )

    def velocity_at(self, time: float) -> Array:
        return (self._track.at(time + SAMPLE)[:3] - self._track.at(time)[:3]) / SAMPLE

    def _follow(self, places: Array, grip: Grip | None, seconds: float, turns: Array) -> Array:
        times, before = self.time + np.linspace(0, seconds, len(places)), np.array(self.grip)
        grips = before + (np.array(grip or self.grip) - before) * eased(seconds)[:, None]
        for body in self.held:
            body.move(times, body.place + places - places[0], multiply(turns, body.rotation))
        self._track.add(times, np.hstack([places, grips]))
        self.time += seconds
        return times
