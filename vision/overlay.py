"""Draws a reading on its picture."""

import cv2
import numpy as np

from vision.layout import Picture
from vision.pyramid import Pyramid
from vision.reading import Die, Reading

SURE, UNSURE, INK = (120, 220, 90), (40, 185, 255), (25, 25, 25)
FONT = cv2.FONT_HERSHEY_DUPLEX


def annotate(picture: Picture, reading: Reading, longest: int = 1280) -> Picture:
    """A copy, at most `longest` pixels across, with each die's ring, pips and value."""
    zoom = min(1, longest / max(picture.shape))
    canvas = Pyramid(picture).whole(zoom)
    reading = reading.zoomed(zoom)
    for die in reading.suspects:
        _mark(canvas, die, "?")
    for die in reading.dice:
        _mark(canvas, die, f"{die.value}?" if die.doubt else str(die.value))
    return canvas


def close_up(picture: Picture, die: Die, side: int = 160) -> Picture:
    return Pyramid(picture).crop(die.x, die.y, side / (2.2 * die.size), side)


def jpeg(picture: Picture, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def _mark(canvas: Picture, die: Die, label: str) -> None:
    colour = UNSURE if die.doubt else SURE
    ring, badge = die.size * 0.8, round(float(np.clip(die.size * 0.33, 11, 30)))
    cv2.circle(canvas, (round(die.x), round(die.y)), round(ring), colour, 2, cv2.LINE_AA)
    for x, y in die.pips:
        dot = max(1, round(die.size * 0.04))
        cv2.circle(canvas, (round(x), round(y)), dot, colour, cv2.FILLED, cv2.LINE_AA)
    reach = (ring + badge * 0.6) * 0.707
    x = round(die.x + reach if die.x + reach + badge < canvas.shape[1] else die.x - reach)
    y = round(die.y - reach if die.y - reach > badge else die.y + reach)
    cv2.circle(canvas, (x, y), badge, colour, cv2.FILLED, cv2.LINE_AA)
    scale = badge / (17 if len(label) == 1 else 22)
    (width, height), _ = cv2.getTextSize(label, FONT, scale, 2)
    cv2.putText(
        canvas, label, (x - width // 2, y + height * 2 // 5), FONT, scale, INK, 2, cv2.LINE_AA
    )
