"""Draws arms, cups and the tray's walls, with their shadows."""

import cv2
import numpy as np

from training.films import raster
from training.films.rotations import Array, unit
from training.films.sprites import Sprite
from training.render.studio import Studio

NEAREST = 8.0  # an arm is cut off this near the camera, well outside the picture
SHADOW_STEP = 2  # shadows are soft, so they are drawn more coarsely still


class SolidPainter:
    """Draws one pixel for every `step` of the picture's, each way."""

    def __init__(self, studio: Studio, size: tuple[int, int], step: int) -> None:
        view = studio.view.copy()
        view["focal"], view["middle"] = view["focal"] / step, (view["middle"] + 0.5) / step - 0.5
        self._studio, self._step = Studio(view, studio.lamps), step
        self._size = np.array(size) // (step * SHADOW_STEP) * SHADOW_STEP + SHADOW_STEP
        self._buffer = np.zeros(self._size.prod() * raster.CHANNELS, np.float32)
        self._to_lamp = unit(studio.lamps[0]["place"])
        self._to_lamp_seen = np.array([view[k] for k in ("right", "down", "ahead")]) @ self._to_lamp

    def paint(self, capsules: Array, cylinders: Array, streak: Array) -> Sprite | None:
        """Rows are as `skeleton.capsules` gives them. `streak` is motion blur, in pixels."""
        solids = np.vstack([capsules, cylinders])
        ends = self._cut(solids[:, :8].reshape(-1, 2, 4))
        seen, fallen = self._project(ends), ends.copy()
        fallen[..., :3] -= ends[..., 2:3] * self._to_lamp / self._to_lamp[2]
        shadows = self._project(fallen)
        softness = 0.15 + ends[..., 2] * self._studio.lamps[0]["soft"] * 0.6
        shadows[..., 2] = softness * shadows[..., 3] / ends[..., 3]

        both = np.vstack([seen, shadows])
        reach = np.vstack([seen[..., 3:] + 4, shadows[..., 3:] + shadows[..., 2:3]])
        lows, highs = (both[..., :2] - reach).min(axis=1), (both[..., :2] + reach).max(axis=1)
        showing = ((highs > 0) & (lows < self._size)).all(axis=1)
        if not showing.any():
            return None
        corner = np.maximum(lows[showing].min(axis=0), 0).astype(int)
        cells = (np.minimum(highs[showing].max(axis=0), self._size) - corner) // SHADOW_STEP + 1
        width, height = np.minimum(cells.astype(int) * SHADOW_STEP, self._size).tolist()
        seen[..., :2] -= corner
        shadows[..., :2] -= corner + (SHADOW_STEP - 1) / 2

        view = self._studio.view[None].copy()
        view["middle"] -= corner
        surface = self._buffer[: width * height * raster.CHANNELS].reshape(height, width, -1)
        rows = np.hstack([seen.reshape(-1, 8), solids[:, 8:]])
        raster.draw_capsules(surface, rows[: len(capsules)], float(view["focal"][0]))
        for outline, cylinder in zip(rows[len(capsules) :], cylinders, strict=True):
            raster.draw_cylinder(surface, outline, cylinder, view)
        coarse = np.zeros((height // SHADOW_STEP, width // SHADOW_STEP), np.float32)
        raster.draw_shadows(coarse, shadows.reshape(-1, 8) / SHADOW_STEP)
        shadow = np.asarray(cv2.resize(coarse, (width, height)), np.float32)
        layer = np.empty((height, width, 4), np.uint8)
        raster.shade(layer, surface, shadow, self._to_lamp_seen, float(view["sky"][0, 1]))

        small, step = Sprite(layer, *corner).blurred(streak / self._step), self._step
        pixels = np.asarray(cv2.resize(small.pixels, None, fx=step, fy=step), np.uint8)
        return Sprite(pixels, int(small.left) * step, int(small.top) * step)

    def _depth(self, ends: Array) -> Array:
        view = self._studio.view
        return np.asarray((ends[..., :3] - view["eye"]) @ view["ahead"])

    def _cut(self, ends: Array) -> Array:
        first, second = self._depth(ends).T
        share = np.clip((first - NEAREST) / np.maximum(first - second, 1e-6), 0, 1)
        cut = ends.copy()
        cut[:, 1] = ends[:, 0] + (ends[:, 1] - ends[:, 0]) * share[:, None]
        return cut

    def _project(self, ends: Array) -> Array:
        """Pixel, depth and radius in pixels."""
        depth = np.maximum(self._depth(ends), 0.5)[..., None]
        radius = ends[..., 3:] * self._studio.view["focal"] / depth
        return np.concatenate([self._studio.project(ends[..., :3]), depth, radius], axis=-1)
