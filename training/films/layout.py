"""Where things are on the table: the camera, the lamp, what is in view, and the tray."""

import math

import numpy as np

from training.films.lens import Lens
from training.films.rotations import Array
from training.films.scene import Scene
from training.render.randomness import Chance
from training.render.studio import Studio, set_up

TRAY_INSET = 0.5  # of its walls from the picture's border


def direction(bearing: float) -> Array:
    return np.array([math.cos(math.radians(bearing)), math.sin(math.radians(bearing)), 0])


class Region:
    """A convex part of the table, from its corners in anticlockwise order."""

    def __init__(self, corners: Array) -> None:
        self.corners = corners
        sides = np.roll(corners, -1, axis=0) - corners
        self.inward = sides[:, ::-1] * (-1, 1) / np.hypot(*sides.T)[:, None]
        self._offsets = -(self.inward * corners).sum(axis=1)

    def gaps(self, places: Array) -> Array:
        """From each place to each side; negative beyond it."""
        return np.asarray(places[..., :2] @ self.inward.T + self._offsets)

    def depth(self, places: Array) -> Array:
        return np.asarray(self.gaps(places).min(axis=-1))

    def rim(self, bearing: float, inset: float = 0) -> Array:
        """Where a die lies that is this way from the middle, and so far inside the border."""
        way = direction(bearing)
        closing = np.maximum(-self.inward @ way[:2], 1e-9)
        return np.asarray(way * ((self._offsets - inset) / closing).min() + (0, 0, 0.5))

    def random_place(self, chance: Chance, inset: float) -> Array:
        share = math.sqrt(chance.random())
        return self.rim(chance.uniform(0, 360), inset) * (share, share, 1)


class Layout:
    def __init__(self, scene: Scene, chance: Chance) -> None:
        view = set_up(chance, scene.size, scene.die_pixels, scene.tilt, scene.distance)
        # One lamp, fairly high, as over a table where people play.
        lamps, sky = view.lamps[:1], chance.uniform(0.3, 0.7)
        rise = math.radians(chance.uniform(45, 80))
        way = direction(chance.uniform(0, 360)) * math.cos(rise) + (0, 0, math.sin(rise))
        tint = chance.colour((0.05, 0.15), (0, 0.25), (1, 1))
        lamps["place"], lamps["colour"] = way * chance.uniform(60, 120), tint * (1 - sky) / way[2]
        lamps["soft"], view.view["sky"] = chance.ratio(0.05, 0.4), sky
        self.studio = Studio(view.view, lamps)

        pixels = Lens(scene.size, scene.distortion).corners
        corners = np.array([self.studio.spot(x, y) for x, y in pixels])
        self.picture = self.area = Region(corners)  # dice are thrown into the area
        if scene.tray:
            (_, near), (right, _), (_, far), _ = corners
            half = min(right, (far - near) * chance.uniform(0.6, 0.9)) - TRAY_INSET
            near, far = near + TRAY_INSET, far - TRAY_INSET
            self.area = Region(np.array([(-half, near), (half, near), (half, far), (-half, far)]))

    def behind(self, place: Array) -> Array:
        """Where a die would lie that the camera sees in line with this place."""
        return np.array([*self.studio.spot(*self.studio.project(place)), 0.5])
