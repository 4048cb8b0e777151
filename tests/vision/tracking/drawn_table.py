"""A simply drawn table, with the tracker watching. Dice are named by letters."""

import math

import cv2
import numpy as np

from vision.tracking.tracker import Tracker

RATE = 15
DIE = 36
CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {1: [(0, 0)], 2: CORNERS[:2], 3: [*CORNERS[:2], (0, 0)], 4: CORNERS}
PIPS |= {5: [*CORNERS, (0, 0)], 6: [*CORNERS, (-1, 0), (1, 0)]}
PIPS[0] = []  # worn blank
PLACES = {"a": (200, 90), "b": (290, 120), "c": (380, 80), "d": (220, 220), "e": (310, 260)}
PLACES |= {"f": (400, 200)}


def die_sprite(face, paint=(30, 25, 25)):
    side = 4 * DIE
    sprite = np.zeros((side, side, 4), np.uint8)
    for inset, shade in ((0, 190), (5, 220), (11, 240)):
        corners = np.array([(20, 20), (20, side - 21), (side - 21,) * 2, (side - 21, 20)])
        cv2.fillConvexPoly(sprite, corners, (shade, shade, shade, 255))
        cv2.polylines(sprite, [corners], True, (shade, shade, shade, 255), 40 - 2 * inset)
    for x, y in PIPS[face]:
        cv2.circle(sprite, (side // 2 + 37 * x, side // 2 + 37 * y), 14, (*paint, 255), -1)
    return cv2.resize(sprite, (DIE, DIE), interpolation=cv2.INTER_AREA)


SPRITES = {face: die_sprite(face) for face in PIPS}
GRAIN = np.random.default_rng(0).integers(0, 4, (1000, 480, 1), np.uint8).repeat(3, axis=2)


class DrawnTable:
    def __init__(self, reader=None, show=None, coarse=7):
        """`show` takes each frame and its time, in place of a tracker of its own."""
        self.dice, self.hand, self.light, self.shift = {}, None, 1.0, 0
        self.time, self.evidence, self.rests, self.visits = 0.0, [], {}, {}
        self.throws = []  # the faces in sight each time that something landed
        self._noise = np.random.default_rng(1)
        weave = cv2.resize(self._noise.normal(0, coarse, (60, 80)), (480, 360))
        self._cloth = (weave[..., None] + (70, 110, 45)).astype(np.float32)
        self._scene = self._drawn = None
        self.sprites, self.grain = SPRITES, 0
        self.tracker = None if show else Tracker(reader)
        self._show = show or self._track

    def make_hard(self, paint=(218, 218, 218), grain=16):
        """With faint pips, under a noisy camera."""
        self.sprites, self.grain = {face: die_sprite(face, paint) for face in PIPS}, grain

    def _track(self, picture, time):
        self.evidence += (lines := self.tracker.see(picture, time))
        self.rests |= {line["id"]: line for line in lines if line["kind"] == "rest"}
        self.visits |= {line["id"]: line for line in lines if line["kind"] == "visit"}
        if self.tracker.have_landed:
            self.throws.append("".join(sorted(str(die.value) for die in self.tracker.reading.dice)))

    def wait(self, seconds):
        for _ in range(max(1, round(seconds * RATE))):
            self.time += 1 / RATE
            self._show(self.picture(), self.time)

    def throw(self, then=1.0, **faces):
        turn = self._noise.uniform(0, 90)
        for left in range(8, -1, -1):
            for name, face in faces.items():
                x, y = PLACES[name]
                shown = face and (face + left - 1) % 6 + 1
                self.dice[name] = shown, x - (x + 20) * (left / 9) ** 1.5, y, turn + 25 * left
            self.wait(0)
        self.wait(then)

    def reach(self, place, carrying=None):
        """The hand comes from below the picture, and `None` sends it back."""
        start, end = np.array(self.hand or (240, 520)), np.array(place or (240, 520))
        for step in range(1, 6):
            self.hand = tuple(start + (end - start) * step / 5)
            if carrying:
                self.dice[carrying] = (self.dice[carrying][0], *self.hand, 10)
            self.wait(0)
        if place is None:
            self.hand = None
            self.wait(0.6)

    def take(self, names):
        for name in names:
            self.reach(self.dice[name][1:3])
            del self.dice[name]
        self.reach(None)

    def carry(self, name, place):
        self.reach(self.dice[name][1:3])
        self.reach(place, carrying=name)
        self.reach(None)

    def picture(self):
        scene = tuple(self.dice.values()), self.hand, self.light, self.shift
        if scene != self._scene:
            self._scene, self._drawn = scene, self._draw()
        if self.grain:
            grain = self._noise.standard_normal(self._drawn.shape, np.float32) * self.grain
            return cv2.convertScaleAbs(0.8 * (self._drawn + grain))
        top = self._noise.integers(len(GRAIN) - 360)
        return cv2.add(self._drawn, GRAIN[top : top + 360])

    def _draw(self):
        picture = self._cloth.copy()
        for face, x, y, turn in self.dice.values():
            self.draw_die(picture, face, x, y, turn)
        if self.hand:
            x, y = map(round, self.hand)
            cv2.line(picture, (x, y), (x + 30, y + 500), (120, 150, 205), 70)
            cv2.circle(picture, (x, y), 52, (125, 160, 215), -1)
        return np.roll(cv2.convertScaleAbs(picture, alpha=self.light), self.shift, axis=1)

    def draw_die(self, picture, face, x, y, turn):
        left, top = (max(0, math.floor(at) - DIE) for at in (x, y))
        under = picture[top : top + 2 * DIE, left : left + 2 * DIE]
        if under.size:
            warp = cv2.getRotationMatrix2D((DIE / 2, DIE / 2), turn, 1)
            warp[:, 2] += x - left - DIE / 2, y - top - DIE / 2
            die = cv2.warpAffine(self.sprites[face], warp, under.shape[1::-1]).astype("f4")
            cover = die[..., 3:] / 255
            under *= 1 - 0.5 * cv2.blur(np.roll(cover, (3, 2), (0, 1)), (7, 7))[..., None]
            under[:] = under * (1 - cover) + die[..., :3]
