"""Flat things that are not dice. Each is drawn as a BGRA cut-out, and dropped on the table."""

import math
import string
from collections.abc import Callable

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training.render import assets
from training.render.randomness import Chance, Floats

Ink = tuple[int, ...]
SIGNS = string.ascii_letters + string.digits * 3 + "@#%&*+=<>?[]/"
CAPITALS = string.ascii_uppercase + "OOOCQ"
SIDE = 128
LEGENDS: tuple[list[tuple[int, int]], ...] = (
    [(32, 32)], [(32, 32)], [(32, 20), (32, 44)], [(32, 22)], [(22, 22)], [(22, 20), (42, 44)],
    [(20, 20), (20, 44), (44, 44)], [(22, 40), (32, 40), (42, 40)], [],
)  # fmt: skip


def _ink(colour: Floats) -> Ink:
    return (*(int(part * 255) for part in colour), 255)


def _inks(chance: Chance) -> tuple[Ink, Ink]:
    light, dark = chance.colour(saturation=(0, 0.3), value=(0.7, 1)), chance.colour(value=(0, 0.3))
    a, b = chance.choice([(light, dark), (dark, light), (chance.colour(), light)])
    return _ink(a), _ink(b)


def _sheet(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    sheet = Image.new("RGBA", (width, height))
    return sheet, ImageDraw.Draw(sheet)


def stamp(chance: Chance) -> tuple[Image.Image, float]:
    """Like each maker here, gives the thing and its length in die widths."""
    return Image.fromarray(chance.choice(assets.stamps())), chance.ratio(0.7, 6)


def keys(chance: Chance) -> tuple[Image.Image, float]:
    """A remote control, or a keyboard with flush keys."""
    across, down = chance.choice([(3, 4), (6, 3), (6, 4)])
    sheet, pen = _sheet(across * 64, down * 64)
    cap, letter = _inks(chance)
    pen.rectangle((0, 0, *sheet.size), _ink(chance.colour(saturation=(0, 0.2), value=(0, 1))))
    font = assets.font(chance.choice(assets.fonts()), chance.choice([12, 16, 16, 22, 30, 42]))
    gap, corner = chance.randint(2, 9), chance.randint(2, 22)
    rim = chance.choice([None, None, letter, _ink(chance.colour(saturation=(0, 0.2)))])
    for x in range(0, across * 64, 64):
        for y in range(0, down * 64, 64):
            key = x + gap, y + gap, x + 64 - gap, y + 64 - gap
            pen.rounded_rectangle(key, corner, cap, rim, 1 + gap // 5)
            legend = chance.choice(LEGENDS)
            # A key with just a dot or a colon on it is as good as a die.
            signs = SIGNS + ".,:;'-~^!" * 3 * (len(legend) > 1)
            for dx, dy in legend:
                pen.text((x + dx, y + dy), chance.choice(signs), letter, font, "mm")
    return sheet, max(across, down) * chance.ratio(0.7, 1.6)


def print_(chance: Chance) -> tuple[Image.Image, float]:
    sheet, pen = _sheet(256, chance.choice([64, 128, 200]))
    paper, letter = _inks(chance)
    if chance.odds(0.6):
        pen.rectangle((0, 0, *sheet.size), paper)
    size = chance.choice([16, 22, 30, 42, 60])
    for y in range(0, sheet.height - size + 1, size + 4):
        words = "".join(chance.choices(SIGNS + "  ..::oO08", k=400 // size))
        pen.text((6, y), words, letter, assets.font(chance.choice(assets.fonts()), size))
    return sheet, chance.ratio(1.5, 8)


def logo(chance: Chance) -> tuple[Image.Image, float]:
    """Squares in squares, slots and bars: logos, plugs, ports and bar codes."""
    sheet, pen = _sheet(SIDE, chance.choice([SIDE, SIDE, 80]))
    plate, mark = _inks(chance)
    if chance.odds(0.75):
        pen.rounded_rectangle((0, 0, *sheet.size), chance.randint(0, 40), plate)
    if chance.odds(0.5):
        cells = chance.choice([2, 2, 3, 5, 8])
        cell = 100 // cells
        for x in range(14, 15 + cell * (cells - 1), cell):
            for y in range(14, 15 + cell * (cells - 1), cell):
                if cells == 2 or chance.odds(0.55):
                    pen.rectangle((x, y, x + cell * 0.88, y + cell * 0.88), mark)
    else:
        for _ in range(chance.randint(1, 5)):
            x, y = chance.randint(12, 90), chance.randint(12, 90)
            w, h = chance.sample([chance.randint(4, 12), chance.randint(28, 60)], 2)
            pen.rectangle((x, y, x + w, y + h), mark)
    return sheet, chance.ratio(0.6, 2.2)


def ring(chance: Chance) -> tuple[Image.Image, float]:
    """Coins, washers, lids, beads and counters."""
    sheet, pen = _sheet(SIDE, SIDE)
    inks = _inks(chance)
    for i, inset in enumerate([0, *sorted(chance.sample(range(4, 46), chance.randint(0, 3)))]):
        pen.ellipse((inset, inset, SIDE - inset, SIDE - inset), inks[i % 2])
    if chance.odds(0.5):
        font = assets.font(chance.choice(assets.fonts()), 42)
        pen.text((64, 64), "".join(chance.choices(SIGNS, k=2)), _inks(chance)[1], font, "mm")
    return sheet, chance.ratio(0.3, 2)


def label(chance: Chance) -> tuple[Image.Image, float]:
    """A sticker or a coaster: a few large letters on a square."""
    sheet, pen = _sheet(SIDE, SIDE)
    paper, letter = _inks(chance)
    rim = chance.choice([None, letter])
    pen.rounded_rectangle((0, 0, SIDE, SIDE), chance.randint(0, 20), paper, rim, 3)
    size = chance.choice([22, 30, 30, 42, 60])
    font, signs = assets.font(chance.choice(assets.fonts()), size), chance.choice([CAPITALS, SIGNS])
    for y in range(4, SIDE - size + 1, size):
        word = "".join(chance.choices(signs, k=chance.randint(2, 170 // size)))
        pen.text((6, y), word, letter, font)
    return sheet, chance.ratio(0.8, 2.5)


def wheel(chance: Chance) -> tuple[Image.Image, float]:
    """Cogs, reels and bottle tops: a hub, with spokes or teeth around it."""
    sheet, pen = _sheet(SIDE, SIDE)
    (hub, groove), body = _inks(chance), _ink(chance.colour())
    pen.ellipse((4, 4, SIDE - 4, SIDE - 4), body)
    for _ in range(chance.randint(1, 3)):
        inner, spokes = chance.uniform(14, 52), chance.choice([3, 5, 8, 12, 20, 32])
        outer, width = min(63, inner + chance.uniform(6, 30)), chance.randint(2, 6)
        for turn in np.linspace(0, math.tau, spokes, endpoint=False):
            ends = [(64 + r * math.cos(turn), 64 + r * math.sin(turn)) for r in (inner, outer)]
            pen.line(ends, groove, width)
        pen.circle((64, 64), inner, None, chance.choice([groove, body]), 2)
    pen.circle((64, 64), chance.uniform(5, 20), hub, groove, chance.randint(0, 4))
    return sheet, chance.ratio(0.8, 3)


def token(chance: Chance, make: Chance | None = None) -> tuple[Image.Image, float]:
    """A numbered counter on a board game's tile."""
    sheet, pen = _sheet(SIDE, SIDE)
    make = make or chance
    (disc, number), tile = _inks(make), _ink(chance.colour())
    pen.regular_polygon((64, 64, 64), chance.choice([6, 6, 8]), 0, tile, disc, 4)
    for _ in range(chance.choice([0, 20, 80])):
        spot = chance.uniform(26, 102), chance.uniform(26, 102)
        pen.circle(spot, chance.uniform(1, 5), chance.choice([tile, number, disc]))
    radius = make.randint(14, 30)
    pen.circle((64, 64), radius, disc)
    font = assets.font(make.choice(assets.fonts()), radius // 4 * 4 + 4)
    pen.text((64, 64), str(chance.randint(1, 20)), number, font, "mm")
    return sheet, chance.ratio(1, 4)


def board(chance: Chance) -> tuple[Image.Image, float]:
    """A board game's rows of tiles, seen from low down."""
    sheet = Image.new("RGBA", (4 * 110 + 70, 3 * 98 + 30), _ink(chance.colour()))
    same = chance.getrandbits(32)  # so that the counters are all of one kind
    for row in range(3):
        for column in range(4):
            tile = token(chance, Chance(str(same)))[0]
            sheet.alpha_composite(tile, (column * 110 + row % 2 * 55, row * 98))
    return sheet.resize((sheet.width, round(sheet.height * chance.uniform(0.6, 1)))), chance.ratio(
        6, 14
    )


def dotted(chance: Chance) -> tuple[Image.Image, float]:
    """Crumbs, and holes in long or ragged things: spots in no die's pattern."""
    sheet, pen = _sheet(SIDE * 2, SIDE)
    plate, mark = _inks(chance)
    if chance.odds(0.5):
        pen.polygon([(chance.randint(0, 256), chance.randint(0, 128)) for _ in range(6)], plate)
    largest = chance.uniform(3, 13)
    for _ in range(chance.randint(3, 30)):
        x, y, r = chance.uniform(10, 246), chance.uniform(10, 118), chance.uniform(2, largest)
        pen.ellipse((x - r, y - r * chance.ratio(0.5, 1.3), x + r, y + r), mark)
    return sheet, chance.ratio(1.5, 5)


def card(chance: Chance) -> tuple[Image.Image, float]:
    """A playing card, whose suits lie much as pips do."""
    sheet, pen = _sheet(180, 256)
    paper = _ink(chance.colour(saturation=(0, 0.15), value=(0.75, 1)))
    ink = chance.choice([(20, 20, 20, 255), (35, 25, 200, 255)])
    pen.rounded_rectangle((0, 0, 179, 255), 12, paper)
    suit, font = chance.choice("♠♣♥♦"), chance.choice(assets.SIGN_FONTS)
    rows = chance.choice([[], [55, 201], [55, 128, 201], [55, 104, 152, 201]])
    middles = chance.choice([[128], [55, 128, 201], [92, 164], [92], [] if rows else [55, 201]])
    for place in [(x, y) for x in (55, 125) for y in rows] + [(90, y) for y in middles]:
        pen.text(place, suit, ink, assets.font(font, 48), "mm")
    for corner in (16, 30), (164, 226):
        index = f"{chance.choice('A23456789JQK')}\n{suit}"
        pen.text(corner, index, ink, assets.font(font, 22), "mm", spacing=0)
    return sheet, chance.ratio(2.5, 6)


def grid(chance: Chance) -> tuple[Image.Image, float]:
    """Rows of printed dots, perhaps in ruled squares: a game board, a pegboard, a score sheet."""
    sheet, pen = _sheet(256, 256)
    (paper, ink), pitch = _inks(chance), chance.choice([16, 24, 32, 42])
    pen.rectangle((0, 0, *sheet.size), paper)
    radius, share = pitch * chance.uniform(0.1, 0.38), chance.choice([0.2, 0.5, 1, 1])
    ruled, line = chance.choice([0, 1, 1, 4]), chance.randint(1, 3)
    for column, x in enumerate(range(0, 256, pitch)):
        if ruled and column % ruled == 0:
            pen.line([(x, 0), (x, 256)], ink, line)
            pen.line([(0, x), (256, x)], ink, line)
        for y in range(0, 256, pitch):
            if chance.odds(share):
                pen.circle((x + pitch / 2, y + pitch / 2), radius, ink)
    return sheet, chance.ratio(2.5, 8)


def speck(chance: Chance) -> tuple[Image.Image, float]:
    """A crumb, a screw hole or a glint: a pip with no die around it."""
    sheet, pen = _sheet(64, 64)
    ink = _inks(chance)[0]
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        x, y, r = chance.gauss(32, 7), chance.gauss(32, 7), chance.uniform(6, 12)
        pen.ellipse((x - r, y - r * chance.ratio(0.4, 1.3), x + r, y + r), ink)
    return sheet, chance.ratio(0.25, 1)


def cable(chance: Chance) -> tuple[Image.Image, float]:
    """Cables, pens and key rings, with a plug or a clip."""
    sheet, pen = _sheet(256, 256)
    (coat, plug), width = _inks(chance), chance.randint(4, 22)
    bend, pace, phase = chance.choice([0, 20, 70]), chance.uniform(40, 100), chance.uniform(0, 6)
    path = [(x, 128 + bend * math.sin(x / pace + phase)) for x in range(8, 256, 8)]
    pen.line(path, coat, width, "curve")
    if chance.odds(0.5):
        pen.line([(x, y - width / 5) for x, y in path[3:-5]], plug, max(1, width // 6))
    x, y = chance.choice(path)
    pen.rounded_rectangle((x - 20, y - 13, x + 20, y + 13), 5, chance.choice([coat, plug]))
    return sheet, chance.ratio(3, 9)


def fingers(chance: Chance) -> tuple[Image.Image, float]:
    sheet, pen = _sheet(256, 256)
    skin = chance.colour((0.01, 0.09), (0.2, 0.6), (0.3, 0.98))
    nail = _ink(np.clip(skin * 1.1 + 0.05, 0, 1))
    for i in range(chance.randint(1, 4)):
        x, y = 60 + i * chance.uniform(38, 50), chance.uniform(20, 80)
        pen.rounded_rectangle((x - 19, y, x + 19, 256), 19, _ink(skin), _ink(skin * 0.75), 2)
        if chance.odds(0.7):
            pen.rounded_rectangle((x - 11, y + 5, x + 11, y + 32), 9, nail)
    pen.ellipse((35, 170, 225, 330), _ink(skin))
    return sheet, chance.uniform(5, 8)


Maker = Callable[[Chance], tuple[Image.Image, float]]
THINGS: dict[Maker, int] = {
    stamp: 40, keys: 6, print_: 10, logo: 8, ring: 5, dotted: 7, speck: 10, cable: 8, fingers: 4,
    label: 7, wheel: 6, token: 6, board: 3, card: 6, grid: 6,
}  # fmt: skip


def drop(
    picture: Floats, chance: Chance, x: float, y: float, width: float, maker: Maker | None = None
) -> Floats:
    """Draws a thing at x, y, where dice are `width` pixels wide. Returns what it covers."""
    sheet, length = (maker or chance.choices(list(THINGS), list(THINGS.values()))[0])(chance)
    zoom = length * width / max(sheet.size)
    size = max(2, round(sheet.width * zoom)), max(2, round(sheet.height * zoom))
    thing = cv2.resize(np.asarray(sheet), size, interpolation=cv2.INTER_AREA)
    reach = int(math.hypot(*size) / 2) + 14
    left, top = max(0, int(x) - reach), max(0, int(y) - reach)
    under = picture[top : max(0, int(y) + reach), left : max(0, int(x) + reach)]
    cover = np.zeros(picture.shape[:2], np.float32)
    if not under.size:
        return cover
    warp = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), chance.uniform(0, 360), 1)
    warp[:, 2] += np.array([x - left, y - top]) - np.array(size) / 2
    placed = cv2.warpAffine(thing, warp, under.shape[1::-1]).astype(np.float32) / 255
    alpha = np.ascontiguousarray(placed[..., 3])
    # The blurred outline, shifted, gives the thing a shadow and rounds its edges.
    soft = cv2.blur(alpha, (chance.randint(3, 13),) * 2)
    shift = np.array([[1, 0, chance.uniform(-6, 6)], [0, 1, chance.uniform(-6, 6)]])
    shifted = cv2.warpAffine(soft, shift, soft.shape[::-1])
    relief = 1 + (shifted - soft) * chance.uniform(0, 0.5)
    below = (1 - shifted * chance.uniform(0, 0.6)) * (1 - alpha)
    colour = cv2.cvtColor(placed, cv2.COLOR_BGRA2BGR)
    under[:] = under * cv2.merge([below] * 3) + colour * cv2.merge([relief * alpha] * 3)
    cover[top : top + alpha.shape[0], left : left + alpha.shape[1]] = alpha
    return cover
