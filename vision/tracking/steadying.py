"""Finds how far the camera has moved, by landmarks of the background."""

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.reading.layout import Floats
from vision.reading.results import Point

MOST_LANDMARKS = 48
AGREEING = 0.7  # pixels
QUORUM = 0.4  # of the landmarks; an arm may hide the rest
SPREAD = 0.1  # of the picture's width, so that one die pushed along is not taken for the table


def landmarks(table: MatLike) -> Floats:
    corners = cv2.goodFeaturesToTrack(_grey(table), MOST_LANDMARKS, 0.02, 9)
    return np.zeros((0, 2), np.float32) if corners is None else np.asarray(corners[:, 0])


def disturbed(marks: Floats, front: MatLike) -> int:
    """How many landmarks are not where the background has them."""
    columns, rows = marks.astype(int).T
    return int(cv2.dilate(front, np.ones((5, 5), np.uint8))[rows, columns].sum())


def shift_between(table: MatLike, thumbnail: MatLike, marks: Floats) -> Point | None:
    """The shift that most landmarks agree on, if they do."""
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        _grey(table), _grey(thumbnail), marks, marks.copy(), winSize=(13, 13), maxLevel=4
    )
    tracked = found.ravel() > 0
    starts, steps = marks[tracked], (moved - marks)[tracked]
    if not len(steps):
        return None
    agreeing = np.linalg.norm(steps[:, None] - steps, axis=2) < AGREEING
    group = agreeing[agreeing.sum(axis=1).argmax()]
    spread = np.ptp(starts[group], axis=0).max() / max(table.shape)
    if group.sum() < max(3, QUORUM * len(marks)) or spread < SPREAD:
        return None
    dx, dy = np.median(steps[group], axis=0).tolist()
    return dx, dy


def shifted(picture: MatLike, dx: float, dy: float, filling: MatLike | None = None) -> MatLike:
    """What comes into view at the edges is taken from `filling`, or else repeats them."""
    if not (dx or dy):
        return picture
    warp, size = np.array([[1, 0, dx], [0, 1, dy]], float), picture.shape[1::-1]
    if filling is None:
        return cv2.warpAffine(picture, warp, size, borderMode=cv2.BORDER_REPLICATE)
    return cv2.warpAffine(picture, warp, size, filling.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def _grey(picture: MatLike) -> MatLike:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
