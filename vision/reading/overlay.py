"""Draws a reading on its picture."""

import cv2
import numpy as np

from vision.reading.layout import Picture
from vision.reading.pyramid import Pyramid
from vision.reading.results import Die, Reading

SURE, UNSURE, INK = (120, 220, 90), (40, 185, 255), (25, 25, 25)
FONT = cv2.FONT_HERSHEY_DUPLEX
RING = 0.8  # die widths


def annotate(picture: Picture, reading: Reading, longest: int = 1280) -> Picture:
    """A copy, at most `longest` pixels across, with each die's ring, pips and value."""
    zoom = min(1, longest / max(picture.shape))
    canvas = Pyramid(picture).whole(zoom)
    reading = reading.zoomed(zoom)
    for die in (*reading.suspects, *reading.dice):
        _ring(canvas, die)
    for die in reading.suspects:
        _label(canvas, die, "?")
    for die in reading.dice:
        _label(canvas, die, f"{die.value}?" if die.doubt else str(die.value))
    return canvas


def close_up(picture: Picture, die: Die, side: int = 160) -> Picture:
    return Pyramid(picture).crop(die.x, die.y, side / (2.2 * die.size), side)


def jpeg(picture: Picture, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def _ring(canvas: Picture, die: Die) -> None:
    colour, dot = UNSURE if die.doubt else SURE, max(1, round(die.size * 0.04))
    cv2.circle(canvas, (round(die.x), round(die.y)), round(die.size * RING), colour, 2, cv2.LINE_AA)
    for x, y in die.pips:
        cv2.circle(canvas, (round(x), round(y)), dot, colour, cv2.FILLED, cv2.LINE_AA)


def _label(canvas: Picture, die: Die, label: str) -> None:
    badge = round(float(np.clip(die.size * 0.4, 13, 30)))
    reach = (die.size * RING + badge * 0.6) * 0.707
    x = round(die.x + reach if die.x + reach + badge < canvas.shape[1] else die.x - reach)
    y = round(die.y - reach if die.y - reach > badge else die.y + reach)
    cv2.circle(canvas, (x, y), badge, UNSURE if die.doubt else SURE, cv2.FILLED, cv2.LINE_AA)
    scale = badge / (17 if len(label) == 1 else 22)
    (width, height), _ = cv2.getTextSize(label, FONT, scale, 1)
    cv2.putText(canvas, label, (x - width // 2, y + height * 2 // 5), FONT, scale, INK, 1)
