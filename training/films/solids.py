"""Draws arms, cups and the tray's walls, with their shadows."""

import cv2
import numpy as np

from training.films import raster
from training.films.projection import Projection, coarser
from training.films.rotations import Array, unit
from training.films.sprites import Sprite
from training.render.studio import Studio

SHADOW_STEP = 3  # shadows are soft, so they are drawn more coarsely still


class SolidPainter:
    """Draws one pixel for every `step` of the picture's, each way."""

    def __init__(self, studio: Studio, size: tuple[int, int], step: int) -> None:
        self._view = view = coarser(studio.view, step)
        self._projection, self._step = Projection(view), step
        self._size = np.array(size) // (step * SHADOW_STEP) * SHADOW_STEP + SHADOW_STEP
        self._buffer = np.zeros(self._size.prod() * raster.CHANNELS, np.float32)
        to_lamp = unit(studio.lamps[0]["place"])
        self._lamp = np.array([*to_lamp, studio.lamps[0]["soft"]])
        self._to_lamp_seen = np.array([view[k] for k in ("right", "down", "ahead")]) @ to_lamp

    def paint(self, capsules: Array, cylinders: Array, streak: Array) -> Sprite | None:
        """Rows are as `skeleton.capsules` gives them. `streak` is motion blur, in pixels."""
        solids, focal = np.concatenate([capsules, cylinders]), self._projection.focal
        rows, shadows = solids.copy(), np.zeros_like(solids)
        raster.project_capsules(rows, shadows, solids, self._projection.matrix, focal, self._lamp)
        left, top, right, bottom = raster.bounds(rows, shadows, *self._size.tolist())
        if left >= right:
            return None
        width, height = (
            -(-each // SHADOW_STEP) * SHADOW_STEP for each in (right - left, bottom - top)
        )
        for ends, shift in ((rows, 0), (shadows, (SHADOW_STEP - 1) / 2)):
            ends[:, 0:8:4] -= left + shift
            ends[:, 1:8:4] -= top + shift

        surface = self._buffer[: width * height * raster.CHANNELS].reshape(height, width, -1)
        raster.draw_capsules(surface, rows[: len(capsules)], focal)
        for outline, cylinder in zip(rows[len(capsules) :], cylinders, strict=True):
            view = self._view[None].copy()
            view["middle"] -= left, top
            raster.draw_cylinder(surface, outline, cylinder, view)
        coarse = np.zeros((height // SHADOW_STEP, width // SHADOW_STEP), np.float32)
        raster.draw_shadows(coarse, shadows / SHADOW_STEP)
        shadow = np.asarray(cv2.resize(coarse, (width, height)), np.float32)
        layer = np.empty((height, width, 4), np.uint8)
        raster.shade(layer, surface, shadow, self._to_lamp_seen, float(self._view["sky"][1]))
        return Sprite(layer, left, top).blurred(streak / self._step).enlarged(self._step)
