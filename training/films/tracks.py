"""How things move over the whole film. Play writes these, and any frame rate can read them."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

import numpy as np

from training.films.rotations import UNTURNED, Array
from training.films.truth import How, Role

INSTANT = 1e-6
LEAST_STAY = 0.02  # seconds; anything shorter is one movement running into the next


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


@dataclass
class Stay:
    """A die lies in one pose for a while. The fields are those of `TrueRest`."""

    time: float
    pose: Array
    how: How
    role: Role | None
    throw: int | None
    moved: float | None
    until: float = math.inf


class Body(Track):
    """A die, a cup or a mug: its place (3 values), its rotation (4), and whether it shows (1)."""

    def __init__(self) -> None:
        super().__init__(np.array([0, 0, 0, *UNTURNED, 0]))
        self.stays: list[Stay] = []
        self._lay_at: Array | None = None  # unless it has been hidden since

    @property
    def place(self) -> Array:
        return self.last[:3]

    @property
    def rotation(self) -> Array:
        return self.last[3:7]

    @property
    def shown(self) -> bool:
        return bool(self.last[7])

    def add(self, times: Array, values: Array) -> None:
        super().add(times, values)
        if self.stays and self.stays[-1].until > times[0]:
            self.stays[-1].until = float(times[0])
            if times[0] - self.stays[-1].time < LEAST_STAY:
                self.stays.pop()

    def rest(
        self, time: float, how: How, role: Role | None = None, throw: int | None = None
    ) -> None:
        """Notes that the last movement ends with the die lying still, from this time on."""
        moved = None if self._lay_at is None else math.dist(self._lay_at, self.place)
        self.stays.append(Stay(float(time), self.last[:7], how, role, throw, moved))
        self._lay_at = self.place

    def move(self, times: Array, places: Array, rotations: Array) -> None:
        poses = np.ones((len(times), 8))
        poses[:, :3], poses[:, 3:7] = places, rotations
        self.add(times, poses)

    def put(self, time: float, place: Array, rotation: Array) -> None:
        self.move(np.array([time]), place, rotation)

    def hide(self, time: float) -> None:
        self.add(np.array([time]), np.array([[*self.last[:7], 0]]))
        self._lay_at = None

    def pose_at(self, time: float) -> Array | None:
        pose = self.at(time)
        return pose[:7] if pose[7] > 0.5 else None
