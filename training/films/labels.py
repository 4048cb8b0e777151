"""Exact labels: each time that a die comes to rest or into sight, as the camera has it."""

import math
from dataclasses import replace

import cv2
import numpy as np

from training.films import raster
from training.films.camera import Camera
from training.films.projection import Projection
from training.films.rotations import UP, Array, axes, top_face, top_normal
from training.films.table import CUP_HEIGHT, CUP_RADIUS, MUG_HEIGHT, MUG_RADIUS, Table
from training.films.tracks import Stay
from training.films.truth import TrueRest

CLEAR = 0.3  # die widths round the middle of a top face that must show
LEVEL = 0.98  # the least cosine of the tilt of a die that is not cocked
ROUND = np.array([(math.cos(each), math.sin(each), 0) for each in np.arange(16) * math.tau / 16])
ANY_LAMP = np.array([*UP, 0.0])


def true_rests(table: Table, camera: Camera, seconds: float) -> list[TrueRest]:
    """In the order of their times."""
    sight, rests = Sight(table), list[TrueRest]()
    for number, die in enumerate([*table.dice, *table.spares]):
        for stay in die.stays:
            rests += _rests(number, stay, min(stay.until, seconds), sight, camera)
    return sorted(rests, key=lambda rest: rest.time)


def _rests(die: int, stay: Stay, end: float, sight: "Sight", camera: Camera) -> list[TrueRest]:
    """The die's coming to rest, and each time that it is uncovered before `end`."""
    place, rotation = stay.pose[:3], stay.pose[3:]
    normal, rate = top_normal(rotation), sight.rate
    pixel = sight.project(place + normal / 2).tolist()
    frames = np.arange(math.ceil(stay.time * rate), math.ceil(end * rate))
    in_frame = camera.shows(pixel[0], pixel[1], stay.time)
    showing = [in_frame and sight.clear(frame, pixel, place[2]) for frame in frames.tolist()]
    changes = np.flatnonzero(np.diff([False, *showing, False])).reshape(-1, 2)
    spans = [(frames[a] / rate, end if b == len(frames) else frames[b] / rate) for a, b in changes]

    def placed(rest: TrueRest) -> TrueRest:
        x, y, width = camera.locate(pixel[0], pixel[1], pixel[2], rest.seen or rest.time)
        return replace(rest, x=round(x, 1), y=round(y, 1), width=round(width, 1))

    first = TrueRest(
        time=round(stay.time, 3),
        seen=None,
        until=round(end, 3),
        die=die,
        x=0,
        y=0,
        width=0,
        face=top_face(rotation),
        how=stay.how,
        role=stay.role,
        throw=stay.throw,
        lie="cocked" if normal[2] < LEVEL else "stacked" if place[2] > 1 else "flat",
        moved=None if stay.moved is None else round(stay.moved, 2),
    )
    rests = [replace(first, seen=round(float(a), 3), until=round(float(b), 3)) for a, b in spans]
    again = (
        replace(rest, time=rest.seen or 0, how="uncovered", role=None, throw=None, moved=0.0)
        for rest in rests[1:]
    )
    return [placed(rest) for rest in (*(rests[:1] or [first]), *again)]


class Sight:
    """What stands between the camera and the dice in each frame, in the straight picture."""

    def __init__(self, table: Table) -> None:
        self._table, self.rate = table, table.scene.rate
        self.project = Projection(table.layout.studio.view)
        self._frames: dict[int, tuple[Array, list[Array], list[list[float]]]] = {}

    def clear(self, frame: int, pixel: list[float], height: float) -> bool:
        """Whether the top of a die shows. `pixel` ends with its width; `height` is its middle's."""
        if frame not in self._frames:
            time = frame / self.rate
            self._frames[frame] = self._limbs(time), self._vessels(time), self._raised_dice(time)
        (x, y, width), (limbs, vessels, raised) = pixel, self._frames[frame]
        return not (
            raster.touches(limbs, round(x), round(y), CLEAR * width)
            or any(cv2.pointPolygonTest(hull, (x, y), False) > 0 for hull in vessels)
            or any(
                z > height + 0.5 and math.hypot(u - x, v - y) < (0.5 + CLEAR) * size
                for u, v, size, z in raised
            )
        )

    def _limbs(self, time: float) -> Array:
        table = self._table
        parts = [arm.capsules_at(time) for arm in table.all_arms]
        parts += [head.capsules_at(time) for head in table.heads]
        solids = np.concatenate([np.zeros((0, 11)), *(each for each in parts if each is not None)])
        seen, shadows = np.zeros((2, *solids.shape))
        matrix, focal = self.project.matrix, self.project.focal
        raster.project_capsules(seen, shadows, solids, matrix, focal, ANY_LAMP)
        return np.asarray(seen)

    def _vessels(self, time: float) -> list[Array]:
        """The outlines of the cup and the mug."""
        table, hulls = self._table, list[Array]()
        for body, radius, height in (
            (table.cup, CUP_RADIUS, CUP_HEIGHT),
            (table.mug, MUG_RADIUS, MUG_HEIGHT),
        ):
            if (pose := body.pose_at(time)) is not None:
                rims = np.concatenate([ROUND * radius + UP * height / 2 * end for end in (-1, 1)])
                pixels = self.project(pose[:3] + rims @ axes(pose[3:]))[:, :2]
                hulls.append(np.asarray(cv2.convexHull(pixels.astype(np.float32))))
        return hulls

    def _raised_dice(self, time: float) -> list[list[float]]:
        """The pixel, width and height of each die that is above the others."""
        poses = (die.pose_at(time) for die in self._table.dice)
        raised = (pose[:3] for pose in poses if pose is not None and pose[2] > 1)
        return [[*self.project(place).tolist(), float(place[2])] for place in raised]
