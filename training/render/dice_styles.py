"""The dice that people own: shapes, materials and pips."""

import math

import numpy as np

from training.render.emblems import Ink
from training.render.randomness import Chance, Floats
from training.render.tracer import DIE, Record

FACES = (2, 5, 3, 4, 1, 6)  # opposite faces add up to seven
KINDS = {
    "white": 28, "ivory": 9, "black": 9, "coloured": 19, "wooden": 9, "marbled": 9,
    "translucent": 22,
}  # fmt: skip


def random_die(chance: Chance, kind: str | None = None) -> Record:
    """One die of width 1, not yet placed."""
    die = np.zeros((), DIE)
    kind = kind or chance.choices(list(KINDS), list(KINDS.values()))[0]
    asian = chance.odds({"white": 0.3, "ivory": 0.3, "translucent": 0.5}.get(kind, 0.12))
    die["half"], die["extent"] = 0.5, 1
    die["edge"] = chance.ratio(0.04, 0.42)
    die["ball"] = chance.uniform(1.31, 1.52) if chance.odds(0.6) else chance.uniform(1.5, 1.8)
    die["gloss"] = chance.uniform(0, 0.3) if chance.odds(0.3) else chance.uniform(0.3, 1.3)
    die["polish"] = chance.ratio(8, 300)
    die["waxy"] = chance.uniform(0, 0.6)
    die["values"] = FACES
    body = _make_body(die, kind, chance)
    _drill_pips(die, asian, chance)
    _paint_pips(die, body, kind, asian, chance)
    return die


def clean_die(chance: Chance, kind: str | None = None) -> Record:
    """One whose pips are neither worn away nor lost in glare."""
    die = random_die(chance, kind)
    die["wear"], die["gloss"] = 0, min(die["gloss"], 0.3)
    return die


def print_on(die: Record, value: int, ink: Ink) -> None:
    """Puts this in place of a face's pips."""
    face = FACES.index(value)
    die["printed"][face], die["prints"][face], die["values"][face] = True, ink, 0


def _make_body(die: Record, kind: str, chance: Chance) -> Floats:
    body = {
        "white": chance.colour(saturation=(0, 0.08), value=(0.8, 0.98)),
        "ivory": chance.colour((0.08, 0.17), (0.1, 0.4), (0.75, 0.97)),
        "black": chance.colour(saturation=(0, 0.3), value=(0.06, 0.25)),
        "wooden": chance.colour((0.05, 0.12), (0.25, 0.65), (0.45, 0.9)),
        "translucent": chance.colour(saturation=(0.5, 0.97), value=(0.6, 1)),
    }.get(kind, chance.colour(saturation=(0.25, 1), value=(0.35, 1)))
    if kind in ("coloured", "translucent") and chance.odds(0.3):
        body = chance.colour((-0.04, 0.03), (0.7, 1), (0.45, 1))  # red is the commonest
    elif kind == "coloured" and chance.odds(0.2):
        body = chance.colour((0.11, 0.16), (0.5, 1), (0.8, 1))  # then yellow
    die["body"] = body**2
    if kind == "wooden":
        die["vein"] = (body * chance.uniform(0.7, 0.95)) ** 2
        die["marbling"], die["gloss"] = chance.uniform(0.2, 0.9), die["gloss"] * 0.4
        die["grain"] = chance.sample([chance.uniform(5, 22), 1, 1.5], 3)
    elif kind == "marbled":
        other = chance.colour() if chance.odds(0.5) else body * 0.6 + chance.uniform(0, 0.4)
        die["vein"], die["marbling"] = other**2, chance.ratio(0.4, 3)
        die["grain"] = np.array([chance.uniform(0.6, 1.5) for _ in range(3)]) * chance.ratio(1, 10)
    elif kind == "translucent":
        die["clear"], die["gloss"] = chance.uniform(0.5, 0.97), chance.uniform(0.5, 1.4)
    elif chance.odds(0.2):  # grubby
        die["vein"], die["marbling"] = (body * chance.uniform(0.8, 0.95)) ** 2, 0.6
        die["grain"] = chance.ratio(1.5, 8)
    return body


