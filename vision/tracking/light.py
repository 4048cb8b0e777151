"""Takes changes of light out of a comparison: the exposure, a lamp's rolling bands, and shade."""

from collections import deque

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.reading.layout import Picture
from vision.tracking.observation import Observation, largest

DARK, BURNT_OUT = 16, 250
FLOOR = 24  # added to each level, so that the grain of a dark part is no large ratio
FAINTEST_BANDS = 0.012  # the spread of their gain
REMEMBERED = 40  # observations. Bands are in all of them, and an arm along the rows in few.
# Shade.
CELL = 4  # pixels
TINTED, DARKER, BRIGHTER = 0.4, -1.0, 0.6  # a thing changes the table by more than light does
ACROSS_AN_ARM = cv2.getStructuringElement(cv2.MORPH_RECT, (13, 13))  # cells
MARGIN = cv2.getStructuringElement(cv2.MORPH_RECT, (5, 5))


def gain(now: MatLike, before: MatLike, front: MatLike) -> list[float]:
    """How much brighter each channel has become. Black and burnt-out parts cannot tell."""
    clear = front[::7, ::7].ravel() == 0
    a, b = (each[::7, ::7].reshape(-1, 3).T.copy() for each in (now, before))
    # The same limits for both, or grain near a limit would read as a steady drift.
    telling = (np.minimum(a, b) > DARK) & (np.maximum(a, b) < BURNT_OUT)
    if np.count_nonzero(clear) > 0.2 * len(clear):
        telling &= clear
    ratios = a.astype(np.float32) / np.maximum(b, 1)
    told = (ratio[chosen] for ratio, chosen in zip(ratios, telling, strict=True))
    return [max(0.1, median(each)) if len(each) > 0.1 * len(clear) else 1 for each in told]


class Bands:
    """A rolling shutter turns a lamp's flicker into bands that crawl up the picture."""

    def __init__(self) -> None:
        self._depths: deque[float] = deque(maxlen=REMEMBERED)

    def without(self, picture: Picture, thumbnail: MatLike, last: Observation) -> Picture | None:
        """The picture with each row lit as the background's is, if there are bands."""
        now, table = (
            cv2.cvtColor(each[::3, ::8], cv2.COLOR_BGR2GRAY).astype(np.float32) + 1
            for each in (thumbnail, last.table)
        )
        ratios = cv2.log(now / table)
        ratios = ratios - median(ratios)
        # Rows go by their parts that were bare, unless there are few.
        bare = last.front[::3, ::8] == 0
        bare |= bare.mean(axis=1, keepdims=True) < 0.25
        ranked = np.sort(np.where(bare, ratios, np.inf), axis=1)
        rows = ranked[np.arange(len(ranked)), bare.sum(axis=1) // 2]
        # Shade differs along a row, and has no second band.
        waves = rows - cv2.blur(rows[:, None], (1, len(rows) // 2))[:, 0]
        astray = median(abs(ratios - rows[:, None])[bare])
        self._depths.append(float(rows.std()) * bool(median(abs(waves)) > astray))
        depth = sorted(self._depths)[len(self._depths) // 3]
        if depth < FAINTEST_BANDS:
            return None
        rows = np.clip(cv2.blur(rows[:, None], (1, 3))[:, 0], -5 * depth, 5 * depth)
        among = np.arange(len(picture)) * len(thumbnail) / len(picture) / 3
        gains = np.exp(-np.interp(among, range(len(rows)), rows)).astype(np.float32)
        return np.asarray(cv2.convertScaleAbs(picture * gains[:, None, None]), np.uint8)


def relit(observation: Observation) -> MatLike:
    """The background in this frame's light, which has changed more in some parts than others."""
    height, width = observation.front.shape

    def cells(picture: MatLike) -> MatLike:
        return cv2.resize(picture, (width // CELL, height // CELL), interpolation=cv2.INTER_AREA)

    now, table = (
        cells(e).astype(np.float32) + FLOOR for e in (observation.small, observation.table)
    )
    ratios = cv2.log(now / table)
    brightness = cv2.transform(ratios, np.full((1, 3), 1 / 3))
    tinted = largest(abs(ratios - brightness[..., None])) > TINTED
    edges = cells(observation.occluded * np.uint8(255)) > 127
    things = (edges | tinted | (brightness < DARKER) | (brightness > BRIGHTER)).view(np.uint8)
    covered = cv2.dilate(cv2.morphologyEx(things, cv2.MORPH_CLOSE, ACROSS_AN_ARM), MARGIN)
    bare = (covered == 0).astype(np.float32)
    # Under a thing, the light is taken from further and further off.
    known = np.dstack([ratios * bare[..., None], bare])
    spread = np.sum([cv2.blur(known, (side, side)) / side**2 for side in (3, 9, 27, 81)], axis=0)
    light = np.exp(spread[..., :3] / (spread[..., 3:] + 1e-9))
    lit = cv2.resize(light, (width, height)) * (observation.table + np.float32(FLOOR)) - FLOOR
    return np.asarray(cv2.convertScaleAbs(lit))


def median(values: MatLike) -> float:
    """Several times quicker than NumPy's on so few."""
    return float(np.partition(values, values.size // 2, axis=None)[values.size // 2])
