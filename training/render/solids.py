"""Solid things that are no dice. They are ray-traced in the dice's own materials and light.

Each maker gives a group of solids about the origin, in die widths.
"""

import math
from collections.abc import Callable, Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training.render import assets, clutter, dice_styles, emblems, oddities
from training.render.randomness import Chance, Floats
from training.render.studio import Studio
from training.render.tracer import PRINT, PROFILE, Record

TOP = 4  # the face that looks up
HEIGHTS = np.linspace(0, 1, PROFILE)
PAWNS = (
    (1, 0.95, 0.82, 0.7, 0.58, 0.46, 0.36, 0.5, 0.66, 0.7, 0.6, 0.3),
    (1, 1, 0.7, 0.5, 0.4, 0.34, 0.6, 0.35, 0.55, 0.62, 0.54, 0.28),
    (1, 1, 0.8, 0.68, 0.62, 0.6, 0.6, 0.62, 0.7, 0.8, 0.8, 0.8),
    tuple(1 - 0.8 * HEIGHTS),
)


def _material(chance: Chance, kind: str | None = None) -> Record:
    stuff = oddities.metal(chance) if kind == "metal" else dice_styles.random_die(chance, kind)
    stuff["solid"], stuff["values"], stuff["profile"] = True, 0, 1
    return stuff


def _shaped(
    stuff: Record,
    size: Sequence[float],
    corner: float,
    edge: float,
    at: Sequence[float] = (0, 0, 0),
) -> Record:
    """A solid of this length, width and height. `corner` and `edge` are 1 when wholly round."""
    solid, longest = stuff.copy(), max(size)
    solid["half"], solid["extent"] = longest / 2, np.divide(size, longest)
    solid["corner"], solid["edge"] = corner, edge * solid["extent"].min() * 0.7
    solid["axes"], solid["centre"] = np.eye(3), np.add(at, (0, 0, size[2] / 2))
    return solid


def _mark(solid: Record, ink: emblems.Ink, face: int = TOP) -> None:
    solid["printed"][face], solid["prints"][face] = True, ink


def _drill(solid: Record, holes: Sequence[Sequence[float]]) -> None:
    solid["values"][TOP], solid["pips"][TOP, : len(holes)] = len(holes), np.reshape(holes, (-1, 3))


