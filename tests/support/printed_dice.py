"""A sample render, with other things than pips drawn on some of its dice."""

import cv2
import numpy as np

from tests.support.places import SAMPLES
from vision import open_photo

FAMILIAR = SAMPLES / "straight-from-above.jpg"  # 1 to 6


def _write(picture, die, ink, text):
    corner = round(die.x - die.size * 0.2), round(die.y + die.size * 0.22)
    cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_DUPLEX, die.size / 42, ink, 3)


def numeral(picture, die, ink):
    _write(picture, die, ink, str(die.value))


def letter(picture, die, ink):
    _write(picture, die, ink, "AMEKRW"[die.value - 1])


def star(picture, die, ink):
    turns = np.exp(1j * np.arange(10) * np.pi / 5) * np.tile([0.36, 0.15], 5) * die.size
    points = np.rint(np.stack([die.x + turns.real, die.y + turns.imag], 1)).astype(np.int32)
    cv2.fillPoly(picture, [points], ink, cv2.LINE_AA)


def printed(reader, draw, faces, turn=0, without=None):
    """With these faces' pips replaced by a drawing, and the whole turned by so many degrees."""
    picture = open_photo(FAMILIAR).picture
    dice = reader.read(picture).dice
    for die in (each for each in dice if each.value == without):
        gone = cv2.circle(picture[..., 0] * 0, (round(die.x), round(die.y)), round(die.size), 1, -1)
        picture = cv2.inpaint(picture, gone, 3, cv2.INPAINT_TELEA)
    for die in (each for each in dice if str(each.value) in faces):
        pips = np.zeros(picture.shape[:2], np.uint8)
        for x, y in die.pips:
            cv2.circle(pips, (round(x), round(y)), round(die.size * 0.16), 1, -1)
        x, y, reach = round(die.x), round(die.y), round(die.size * 0.35)
        face = picture[y - reach : y + reach, x - reach : x + reach]
        picture[pips > 0] = np.percentile(face, 70, (0, 1))
        draw(picture, die, (40, 30, 30))
    picture = np.pad(cv2.GaussianBlur(picture, (3, 3), 0.7), ((100, 100), (0, 0), (0, 0)), "edge")
    warp = cv2.getRotationMatrix2D((400, 400), turn, 1)
    return cv2.warpAffine(picture, warp, (800, 800), borderMode=cv2.BORDER_REPLICATE)