def _drill_pips(die: Record, asian: bool, chance: Chance) -> None:
    flat = min(math.sqrt(die["ball"] ** 2 - 1) * 1.05, (1 - 0.5 * die["edge"]) * 1.25)
    radius = chance.uniform(0.15, 0.245) if chance.odds(0.88) else chance.uniform(0.11, 0.16)
    widest = min(0.62, (flat - radius * 0.8) / math.sqrt(2))
    step = chance.uniform(min(0.4, widest), widest)
    radius = min(radius, step * 0.53)
    column = step * chance.uniform(0.72 if asian else 0.85, 1)
    row = max(step * chance.uniform(1, 1.1), radius * 1.95)
    corners = [(-step, -step), (step, step), (-step, step), (step, -step)]
    places = {
        1: [(0.0, 0.0)], 2: corners[:2], 3: [*corners[:2], (0.0, 0.0)], 4: corners,
        5: [*corners, (0.0, 0.0)], 6: [(u, v) for u in (-column, column) for v in (-row, 0, row)],
    }  # fmt: skip
    radii = dict.fromkeys(places, radius)
    if asian:
        radii[1] = chance.uniform(0.28, 0.5)
        radii[2] = radius * chance.uniform(1, 1.3)
        radii[4] = radius * chance.uniform(1, 1.2)
        tight = max(step * chance.uniform(0.7, 1), radii[4] * 1.15)
        places[4] = [(u * tight / step, v * tight / step) for u, v in corners]
        if chance.odds(0.65):
            apart = max(tight * chance.uniform(0.8, 1.1), radii[2] * 1.15)
            places[2] = [(-apart, 0), (apart, 0)]
    else:
        if chance.odds(0.2):
            radii[1] *= chance.uniform(1, 1.7)
        if chance.odds(0.25):
            closer = chance.uniform(0.7, 1)
            places[2] = [(u * closer, v * closer) for u, v in places[2]]
    slip = chance.choice([0, 0, 0.01, 0.025])
    for face, value in enumerate(FACES):
        turned = chance.odds(0.5)
        for i, (u, v) in enumerate(places[value]):
            a, b = (-v, u) if turned else (u, v)
            die["pips"][face, i] = chance.gauss(a, slip), chance.gauss(b, slip), radii[value]


def _paint_pips(die: Record, body: Floats, kind: str, asian: bool, chance: Chance) -> None:
    brightness = float(body @ (0.11, 0.59, 0.3))
    white = chance.colour(saturation=(0, 0.15), value=(0.8, 1))
    black = chance.colour(saturation=(0, 0.4), value=(0.03, 0.28))
    pale = brightness > chance.uniform(0.45, 0.75)
    paint = black if pale or (brightness > 0.3 and chance.odds(0.15)) else white
    if kind == "translucent" and chance.odds(0.85):
        paint = white
    elif chance.odds(0.22):
        gold = chance.colour((0.09, 0.15), (0.4, 0.85), (0.6, 0.95))
        hue = chance.choice([(0, 1), (-0.03, 0.04)])
        paint = chance.colour(hue, (0.6, 1), (0.3, 0.8)) if pale else gold
    die["paint"] = paint**2
    if pale and chance.odds(0.04):
        die["paint"] = [chance.colour(saturation=(0.7, 1), value=(0.3, 0.8)) ** 2 for _ in FACES]
    if asian and pale:
        if chance.odds(0.5):
            die["paint"] = chance.colour((0.58, 0.68), (0.6, 1), (0.25, 0.7)) ** 2
        red = chance.colour((-0.02, 0.03), (0.7, 1), (0.55, 0.95)) ** 2
        for value in chance.choice([(1, 4), (1, 4), (1,)]):
            die["paint"][FACES.index(value)] = red
    die["depth"] = 0 if chance.odds(0.1) else chance.uniform(0.25, 1.3)
    die["pip_gloss"] = chance.uniform(0, 1.3)
    die["rim"] = chance.uniform(0, 0.3) if chance.odds(0.35) else 0.03
    die["wear"] = chance.uniform(0.2, 0.75) if chance.odds(0.12) else 0
    if kind != "translucent" and brightness > 0.35 and chance.odds(0.05):  # never painted
        die["paint"], die["wear"] = die["body"] * chance.uniform(0.4, 0.8), 0
        die["depth"] = chance.uniform(0.9, 1.6)


def lay(die: Record, value: int, x: float, y: float, spin: float, tip: float = 0) -> Record:
    """A copy of the die on the table with `value` up, tipped by `tip` radians over one edge."""
    laid = die.copy()
    face = FACES.index(value)
    up = np.roll(np.eye(3), 2 - face // 2, axis=0).T  # rows: the die's axes, seen from the table
    if face % 2:
        up = up * (1, -1, -1)
    c, s, tc, ts = math.cos(spin), math.sin(spin), math.cos(tip), math.sin(tip)
    tipped = np.array([[1, 0, 0], [0, tc, ts], [0, -ts, tc]])
    laid["axes"] = up @ tipped @ np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])
    laid["centre"] = x, y, die["half"] * min(abs(tc) + abs(ts), die["ball"])
    return laid
