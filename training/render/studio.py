"""A camera and lamps over a table: photographs dice, and says where things fall in the picture."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from training.render import tracer
from training.render.randomness import Chance, Floats
from training.render.tracer import Record

Points = NDArray[np.float64]
CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])


@dataclass(frozen=True)
class Studio:
    view: Record
    lamps: Record
    mirror: float = 0  # how much the table reflects

    def project(self, points: Points) -> Points:
        offsets = points - self.view["eye"]
        flat = np.stack([offsets @ self.view["right"], offsets @ self.view["down"]], axis=-1)
        return np.asarray(flat * self.scale(points)[..., None] + self.view["middle"])

    def scale(self, points: Points) -> Points:
        """Pixels to one die width, at each point."""
        depth = (points - self.view["eye"]) @ self.view["ahead"]
        return np.asarray(self.view["focal"] / np.maximum(depth, 0.5))

    def spot(self, x: float, y: float) -> tuple[float, float]:
        """Where to put a die so that its middle shows at this pixel."""
        ray = tracer.ray_at(self.view[None][0], x, y)
        eye = self.view["eye"]
        far = (eye[2] - 0.5) / max(-ray[2], 0.1)
        return eye[0] + ray[0] * far, eye[1] + ray[1] * far

    def dazzle(self, x: float, y: float) -> None:
        """Moves a lamp to where top faces near this place on the table mirror it."""
        self.lamps[0]["place"] = self.view["eye"] * (-1, -1, 1) + (2 * x, 2 * y, 0)

    def shoot(self, table: Floats, laid: list[Record]) -> tuple[Floats, NDArray[np.int8]]:
        """The picture, and for each pixel which die shows there (-1 for none)."""
        height, width = table.shape[:2]
        dice, views = np.array(laid, tracer.DIE), self.view[None].copy()
        views["bounce"] = np.square(cv2.mean(table)[:3]) * 0.8 + 0.03
        light = np.empty((height // 2, width // 2, 3), np.float32)
        tracer.light_table(light, 2, dice, self.lamps, views)
        picture = table * table * np.asarray(cv2.resize(light, (width, height)), np.float32)
        reach = dice["extent"] * dice["half"][:, None]
        corners = dice["centre"][:, None] + (CORNERS * reach[:, None]) @ dice["axes"]
        for mirror in (self.mirror, 0.0) if self.mirror else (0.0,):
            seen = self.project(corners * (1, 1, -1 if mirror else 1))
            boxes = np.hstack([seen.min(axis=1), seen.max(axis=1) + 2]).astype(np.int64)
            boxes = np.clip(boxes, 0, (width, height, width, height))
            owner = np.full((height, width), -1, np.int8)
            depth = np.full((height, width), tracer.MISS / 2, np.float32)
            tracer.paint_dice(picture, owner, depth, boxes, dice, self.lamps, views, mirror)
        return np.sqrt(np.maximum(picture, 0)), owner


def set_up(
    chance: Chance, size: tuple[int, int], die_pixels: float, tilt: float, far: float
) -> Studio:
    """A camera `far` die widths away and `tilt` degrees from straight down, under random light."""
    view = np.zeros((), tracer.VIEW)
    sin, cos = math.sin(math.radians(tilt)), math.cos(math.radians(tilt))
    view["ahead"], view["right"], view["down"] = (0, sin, -cos), (1, 0, 0), (0, -cos, -sin)
    view["eye"] = (0, 0, 1) - view["ahead"] * far
    view["focal"], view["middle"] = die_pixels * far, ((size[0] - 1) / 2, (size[1] - 1) / 2)

    flash, sky = chance.odds(0.14), chance.ratio(0.06, 0.9)
    lamps = np.zeros(chance.choice([1, 1, 2]), tracer.LAMP)
    for lamp in lamps:
        bearing, rise = chance.uniform(0, math.tau), math.radians(chance.uniform(22, 80))
        way = math.cos(bearing) * math.cos(rise), math.sin(bearing) * math.cos(rise), math.sin(rise)
        lamp["place"] = np.array(way) * chance.ratio(15, 120)
        tint = chance.colour(saturation=(0, 0.22), value=(1, 1))
        lamp["colour"] = tint * (1 - sky) / len(lamps) / max(math.sin(rise), 0.55)
        lamp["soft"] = chance.ratio(0.02, 0.6)
    if flash:
        lamps[0]["place"] = view["eye"] + (chance.gauss(0, 1), chance.gauss(0, 1), 0)
        lamps[0]["soft"] = 0.02
    view["sky"] = chance.colour(saturation=(0, 0.18), value=(1, 1)) * sky
    return Studio(view, lamps, chance.uniform(0.04, 0.3) if chance.odds(0.1) else 0.0)
