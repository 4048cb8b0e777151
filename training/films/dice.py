"""Chooses a set of dice, and ray-traces one die at a time as a sprite."""

import cv2
import numpy as np

from training.films.rotations import Array, axes, unit
from training.films.sprites import Sprite
from training.render import dice_styles, tracer
from training.render.randomness import Chance
from training.render.studio import CORNERS, Studio
from training.render.tracer import Record

LUMINANCE = np.array([0.11, 0.59, 0.3])
LEAST_CONTRAST = 0.35  # of pips with their die: nobody plays with dice that they cannot read
SHADOW_STEP, SHADOW_MARGIN = 3, 0.7
LENS_BLUR = 0.6  # pixels


def random_set(chance: Chance, kind: str, count: int) -> list[Record]:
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


def trace(
    studio: Studio, size: tuple[int, int], look: Record, pose: Array
) -> tuple[Sprite, Sprite] | None:
    """The die's shadow and the die, or None if it is well out of the picture."""
    pixel, scale = studio.project(pose[:3]), float(studio.scale(pose[:3]))
    if (np.abs(pixel - np.array(size) / 2) > np.array(size) / 2 + 2 * scale).any():
        return None
    dice = look[None].copy()
    dice["centre"], dice["axes"] = pose[:3], axes(pose[3:])
    corners = pose[:3] + CORNERS @ dice["axes"][0] * look["half"]
    return _shadow(studio, dice, corners, scale), _body(studio, dice, corners)


def _window(studio: Studio, points: Array, margin: float) -> tuple[Record, int, int, int, int]:
    """A view of only the box round these points, and the box's left, top, width and height."""
    pixels = studio.project(points)
    low, high = np.floor(pixels.min(axis=0) - margin), np.ceil(pixels.max(axis=0) + margin)
    views = studio.view[None].copy()
    views["middle"] -= low
    return views, int(low[0]), int(low[1]), int(high[0] - low[0]), int(high[1] - low[1])


def _body(studio: Studio, dice: Record, corners: Array) -> Sprite:
    views, left, top, width, height = _window(studio, corners, 2)
    light, owner = np.zeros((height, width, 3), np.float32), np.full((height, width), -1, np.int8)
    depth = np.full((height, width), tracer.MISS / 2, np.float32)
    box = np.array([[0, 0, width, height]])
    tracer.paint_dice(light, owner, depth, box, dice, studio.lamps, views, 0.0)
    pixels = cv2.convertScaleAbs(np.dstack([np.sqrt(np.abs(light)), owner >= 0]), alpha=255)
    return Sprite(np.asarray(cv2.GaussianBlur(pixels, (3, 3), LENS_BLUR), np.uint8), left, top)


def _shadow(studio: Studio, dice: Record, corners: Array, scale: float) -> Sprite:
    to_lamp = unit(studio.lamps[0]["place"] - dice["centre"][0])
    fallen = np.vstack([corners - corners[:, 2:] * to_lamp / to_lamp[2], corners * (1, 1, 0)])
    views, left, top, width, height = _window(studio, fallen, SHADOW_MARGIN * scale)
    lit, bare = np.empty((2, height // SHADOW_STEP, width // SHADOW_STEP, 3), np.float32)
    tracer.light_table(lit, SHADOW_STEP, dice, studio.lamps, views)
    tracer.light_table(bare, SHADOW_STEP, dice[:0], studio.lamps, views)
    pixels = np.zeros((*lit.shape[:2], 4), np.uint8)
    pixels[..., 3] = np.clip(1 - np.sqrt(lit[..., 1] / bare[..., 1]), 0, 1) * 255
    grown = cv2.resize(pixels, None, fx=SHADOW_STEP, fy=SHADOW_STEP)
    return Sprite(np.asarray(grown, np.uint8), left, top)
