"""A jointed hand, forearm and sleeve, as tapered capsules."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from training.films.rotations import Array, unit
from training.films.scene import Player


class Grip(NamedTuple):
    """Angles are in radians, and curls from 0 (straight) to 1 (a fist)."""

    forefinger: float
    fingers: float
    thumb: float
    pitch: float = 0  # fingers down
    roll: float = 0  # thumb up
    swing: float = 0  # of the forearm, off the line from the shoulder
    at_tip: float = 0  # the hand's place is that of: 0 the hollow of the palm, 1 the fingertip


RELAXED = Grip(0.25, 0.33, 0.3, 0.05)
OPEN = Grip(0.1, 0.12, 0.0, 0.1)
CUPPED = Grip(0.4, 0.42, 0.3, 0.1)
FIST = Grip(0.9, 0.95, 0.9, 0, 0.25)
TOSSED = Grip(0.15, 0.2, 0.1, -0.1, 1.0)
AROUND_CUP = Grip(0.42, 0.45, 0.1, 0, 1.35)
PINCH = Grip(0.42, 0.7, 0.85, 0.2, 0.3, at_tip=1)
POINT = Grip(0.06, 0.92, 0.7, 0.35, 0.15, at_tip=1)
FLAT = Grip(0.06, 0.1, 0.2)

# A grown right hand, from its wrist: x towards the fingers, y towards the thumb, z up.
KNUCKLES = np.array([(5.3, 1.65, 0), (5.55, 0.52, 0.15), (5.25, -0.6, 0.05), (4.7, -1.62, -0.15)])
HEELS = KNUCKLES * (0.14, 0.5, 0)
BONES = np.outer((0.93, 1, 0.95, 0.76), (2.5, 1.5, 1.1))
BENDS = np.cumsum((1.35, 1.6, 0.9))  # of each bone, in a fist
SPLAY = np.array([0.16, 0.02, -0.12, -0.3])
THUMB_OPEN = np.array([(0.9, 1, -0.3), (2.5, 2.8, -0.6), (3.9, 3.9, -0.8), (5.1, 4.5, -0.8)])
THUMB_SHUT = np.array([(0.9, 1, -0.3), (2.9, 2.3, -1.0), (4.8, 2.5, -1.8), (6.2, 1.9, -2.5)])
HOLLOW = np.array([4.3, 0.2, -1.3])
FOREARM, ELBOW_HEIGHT = 15.5, 4.0

# Joints: 4 heels, 4 for each finger, 4 of the thumb; then wrist, cuff (twice), elbow, shoulder.
RADII = np.array(
    [1.0] * 4 + [0.7, 0.56, 0.49, 0.42] * 4 + [1.15, 0.85, 0.6, 0.5] + [1.5, 0, 0, 2.8, 3.2]
)
FINGERTIP, WRIST, SKIN_END, CUFF, ELBOW, SHOULDER = 7, 24, 25, 26, 27, 28
SKIN = [
    *((finger, 4 + 4 * finger) for finger in range(4)),
    *((joint, joint + 1) for joint in range(4, 24) if joint % 4 < 3),
    (21, 4), (WRIST, SKIN_END),
]  # fmt: skip
SLEEVE = [(CUFF, ELBOW), (ELBOW, SHOULDER)]
LINKS = np.array(SKIN + SLEEVE)


def capsules(player: Player, left: bool, shoulder: Array, place: Array, grip: Grip) -> Array:
    """A row for each capsule: place and radius of one end, of the other, and its colour."""
    x, y, _ = place - shoulder
    yaw = math.atan2(y, x) + grip.swing
    hand = _hand(grip, left) @ _turn(0, 1, yaw) * player.hand_size + place

    wrist, radii = hand[WRIST], RADII * player.hand_size
    elbow = wrist - np.array([math.cos(yaw), math.sin(yaw), 0]) * FOREARM * player.hand_size
    elbow[2] = wrist[2] + ELBOW_HEIGHT * max(0.0, 1 - abs(grip.swing))
    bare = player.bare * player.hand_size
    girth = radii[WRIST] + 0.065 * bare
    radii[SKIN_END], radii[CUFF] = girth, girth + 0.45
    cuff = wrist + unit(elbow - wrist) * (bare + girth)
    joints = np.empty((len(RADII), 4))
    joints[:SKIN_END, :3], joints[SKIN_END:, :3] = hand, (cuff, cuff, elbow, shoulder)
    joints[:, 2], joints[:, 3] = np.maximum(joints[:, 2], radii), radii
    rows = np.empty((len(LINKS), 11))
    rows[:, :8] = joints[LINKS].reshape(-1, 8)
    rows[: len(SKIN), 8:], rows[len(SKIN) :, 8:] = player.skin, player.sleeve
    return rows


@lru_cache(64)
def _hand(grip: Grip, left: bool) -> Array:
    """The joints as far as the wrist, from the hand's place, with the fingers along x."""
    curls = np.array([grip.forefinger, grip.fingers, grip.fingers, grip.fingers])[:, None]
    bends, splay = curls * BENDS, SPLAY[:, None] * (1 - curls) ** 2
    bones = np.stack([np.cos(bends), splay * np.cos(bends), -np.sin(bends)], axis=-1)
    fingers = np.concatenate([KNUCKLES[:, None], bones * BONES[..., None]], axis=1).cumsum(axis=1)
    thumb = THUMB_OPEN + (THUMB_SHUT - THUMB_OPEN) * grip.thumb
    hand = np.concatenate([HEELS, fingers.reshape(-1, 3), thumb, np.zeros((1, 3))])
    hand -= HOLLOW + (hand[FINGERTIP] - HOLLOW) * grip.at_tip
    turned = hand @ _turn(1, 2, grip.roll) @ _turn(2, 0, grip.pitch)
    return np.asarray(turned * (1, -1 if left else 1, 1))


def _turn(first: int, second: int, angle: float) -> Array:
    """For row vectors: turns the first axis towards the second."""
    matrix = np.eye(3)
    matrix[first, first] = matrix[second, second] = math.cos(angle)
    matrix[first, second], matrix[second, first] = math.sin(angle), -math.sin(angle)
    return matrix
