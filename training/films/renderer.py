"""Draws the table at any moment. Whatever has not moved since the last frame is not drawn again."""

import math

import cv2
import numpy as np

from training.films import dice
from training.films.projection import Projection
from training.films.raster import Bytes
from training.films.rotations import Array, axes
from training.films.solids import SolidPainter
from training.films.sprites import Sprite
from training.films.table import CUP_HEIGHT, CUP_RADIUS, MUG_HEIGHT, MUG_RADIUS, Table
from training.films.tracks import Body
from training.render import tables, tracer
from training.render.randomness import Chance
from training.render.studio import Studio

MARGIN = 12  # pixels drawn beyond each border, for a camera that shakes
WALL_RADIUS = 0.55
ARM_PIXELS = 11  # to a die width: arms are smooth, and need no more
NOTHING = np.zeros((0, 11))


class Renderer:
    def __init__(self, table: Table, chance: Chance) -> None:
        self._table, scene = table, table.scene
        self._size = scene.size[0] + 2 * MARGIN, scene.size[1] + 2 * MARGIN
        view = table.layout.studio.view.copy()
        view["middle"] += MARGIN
        self._studio = Studio(view, table.layout.studio.lamps)
        self._background = self._draw_background(chance)
        view["bounce"] = np.square(self._background.mean(axis=(0, 1))[:3] / 255) * 0.8 + 0.03
        bodies = [*table.dice, *table.spares]
        self._looks = dict(
            zip(bodies, dice.random_set(chance, scene.dice, len(bodies)), strict=True)
        )
        self._cup_colour = chance.colour(saturation=(0.2, 0.8), value=(0.15, 0.6))
        self._mug_colour = chance.colour(saturation=(0, 0.6), value=(0.5, 1))
        step = max(2, round(scene.die_pixels / ARM_PIXELS))
        self._painter = SolidPainter(self._studio, self._size, step)
        self._head_painter = SolidPainter(self._studio, self._size, 2 * step)  # out of focus
        self._die_painter = dice.DiePainter(self._studio, self._size, scene.die_pixels)
        self._project = Projection(view)
        self._sprites: dict[tuple[Body, bytes], tuple[Sprite, Sprite] | None] = {}
        self._with_dice = self._background
        self._mug: tuple[bytes, Sprite | None] = b"", None

    def draw(self, time: float) -> Bytes:
        """BGRA, with MARGIN all round. The caller must not change the picture."""
        picture, table = self._draw_dice(time), self._table
        mug = _cylinder(table.mug, time, MUG_RADIUS, MUG_HEIGHT, self._mug_colour.tolist())
        if mug.tobytes() != self._mug[0]:
            self._mug = mug.tobytes(), self._painter.paint(NOTHING, mug, np.zeros(2))
        sprites = [self._mug[1]]
        cup = _cylinder(table.cup, time, CUP_RADIUS, CUP_HEIGHT, self._cup_colour.tolist())
        arms = [
            (capsules, arm.velocity_at(time))
            for arm in table.all_arms
            if (capsules := arm.capsules_at(time)) is not None
        ]
        # Fingers go round the cup, so it is drawn together with the hand nearest to it.
        arms.sort(key=lambda arm: math.dist(arm[0][0, :3], cup[0, :3]) if len(cup) else 0)
        if len(cup) and not (arms and math.dist(arms[0][0][0, :3], cup[0, :3]) < 2 * CUP_HEIGHT):
            arms.insert(0, (NOTHING, np.zeros(3)))
        for capsules, velocity in arms:
            streak = self._streak(
                (capsules if len(capsules) else cup)[0, :3], velocity * table.scene.shutter
            )
            sprites.append(self._painter.paint(capsules, cup, streak))
            cup = NOTHING
        for head in table.heads:
            if (parts := head.capsules_at(time)) is not None:
                streak = self._streak(parts[0, :3], head.velocity_at(time) * table.scene.shutter)
                sprites.append(self._head_painter.paint(parts, NOTHING, streak))
        if any(sprites):
            picture = picture.copy()
        for sprite in filter(None, sprites):
            sprite.draw(picture)
        return picture

    def _streak(self, place: Array, shift: Array) -> Array:
        start, end = self._project(np.array([place, place + shift]))[:, :2]
        return np.asarray(np.minimum(np.maximum(end - start, -60), 60))

    def _draw_dice(self, time: float) -> Bytes:
        shown = [(die, pose) for die in self._looks if (pose := die.pose_at(time)) is not None]
        shown.sort(key=lambda each: -math.dist(each[1][:3], self._studio.view["eye"]))
        poses = {(die, pose.tobytes()): pose for die, pose in shown}
        if poses.keys() != self._sprites.keys():
            self._sprites = {
                key: self._sprites[key] if key in self._sprites else self._trace(key[0], pose, time)
                for key, pose in poses.items()
            }
            self._with_dice = self._background.copy()
            for layer in zip(*filter(None, self._sprites.values()), strict=True):
                for sprite in layer:
                    sprite.draw(self._with_dice)
        return self._with_dice

    def _trace(self, die: Body, pose: Array, time: float) -> tuple[Sprite, Sprite] | None:
        later = die.pose_at(time + self._table.scene.shutter)
        streak = np.zeros(2) if later is None else self._streak(pose[:3], later[:3] - pose[:3])
        return self._die_painter.paint(self._looks[die], pose, streak)

    def _draw_background(self, chance: Chance) -> Bytes:
        scene, (width, height), side = self._table.scene, self._size, max(self._size)
        surface = np.array(getattr(tables, scene.surface)(chance, side)[:height, :width])
        corners = np.pad(self._table.layout.area.corners, ((0, 0), (0, 1)))
        posts = corners + np.sign(corners) * WALL_RADIUS + (0, 0, WALL_RADIUS)
        if scene.tray:
            outline = self._studio.project(posts).astype(np.int32)
            floor = cv2.fillConvexPoly(np.zeros((height, width), np.uint8), outline, (1,)) > 0
            surface[floor] = tables.plain(chance, side)[:height, :width][floor]
        light, no_dice = np.empty((height, width, 3), np.float32), np.zeros(0, tracer.DIE)
        tracer.light_table(light, 1, no_dice, self._studio.lamps, self._studio.view[None].copy())
        lit = cv2.GaussianBlur(surface * np.sqrt(light), (3, 3), dice.LENS_BLUR)
        levels = cv2.convertScaleAbs(lit, alpha=255)
        picture = np.asarray(cv2.cvtColor(levels, cv2.COLOR_BGR2BGRA), np.uint8)
        if scene.tray:
            colour = chance.colour((0.03, 0.11), (0.3, 0.7), (0.2, 0.8))
            ends = np.pad(posts, ((0, 0), (0, 1)), constant_values=WALL_RADIUS)
            walls = np.hstack([ends, np.roll(ends, 1, axis=0), np.tile(colour, (len(ends), 1))])
            if sprite := SolidPainter(self._studio, self._size, 1).paint(
                walls, NOTHING, np.zeros(2)
            ):
                sprite.draw(picture)
        return picture


def _cylinder(body: Body, time: float, radius: float, height: float, colour: list[float]) -> Array:
    """Its row for the painter, or no rows while it is hidden."""
    if (pose := body.pose_at(time)) is None:
        return NOTHING
    half = axes(pose[3:])[2] * height / 2
    return np.array([[*(pose[:3] - half), radius, *(pose[:3] + half), radius, *colour]])