def _rings(chance: Chance) -> emblems.Ink:
    ink = emblems.random_emblem(chance) if chance.odds(0.6) else np.zeros((PRINT, PRINT), np.uint8)
    for _ in range(chance.randint(0, 3)):
        cv2.circle(ink, (PRINT // 2, PRINT // 2), chance.randint(9, 22), (255,), 2, cv2.LINE_AA)
    return ink


def keyboard(chance: Chance) -> list[Record]:
    stuff = _material(chance, chance.choice(["white", "ivory", "black", "black", "coloured"]))
    stuff["profile"] = 1 - HEIGHTS * chance.choice([0, chance.uniform(0.1, 0.3)])
    width, font = chance.ratio(0.7, 1.5), chance.choice(assets.fonts())
    size = width * chance.choice([1, 1, 1.1, 1.3]), width, width * chance.ratio(0.08, 0.55)
    corner, edge = chance.choice([0.1, 0.2, 0.3, 0.5, 1]), chance.uniform(0.1, 0.9)
    pitch, stagger = chance.uniform(1.04, 1.3), chance.choice([0, 0.25, 0.5])
    letters = assets.font(font, chance.choice([12, 16, 16, 22, 22, 30]))
    rows, columns = chance.choice([(2, 5), (3, 4), (4, 3), (3, 6), (4, 5)])
    keys = []
    for row, column in np.ndindex(rows, columns):
        x, y = (column - columns / 2 + row * stagger) * size[0], (row - rows / 2) * size[1]
        keys.append(_shaped(stuff, size, corner, edge, (x * pitch, y * pitch, 0)))
        legend, places = Image.new("L", (64, 64)), chance.choice(clutter.LEGENDS)
        signs = clutter.SIGNS + ".,:;'-~^!" * 3 * (len(places) > 1)
        for place in places:
            ImageDraw.Draw(legend).text(place, chance.choice(signs), 255, letters, "mm")
        _mark(keys[-1], np.asarray(legend.resize((PRINT, PRINT))))
    return keys


def plug(chance: Chance) -> list[Record]:
    """A plug, a charger or a memory stick, with slots in it and pins on it."""
    length = chance.ratio(0.9, 2.6)
    size = length, length * chance.uniform(0.45, 1), length * chance.uniform(0.25, 0.8)
    stuff = _material(chance, chance.choice(["white", "black", "coloured"]))
    body = _shaped(stuff, size, chance.uniform(0.1, 0.7), chance.uniform(0.1, 0.6))
    for face in (0, 2, 3, TOP):
        slots, (w, h) = (
            np.zeros((PRINT, PRINT), np.uint8),
            chance.sample([2, chance.randint(5, 9)], 2),
        )
        for x, y in chance.choice([[(0, 0)], [(-8, 0), (8, 0)], [(-9, 5), (9, 5), (0, -8)], []]):
            slots[24 + y - h : 24 + y + h, 24 + x - w : 24 + x + w] = 255
        _mark(body, slots, face)
    steel, pins = _material(chance, "metal"), chance.choice([[0.0], [-0.25, 0.25]])
    pin = length * 0.5, size[1] * (0.6 if len(pins) == 1 else 0.12), size[2] * 0.3
    places = ((length * 0.7, y * size[1], size[2] * 0.35) for y in pins)
    return [body, *(_shaped(steel, pin, 0.1, 0.3, place) for place in places)]


def pawn(chance: Chance) -> list[Record]:
    width = chance.ratio(0.6, 1.4)
    piece = _shaped(_material(chance), (width, width, width * chance.uniform(1.2, 2)), 1, 0.15)
    piece["profile"] = chance.choice(PAWNS)
    return [piece]


def counter(chance: Chance) -> list[Record]:
    """A draughtsman, a chip, or a pile of them."""
    width = chance.ratio(0.8, 2.4)
    disc = _shaped(_material(chance), (width, width, width * chance.ratio(0.08, 0.45)), 1, 0.4)
    _mark(disc, _rings(chance))
    disc["engraved"], disc["ribs"] = chance.uniform(-1, 1), chance.choice([0, 0, 24])
    if chance.odds(0.5):
        disc["paint"] = disc["body"]
    return [disc]


def coin(chance: Chance) -> list[Record]:
    width = chance.ratio(0.9, 2)
    disc = _shaped(_material(chance, "metal"), (width, width, 0.12), 1, 0.3)
    _mark(disc, _rings(chance))
    disc["engraved"], disc["paint"] = (
        chance.uniform(-1.2, -0.3),
        disc["body"] * chance.ratio(0.3, 1),
    )
    return [disc]


def bottle_cap(chance: Chance) -> list[Record]:
    """Or a ring, a nut or a thimble."""
    width, stuff = chance.ratio(0.8, 2.2), _material(chance, chance.choice(["metal", None, None]))
    size = width, width, width * chance.uniform(0.2, 0.6)
    cap = _shaped(stuff, size, 1, chance.uniform(0.1, 0.5))
    cap["ribs"], cap["profile"] = (
        chance.choice([0, 6, 21, 40]),
        1 - HEIGHTS * chance.uniform(0, 0.15),
    )
    if chance.odds(0.5):
        cap["wall"], cap["cavity"] = (
            chance.ratio(0.08, 0.55),
            cap["extent"][2] * chance.uniform(1, 3),
        )
    else:
        _mark(cap, _rings(chance))
    return [cap]


def button(chance: Chance) -> list[Record]:
    width, step = chance.ratio(0.7, 1.7), chance.uniform(0.16, 0.26)
    disc = _shaped(_material(chance), (width, width, width * 0.16), 1, 0.8)
    disc["wall"], disc["cavity"] = chance.uniform(0.12, 0.3), chance.choice([0, 0.06])
    disc["paint"] = disc["body"] * chance.uniform(0.02, 0.3)
    rows = chance.choice([(0,), (-step, step)])
    _drill(disc, [(x, y, step * 0.5) for x in (-step, step) for y in rows])
    return [disc]


def sweets(chance: Chance) -> list[Record]:
    """Lentils, beans, toffees and marbles, whose glints are much like pips."""
    width, corner = chance.ratio(0.5, 1.2), chance.choice([1, 1, 0.5])
    long = chance.choice([1, 1, 1.6] if corner == 1 else [1.4, 2])
    size = width * long, width, width * chance.uniform(0.45, 1 if corner == 1 else 0.7)
    lettered, heap = chance.odds(0.3), []
    for i in range(chance.randint(1, 5)):
        stuff = _material(chance, chance.choice(["coloured", "coloured", "translucent", None]))
        place = i // 2 * size[0] * 1.15, (i % 2 + chance.uniform(0, 0.2)) * width * 1.2, 0
        heap.append(_shaped(stuff, size, corner, 1.35, place))
        if lettered:
            _mark(heap[-1], emblems.random_letter(chance, chance.choice(assets.fonts()), 0.35))
    return heap


def dominoes(chance: Chance) -> list[Record]:
    stuff = _material(chance, chance.choice(["white", "ivory", "black", "wooden"]))
    width, corner, edge = (
        chance.ratio(0.9, 1.6),
        chance.uniform(0.05, 0.3),
        chance.uniform(0.1, 0.5),
    )
    size, line = (
        (2 * width, width, width * chance.uniform(0.2, 0.4)),
        np.zeros((PRINT, PRINT), np.uint8),
    )
    line[14:34, 23:25] = 255
    tiles = []
    for i in range(chance.randint(1, 3)):
        place = chance.uniform(-0.5, 0.5) * width, i * width * chance.uniform(1.1, 1.2), 0
        tiles.append(_shaped(stuff, size, corner, edge, place))
        _mark(tiles[-1], line)
        halves = [(x, chance.randrange(6)) for x in (-0.5, 0.5)]
        pips = (stuff["pips"][f, : dice_styles.FACES[f]] / 2 + (x, 0, 0) for x, f in halves)
        _drill(tiles[-1], np.concatenate(list(pips)).tolist())
    return tiles


def tile(chance: Chance) -> list[Record]:
    """From a word game or mah-jong: flatter than any die, and longer."""
    width = chance.ratio(0.9, 1.6)
    size = width, width * chance.uniform(0.65, 0.9), width * chance.uniform(0.15, 0.4)
    piece = _shaped(_material(chance), size, chance.uniform(0.05, 0.3), 0.3)
    letter = emblems.random_letter(chance, chance.choice(assets.fonts()), 0.55)
    _mark(piece, letter if chance.odds(0.6) else emblems.random_emblem(chance))
    return [piece]


def brick(chance: Chance) -> list[Record]:
    """A toy brick, with studs where a die has pips."""
    stuff, pitch = _material(chance, chance.choice(["coloured", "white"])), chance.ratio(0.45, 0.7)
    long, wide = chance.choice([(2, 2), (3, 2), (3, 2), (4, 2), (4, 1)])
    tall = pitch * chance.choice([0.4, 1.2])
    places = (
        ((x - long / 2 + 0.5) * pitch, (y - wide / 2 + 0.5) * pitch, tall)
        for x, y in np.ndindex(long, wide)
    )
    studs = (_shaped(stuff, (pitch * 0.6, pitch * 0.6, pitch * 0.22), 1, 0.2, at) for at in places)
    return [_shaped(stuff, (long * pitch, wide * pitch, tall), 0.03, 0.05), *studs]


Maker = Callable[[Chance], list[Record]]
THINGS: dict[Maker, int] = {
    keyboard: 14, plug: 12, pawn: 10, counter: 10, coin: 6, bottle_cap: 10, button: 6, sweets: 10,
    dominoes: 8, tile: 6, brick: 5,
}  # fmt: skip


def scatter(chance: Chance, studio: Studio, table: Floats, groups: int) -> list[Record]:
    """Up to so many groups of things, clear of each other. Paints keyboards' cases on `table`."""
    things: list[Record] = []
    for maker in chance.choices(list(THINGS), list(THINGS.values()), k=groups):
        group, spin = maker(chance), chance.uniform(0, math.tau)
        x, y = studio.spot(*(chance.uniform(0.08, 0.92) * side for side in table.shape[1::-1]))
        cos, sin = math.cos(spin), math.sin(spin)
        turn = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
        for solid in group:
            solid["axes"], solid["centre"] = turn, solid["centre"] @ turn + (x, y, 0)
            solid["seed"] = chance.uniform(0, 99)
        if not any(touch(solid, other) for solid in group for other in things):
            things += group
            if maker is keyboard:
                _paint_case(group, studio, table, chance)
    return things


def _paint_case(keys: list[Record], studio: Studio, table: Floats, chance: Chance) -> None:
    corners = np.array([(x, y, 0) for x in (-1.5, 1.5) for y in (-1.5, 1.5)])
    feet = [key["centre"] * (1, 1, 0) + corners @ key["axes"] * key["half"] for key in keys]
    outline = cv2.convexHull(studio.project(np.concatenate(feet)).astype(np.int32))
    alike = np.sqrt(keys[0]["body"]) * chance.uniform(0.3, 1)
    colour = alike if chance.odds(0.6) else chance.colour(saturation=(0, 0.15), value=(0, 0.9))
    cv2.fillConvexPoly(table, outline, colour.tolist())


def touch(a: Record, b: Record) -> bool:
    return math.dist(a["centre"][:2], b["centre"][:2]) < float(a["half"] + b["half"]) * 1.05


def top_of(solid: Record, studio: Studio, chance: Chance) -> tuple[float, float, float]:
    """The place and width in the picture of a square on the solid's top: half a domino, say."""
    long, wide, tall = solid["extent"] * solid["half"]
    middle = solid["centre"] + (chance.choice([-1, 1]) * (long - wide), 0, tall) @ solid["axes"]
    x, y = studio.project(middle)
    return x, y, max(20.0, 2 * wide * float(studio.scale(middle)))
