"""Chooses a set of dice, and ray-traces one die at a time as a sprite."""

import math

import cv2
import numpy as np

from training.films.projection import Projection, coarser
from training.films.rotations import Array, axes, unit
from training.films.sprites import Sprite
from training.render import dice_styles, oddities, tracer
from training.render.randomness import Chance
from training.render.studio import CORNERS, Studio
from training.render.tracer import Record

LUMINANCE = np.array([0.11, 0.59, 0.3])
LEAST_CONTRAST = 0.35  # of pips with their die: nobody plays with dice that they cannot read
SHADOW_PIXELS, SHADOW_MARGIN = 9, 0.7  # to a die width; in die widths
SMEARED = 3.0  # pixels of motion blur that hide a die's being traced at half size
LENS_BLUR = 0.6  # pixels
HARD = {
    each.__name__: each
    for each in (
        oddities.dull, oddities.faint, oddities.pearl, oddities.glass, oddities.metal,
        oddities.glitter,
    )
}  # fmt: skip


def random_set(chance: Chance, kind: str, count: int) -> list[Record]:
    if kind in HARD:
        dice = np.repeat(HARD[kind](chance), count)
        dice["seed"] = chance.arrays.uniform(0, 99, count)  # no two are marbled alike
        return list(dice)
    if kind != "mixed":
        return [_legible(chance, kind)] * count
    return [
        _legible(chance, chance.choice(["white", "black", *["coloured"] * 4])) for _ in range(count)
    ]


def _legible(chance: Chance, kind: str) -> Record:
    while True:
        die = dice_styles.clean_die(chance, kind)
        contrast = np.abs((np.sqrt(die["paint"]) - np.sqrt(die["body"])) @ LUMINANCE)
        if contrast.min() > LEAST_CONTRAST:
            return die


class DiePainter:
    def __init__(self, studio: Studio, size: tuple[int, int], die_pixels: float) -> None:
        self._lamps, self._size = studio.lamps, size
        self._shadow_step = max(2, round(die_pixels / SHADOW_PIXELS))
        steps = 1, 2, self._shadow_step, 2 * self._shadow_step
        self._views = {step: coarser(studio.view, step)[None] for step in steps}
        self._projections = {step: Projection(views[0]) for step, views in self._views.items()}

    def paint(self, look: Record, pose: Array, streak: Array) -> tuple[Sprite, Sprite] | None:
        """The die's shadow and the die, or None if it is well out of the picture."""
        x, y, scale = self._projections[1](pose[:3]).tolist()
        if min(x, y, self._size[0] - x, self._size[1] - y) < -2 * scale:
            return None
        dice, turned = look[None].copy(), axes(pose[3:])
        dice["centre"], dice["axes"] = pose[:3], turned
        corners = pose[:3] + CORNERS @ turned * look["half"]
        step = 2 if math.hypot(*streak) > SMEARED else 1
        shadow = self._shadow(dice, corners, scale, self._shadow_step * step)
        return shadow, self._body(dice, corners, step).blurred(streak / step).enlarged(step)

    def _window(self, points: Array, margin: float, step: int) -> tuple[Record, int, int, int, int]:
        """A view of only the box round these points, and the box's left, top, width and height."""
        xs, ys, _ = self._projections[step](points).T.tolist()
        left, top = math.floor(min(xs) - margin), math.floor(min(ys) - margin)
        right, bottom = math.ceil(max(xs) + margin), math.ceil(max(ys) + margin)
        views = self._views[step].copy()
        views["middle"] -= left, top
        return views, left, top, right - left, bottom - top

    def _body(self, dice: Record, corners: Array, step: int) -> Sprite:
        views, left, top, width, height = self._window(corners, 2, step)
        light, owner = (
            np.zeros((height, width, 4), np.float32),
            np.full((height, width), -1, np.int8),
        )
        depth = np.full((height, width), tracer.MISS / 2, np.float32)
        box = np.array([[0, 0, width, height]])
        tracer.paint_dice(light, owner, depth, box, dice, self._lamps, views, 0.0)
        light[..., 3] = owner >= 0
        pixels = cv2.convertScaleAbs(np.sqrt(np.abs(light)), alpha=255)
        if step == 1:
            pixels = cv2.GaussianBlur(pixels, (3, 3), LENS_BLUR)
        return Sprite(np.asarray(pixels, np.uint8), left, top)

    def _shadow(self, dice: Record, corners: Array, scale: float, step: int) -> Sprite:
        to_lamp = unit(self._lamps[0]["place"] - dice["centre"][0])
        fallen = np.concatenate(
            [corners - corners[:, 2:] * to_lamp / to_lamp[2], corners * (1, 1, 0)]
        )
        views, left, top, width, height = self._window(fallen, SHADOW_MARGIN * scale / step, step)
        lit, bare = np.empty((2, height, width, 3), np.float32)
        tracer.light_table(lit, 1, dice, self._lamps, views)
        tracer.light_table(bare, 1, dice[:0], self._lamps, views)
        pixels = np.zeros((height, width, 4), np.uint8)
        pixels[..., 3] = np.maximum(1 - np.sqrt(lit[..., 1] / bare[..., 1]), 0) * 255
        return Sprite(pixels, left, top).enlarged(step)
