"""What dice bear in place of pips: emblems, letters and numerals."""

import math
import string
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from training.render import assets
from training.render.randomness import Chance
from training.render.tracer import PRINT

Ink = NDArray[np.uint8]  # how much of each place is painted

SIDE = 128
# Stars, suits, chess pieces, weather, flowers and the like, all in DejaVu Sans.
SIGNS = "★☆☘☠☀☁☂☃☎☕☯☮☺♔♘♚♛♜♞♠♣♥♦♪♫⚓⚔⚖⚘⚛⚜⚡✂✈✌✔✘✚✠✡✤✦✪✯✵✿❀❄❖❤❦☽☾♻⚒⚑$?!&"


LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZadefhkmnprtuwy"  # none that is also a numeral


def random_emblem(chance: Chance) -> Ink:
    maker = chance.choices(list(MAKERS), list(MAKERS.values()))[0]
    ink = fitted(maker(chance), chance.uniform(0.5, 0.8))
    if chance.odds(0.12):
        cv2.circle(ink, (PRINT // 2, PRINT // 2), round(PRINT * 0.4), (255,), chance.randint(1, 3))
    return ink


def random_letter(chance: Chance, font: str, share: float) -> Ink:
    return fitted(lettering(chance.choice(LETTERS), font, chance.choice([0, 0, 1])), share)


def numerals(chance: Chance, font: str) -> list[Ink]:
    """The faces 1 to 6 of one die, in this font, at a random size, weight and width."""
    bolder, share = chance.choice([0, 0, 1, 1, 2, 3]), chance.uniform(0.42, 0.78)
    if any(light in font for light in ("Thin", "Light", "FreeMono", "NimbusMono")):
        bolder = max(bolder, 1)
    mark, framed = chance.choice(["", "", "", "line", "dot"]), chance.odds(0.06)
    widen, slant = chance.ratio(0.8, 1.25), chance.gauss(0, 0.04)
    # No font has every 1 and 4 that dice have, so the shapes are bent a little as well.
    y, x = np.mgrid[: SIDE * 2, : SIDE * 3].astype(np.float32)
    bent = chance.choice([0, 0.7, 1.4])
    x += (x - SIDE * 1.5) * (1 / widen - 1) + (y - SIDE) * slant + chance.noise(x.shape, 22) * bent
    y += chance.noise(y.shape, 22) * bent
    faces = []
    for digit in "123456":
        ink = np.asarray(
            cv2.remap(lettering(digit, font, bolder), x, y, cv2.INTER_LINEAR), np.uint8
        )
        left, top, width, height = cv2.boundingRect(ink)
        if digit == "1" and chance.odds(0.12):  # a plain stroke
            ink[:] = 0
            ink[top : top + height, left : left + 6 + 2 * bolder] = 255
        elif digit == "6" and mark == "line":
            ink[top + height + 4 : top + height + 8 + bolder, left : left + width] = 255
        elif digit == "6" and mark == "dot":
            cv2.circle(ink, (left + width + 7, top + height - 4), 4, (255,), cv2.FILLED)
        faces.append(fitted(ink, min(share, 0.55) if framed else share, least_height=0))
        if framed:
            cv2.circle(faces[-1], (PRINT // 2, PRINT // 2), round(PRINT * 0.39), (255,), 2)
    return faces


def lettering(text: str, font: str, bolder: int = 0) -> Ink:
    sheet = Image.new("L", (SIDE * 3, SIDE * 2))
    middle, face = (sheet.width // 2, sheet.height // 2), assets.font(font, 60)
    pen = ImageDraw.Draw(sheet)
    pen.text(middle, text, 255, face, "mm", spacing=0, align="center", stroke_width=bolder)
    return np.asarray(sheet)


def fitted(ink: Ink, share: float, least_height: float = 0.2) -> Ink:
    """In the middle of a face, and across this share of it."""
    x, y, width, height = cv2.boundingRect(ink)
    zoom = share * PRINT / max(width, height, 0.75 * math.hypot(width, height))
    across, down = max(2, round(width * zoom)), round(max(PRINT * least_height, height * zoom))
    piece = cv2.resize(
        ink[y : y + height, x : x + width], (across, down), None, 0, 0, cv2.INTER_AREA
    )
    face, left, top = np.zeros((PRINT, PRINT), np.uint8), (PRINT - across) // 2, (PRINT - down) // 2
    face[top : top + down, left : left + across] = piece
    return face


def _word(chance: Chance) -> Ink:
    letters = string.ascii_uppercase if chance.odds(0.7) else string.ascii_letters
    lengths = chance.choice([[2], [3], [4], [5], [6], [6], [3, 3], [4, 4], [5, 4], [3, 5, 3]])
    text = "\n".join("".join(chance.choices(letters, k=length)) for length in lengths)
    return lettering(text, chance.choice(assets.fonts()), chance.choice([0, 1, 2]))


def _sign(chance: Chance) -> Ink:
    font = chance.choice(assets.SIGN_FONTS)
    return lettering(chance.choice(SIGNS), font, chance.choice([0, 0, 1]))


def _letter(chance: Chance) -> Ink:
    return lettering(chance.choice(LETTERS), chance.choice(assets.fonts()), chance.choice([0, 1]))


def _figure(chance: Chance) -> Ink:
    """An animal or a thing: its outline filled in, or with its paler parts left bare."""
    while True:
        stamp = chance.choice(assets.stamps())
        shape, grey = stamp[..., 3] > 128, stamp[..., 1]
        if shape.mean() > 0.15 and max(shape.shape) < 2.2 * min(shape.shape):
            ink = shape & (grey <= np.quantile(grey[shape], chance.choice([0.5, 0.75, 1])))
            return np.asarray(ink * 255, np.uint8)


def _star(chance: Chance) -> Ink:
    points, inner = chance.randint(3, 9), chance.uniform(0.3, 0.62)
    turns = np.arange(2 * points) * math.pi / points
    corners = np.exp(1j * turns) * np.resize([1, inner], 2 * points) * 60 + 64 + 64j
    outline = np.column_stack([corners.real, corners.imag]).astype(np.int32)
    sheet = np.zeros((SIDE, SIDE), np.uint8)
    cv2.drawContours(sheet, [outline], 0, (255,), chance.choice([cv2.FILLED, cv2.FILLED, 9]))
    return sheet


MAKERS: dict[Callable[[Chance], Ink], int] = {
    _word: 28,
    _letter: 8,
    _sign: 28,
    _figure: 28,
    _star: 8,
}
