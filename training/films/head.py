"""A player's head and shoulders, which now and then come between the camera and the dice."""

import math

import numpy as np

from training.films.arm import SAMPLE, SWAY_SPEEDS, eased
from training.films.layout import Layout, direction
from training.films.rotations import UP, Array
from training.films.scene import Player
from training.films.tracks import Track

RADIUS = 5.2
HEIGHT = 0.36  # share of the way from the table to the camera
HOME_BEYOND = 32  # the picture's border: far enough that not even its shadow shows
SWAY = 0.2


class Head:
    def __init__(self, player: Player, layout: Layout) -> None:
        self._player, self._eye = player, layout.studio.view["eye"]
        self._outward = direction(player.bearing)
        self._home = self._hiding(layout.picture.rim(player.bearing) + self._outward * HOME_BEYOND)
        self._track = Track(self._home)
        self.time = 0.0  # at which it is back

    def lean(self, time: float, over: Array, seconds: float) -> None:
        """Comes to hide this place on the table, stays so long, and goes back."""
        travel, place = 1.1 * self._player.pace, self._hiding(over)
        shares = eased(travel)[:, None]
        times, places = (
            np.linspace(0, travel, len(shares)),
            self._home + (place - self._home) * shares,
        )
        self._track.add(time + times, places)
        self._track.add(time + travel + seconds + times, places[::-1])
        self.time = time + 2 * travel + seconds

    def capsules_at(self, time: float) -> Array | None:
        """Rows as `skeleton.capsules` gives them, or None while the player sits back."""
        place = self._track.at(time)
        if math.dist(place.tolist(), self._home.tolist()) < 0.01:
            return None
        player, outward = self._player, self._outward
        radius, across = RADIUS * math.sqrt(player.hand_size), np.cross(UP, outward)
        crown = place + SWAY * np.sin(time * SWAY_SPEEDS)
        back = crown + (outward * 2 - UP * 0.5) * radius
        parts = [
            (crown, 1, crown + outward * radius * 0.4, 1, player.hair),
            (crown - (outward + UP) * radius * 0.3, 0.75, back, 0.55, player.skin),
            (back - across * radius * 1.5, 0.8, back + across * radius * 1.5, 0.8, player.sleeve),
        ]
        return np.array([[*a, r * radius, *b, s * radius, *colour] for a, r, b, s, colour in parts])

    def velocity_at(self, time: float) -> Array:
        return (self._track.at(time + SAMPLE) - self._track.at(time)) / SAMPLE

    def _hiding(self, place: Array) -> Array:
        return np.asarray(place + (self._eye - place) * HEIGHT)
