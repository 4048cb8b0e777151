"""How things move over the whole film. Play writes these, and any frame rate can read them."""

from bisect import bisect_left, bisect_right

import numpy as np

from training.films.rotations import UNTURNED, Array

INSTANT = 1e-6


class Track:
    """Values at given times, joined by straight lines."""

    def __init__(self, start: Array) -> None:
        self._times, self._values = [-1.0], [start]

    @property
    def last(self) -> Array:
        return self._values[-1]

    def at(self, time: float) -> Array:
        after = bisect_right(self._times, time)
        if after == len(self._times):
            return self.last
        (start, end), (a, b) = (
            self._times[after - 1 : after + 1],
            self._values[after - 1 : after + 1],
        )
        return a if a is b else a + (b - a) * ((time - start) / (end - start))

    def add(self, times: Array, values: Array) -> None:
        """Replaces whatever came from `times[0]` on. Until then, the value before holds."""
        before = float(times[0]) - INSTANT
        held, kept = self.at(before), bisect_left(self._times, before)
        self._times[kept:] = [before, *times.tolist()]
        self._values[kept:] = [held, *values]


class Body(Track):
    """A die, a cup or a mug: its place (3 values), its rotation (4), and whether it shows (1)."""

    def __init__(self) -> None:
        super().__init__(np.array([0, 0, 0, *UNTURNED, 0]))

    @property
    def place(self) -> Array:
        return self.last[:3]

    @property
    def rotation(self) -> Array:
        return self.last[3:7]

    @property
    def shown(self) -> bool:
        return bool(self.last[7])

    def move(self, times: Array, places: Array, rotations: Array) -> None:
        poses = np.ones((len(times), 8))
        poses[:, :3], poses[:, 3:7] = places, rotations
        self.add(times, poses)

    def put(self, time: float, place: Array, rotation: Array) -> None:
        self.move(np.array([time]), place, rotation)

    def hide(self, time: float) -> None:
        self.add(np.array([time]), np.array([[*self.last[:7], 0]]))

    def pose_at(self, time: float) -> Array | None:
        pose = self.at(time)
        return pose[:7] if pose[7] > 0.5 else None
