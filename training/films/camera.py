"""What a webcam does to the picture over time: shake, bumps, focus, exposure, light and noise."""

import math
from bisect import bisect_right

import cv2
import numpy as np

from training.films.lens import Lens
from training.films.raster import NOISE_STEPS, Bytes, expose
from training.films.renderer import MARGIN
from training.films.room import Room
from training.films.scene import Scene
from training.films.truth import Event
from training.render.randomness import Chance

SHAKE_SECONDS, SHAKE_DECAY, SHAKE_HERTZ = 0.5, 0.13, 9
BUMP_PIXELS = 8
HUNT_SECONDS, HUNT_BLUR = 0.9, 0.075  # the second in die widths
DIMMED = 0.35, 0.75  # of the brightness, with a lamp off
EXPOSURE_LAG = 0.4  # seconds
GAIN = 0.94  # leaves white dice just short of burning out
CROSS = np.array([(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)])
NOISE_SLACK = 128  # pixels of room to shift the pattern


class Camera:
    def __init__(self, scene: Scene, seconds: float, impacts: list[float], chance: Chance) -> None:
        self._scene, self._seed = scene, chance.random()
        self._bumps = _random_times(chance, scene.bumps, seconds)
        self._hunts = _random_times(chance, scene.focus_hunts, seconds)
        self._switches = _random_times(chance, scene.light_changes, seconds)
        self._dimmed = chance.uniform(*DIMMED)
        self._lens = Lens(scene.size, scene.distortion)
        self._offsets = [np.zeros(2, np.int64)]
        self._offsets += [chance.arrays.integers(-BUMP_PIXELS, BUMP_PIXELS, 2) for _ in self._bumps]
        self._jolts = sorted([(t, scene.shake) for t in impacts] + [(t, 3.0) for t in self._bumps])
        self._flicker_hertz = chance.uniform(0.7, 6)
        width, height = scene.size
        # Noise is mostly in brightness, and coarser than a pixel.
        shape = height + NOISE_SLACK, width + NOISE_SLACK
        grey = chance.noise(shape, 1.5)[..., None]
        noise = grey + 0.5 * np.dstack([chance.noise(shape, 2.5) for _ in range(3)])
        steps = np.clip(np.rint(noise * scene.noise * NOISE_STEPS), -127, 127)
        self._noise = steps.astype(np.int8).reshape(shape[0], -1)
        self._shadows = _random_times(chance, scene.shadows, seconds)
        self._room = Room(scene, self._shadows, chance)
        self._gain, self._first_brightness, self._last_time = 1.0, 0.0, 0.0

    @property
    def mishaps(self) -> list[Event]:
        kinds = {"bump": self._bumps, "focus": self._hunts, "light": self._switches}
        kinds["shadow"] = self._shadows
        return [Event(round(time, 3), kind) for kind, times in kinds.items() for time in times]

    def locate(self, x: float, y: float, width: float, time: float) -> tuple[float, float, float]:
        """Where a die of the straight picture is in the frame, and how wide, shaking apart."""
        middle = np.array([x, y]) - self._offsets[bisect_right(self._bumps, time)]
        centre, left, right, top, bottom = self._lens.bent(middle + CROSS * width / 2)
        return (
            float(centre[0]),
            float(centre[1]),
            (math.dist(left, right) + math.dist(top, bottom)) / 2,
        )

    def shows(self, x: float, y: float, time: float) -> bool:
        """Whether this pixel of the straight picture is in the frame."""
        (width, height), (u, v, _) = self._scene.size, self.locate(x, y, 0, time)
        return 0 <= u < width and 0 <= v < height

    def shoot(self, picture: Bytes, time: float) -> Bytes:
        """The next frame, in BGR, from a BGRA picture that has MARGIN all round."""
        scene, (width, height) = self._scene, self._scene.size
        frame = self._room.lit(self._focused(self._framed(picture, time), time), time)
        light = self._dimmed if bisect_right(self._switches, time) % 2 else 1.0
        brightness = float(frame[::24, ::24].mean()) * light + 10
        self._first_brightness = self._first_brightness or brightness
        wanted = (self._first_brightness / brightness) ** (scene.auto_exposure * 0.7)
        self._gain += (wanted - self._gain) * (
            1 - math.exp((self._last_time - time) / EXPOSURE_LAG)
        )
        self._last_time = time
        flicker = 1 + scene.flicker * math.sin(time * self._flicker_hertz * math.tau)
        y, x = divmod(hash((self._seed, time)) % NOISE_SLACK**2, NOISE_SLACK)
        exposed, gain = np.empty((height, width * 3), np.uint8), GAIN * self._gain * flicker * light
        expose(exposed, frame.reshape(height, -1), gain, self._noise[y:], x * 3)
        return exposed.reshape(height, width, 3)

    def _framed(self, picture: Bytes, time: float) -> Bytes:
        width, height = self._scene.size
        corner = MARGIN + self._offsets[bisect_right(self._bumps, time)]
        if latest := bisect_right(self._jolts, (time, math.inf)):
            start, pixels = self._jolts[latest - 1]
            if pixels and (age := time - start) < SHAKE_SECONDS:
                phases = age * SHAKE_HERTZ * math.tau * np.array([0.8, 1]) + start
                shift = pixels * math.exp(-age / SHAKE_DECAY) * np.sin(phases)
                matrix = np.column_stack([np.eye(2), -corner - shift])
                picture = np.asarray(cv2.warpAffine(picture, matrix, (width, height)), np.uint8)
                corner = np.zeros(2, np.int64)
        left, top = corner
        part = self._lens.bend(picture[top : top + height, left : left + width])
        return np.asarray(cv2.cvtColor(part, cv2.COLOR_BGRA2BGR), np.uint8)

    def _focused(self, frame: Bytes, time: float) -> Bytes:
        latest = bisect_right(self._hunts, time)
        if not latest or (age := time - self._hunts[latest - 1]) > HUNT_SECONDS:
            return frame
        blur = HUNT_BLUR * self._scene.die_pixels * math.sin(math.pi * age / HUNT_SECONDS)
        return np.asarray(cv2.GaussianBlur(frame, (0, 0), max(blur, 0.1)), np.uint8)


def _random_times(chance: Chance, a_minute: float, seconds: float) -> list[float]:
    count = chance.arrays.poisson(a_minute * seconds / 60)
    return sorted(chance.uniform(1, seconds) for _ in range(count))
