"""What real cameras do to a picture: blur, bad exposure, colour casts, noise and JPEG."""

import cv2
import numpy as np
from cv2.typing import MatLike

from training.render.randomness import Chance

LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]
GREY = np.tile([0.11, 0.59, 0.3], (3, 1))
GRAIN = np.random.default_rng(0).normal(0, 1000, (1024, 1024, 3)).astype(np.int16)


def spoil(picture: MatLike, chance: Chance, die_pixels: float) -> MatLike:
    """The picture as some camera would have given it. Its dice are about `die_pixels` wide."""
    size, cheap = picture.shape[1::-1], chance.odds(0.16)
    camera_pixels = chance.ratio(17, 34) if chance.odds(0.2) else die_pixels
    if cheap:  # a webcam in lamplight has every fault at once
        camera_pixels = chance.uniform(22, 31)
    if camera_pixels < die_pixels:
        shrink = camera_pixels / die_pixels
        picture = cv2.GaussianBlur(picture, (3, 3), 0.35 / shrink)
        picture = cv2.resize(picture, None, fx=shrink, fy=shrink)
    picture = _blur(picture, chance, min(camera_pixels, die_pixels))
    picture = _expose(picture, chance)
    if cheap:
        warm = np.diag([chance.uniform(0.6, 0.95), 1, chance.uniform(1, 1.25)])
        picture = cv2.transform(picture, warm * chance.uniform(0.35, 0.8))
        picture = add_grain(picture, chance, chance.uniform(2, 8) * min(1, die_pixels / 28))
    elif chance.odds(0.6):
        picture = add_grain(picture, chance, chance.ratio(0.01, 0.16) * cv2.mean(picture)[1] ** 0.9)
    if cheap or chance.odds(0.4):
        quality = (cv2.IMWRITE_JPEG_QUALITY, chance.randint(25 if die_pixels > 22 else 55, 92))
        picture = np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], 1))
    return cv2.resize(picture, size)


def add_grain(picture: MatLike, chance: Chance, spread: float) -> MatLike:
    height, width = picture.shape[:2]
    y, x = chance.randrange(len(GRAIN) - height), chance.randrange(len(GRAIN) - width)
    grain = GRAIN[y : y + height, x : x + width]
    return cv2.addWeighted(picture, 1, grain, spread / 1000, 0, dtype=cv2.CV_8U)


def _blur(picture: MatLike, chance: Chance, die_pixels: float) -> MatLike:
    kind = chance.random()
    if kind < 0.22:
        return cv2.GaussianBlur(picture, (0, 0), die_pixels * chance.ratio(0.01, 0.05))
    if kind < 0.31:  # a shaking hand
        streak = np.zeros((11, 11), np.float32)
        x, y = (round(chance.uniform(-0.105, 0.105) * die_pixels) for _ in "xy")
        cv2.line(streak, (5 - x, 5 - y), (5 + x, 5 + y), (1,))
        return cv2.filter2D(picture, -1, streak / streak.sum())
    if kind < 0.55:  # a phone's sharpening
        boost = chance.uniform(0.3, 1.5)
        soft = cv2.GaussianBlur(picture, (5, 5), chance.uniform(0.7, 1.6))
        return cv2.addWeighted(picture, 1 + boost, soft, -boost, 0)
    return picture


def _expose(picture: MatLike, chance: Chance) -> MatLike:
    colourful = 0 if chance.odds(0.06) else chance.uniform(0.55, 1.35)
    picture = cv2.transform(picture, GREY + (np.eye(3) - GREY) * colourful)
    automatic = min(3, (240 / (float(picture[::4, ::4].max()) + 1)) ** chance.uniform(0.3, 1))
    gain = chance.ratio(0.35, 2.3) if chance.odds(0.3) else chance.uniform(0.8, 1.25)
    cast = np.exp(chance.arrays.normal(0, chance.choice([0.03, 0.08, 0.2]), 3))
    curve = np.minimum((LEVELS * automatic) ** chance.ratio(0.7, 1.5) * cast * gain, 1)
    curve += (curve * curve * (3 - 2 * curve) - curve) * chance.uniform(0, 0.8) * (gain > 0.7)
    haze = chance.uniform(0, 0.25) if chance.odds(0.2) else 0
    return cv2.LUT(picture, ((curve * (1 - haze) + haze) * 255).astype(np.uint8)[None])
