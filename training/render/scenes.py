"""One training scene: a random throw on a random table, and the truth about each top face."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from training.render import clutter, dice_styles, oddities, solids, tables
from training.render.randomness import Chance, Floats
from training.render.studio import Studio, set_up
from training.render.tracer import Record

SIDE = 256
MOST_DICE = 10
MOST_THINGS = 16
TRUTH = np.dtype([
    ("value", "i4"),  # 0 where there is no die
    ("place", "f4", 2), ("size", "f4"),
    ("lean", "f4", 2),  # the top face's normal, as the camera sees it
    ("hidden", "f4"),  # the share of the top face that cannot be seen
    ("cocked", "?"), ("printed", "?"),  # an emblem, which counts as a 1, or a numeral
    ("numeral", "?"),
    ("pips", "f4", (6, 2)),  # NaN where there is none to see
    ("sides", "f4", (2, 2)),  # the middles of the two side faces that look towards the camera
])  # fmt: skip
SCENE = np.dtype([
    ("picture", "u1", (SIDE, SIDE, 3)), ("dice", TRUTH, MOST_DICE), ("tilt", "f4"),
    ("things", "f4", (MOST_THINGS, 3)),  # the place and width of what is no die
])  # fmt: skip
FACE_GRID = np.array([(u, v) for u in np.linspace(-0.6, 0.6, 5) for v in np.linspace(-0.6, 0.6, 5)])


def random_scene(chance: Chance, with_dice: bool = True) -> Record:
    scene = np.zeros((), SCENE)
    width = chance.uniform(34, 50)
    tilt = chance.choices([(0, 18), (18, 45), (45, 64)], [36, 42, 22])[0]
    scene["tilt"] = chance.uniform(*tilt)
    far = chance.ratio(9 if tilt[1] > 45 else 5, 60)
    studio = set_up(chance, (SIDE, SIDE), width, float(scene["tilt"]), far)
    if chance.odds(0.1):
        studio.dazzle(*chance.arrays.normal(0, far * 0.08, 2))
    table = tables.random_table(chance, SIDE)
    kinds = chance.choice([0, 0, 0, 0, 1, 1, 2] if with_dice else [0, 1, 2, 4, 6])
    things = solids.scatter(chance, studio, table, kinds)
    dice = _throw(chance, studio, things) if with_dice else []
    if dice and chance.odds(0.16):  # wood on wood, white on paper, grey on grey
        like = np.sqrt(dice[0]["body"]) * chance.uniform(0.75, 1.05)
        table = np.minimum(table * like / np.add(cv2.mean(table)[:3], 0.02), 1).astype(np.float32)
    scene["things"] = chance.arrays.uniform((0, 0, 22), (SIDE, SIDE, 75), (MOST_THINGS, 3))
    for x, y, _ in scene["things"][: chance.choice([0, 0, 1, 2, 4] if with_dice else [0, 2, 6])]:
        clutter.drop(table, chance, x, y, width)
    for row, thing in zip(scene["things"][:3:-1], chance.sample(things, len(things)), strict=False):
        row[:] = solids.top_of(thing, studio, chance)
    picture, owner = studio.shoot(table, dice + things)
    if dice and chance.odds(0.25):
        x, y = studio.project(chance.choice(dice)["centre"]) + chance.arrays.normal(0, width, 2)
        maker = chance.choice([clutter.fingers, clutter.fingers, clutter.cable, clutter.stamp])
        owner[clutter.drop(picture, chance, x, y, width, maker) > 0.5] = -1
    for i, die in enumerate(dice):
        scene["dice"][i] = truth_of(die, studio, owner == i)
    scene["picture"] = _develop(picture, chance)
    return scene


def _throw(chance: Chance, studio: Studio, things: list[Record]) -> list[Record]:
    die, mixed = oddities.random_oddity(chance), chance.odds(0.65)
    huddle, lined_up = chance.choice([0, 0.3, 0.8]), chance.odds(0.12)
    dice: list[Record] = []
    spin = 0.0
    for _ in range(chance.randint(5, MOST_DICE + 5)):
        if mixed:
            die = oddities.random_oddity(chance)
            die["half"] *= chance.ratio(0.8, 1.2)
        die["seed"] = chance.uniform(0, 99)
        spin = spin + chance.gauss(0, 0.04) if lined_up and dice else chance.uniform(0, math.tau)
        tip = 0.0
        x, y = studio.spot(chance.uniform(18, SIDE - 18), chance.uniform(28, SIDE - 10))
        if dice and (lined_up or chance.odds(huddle)):
            beside = chance.choice(dice)
            bearing = spin + chance.randrange(4) * math.pi / 2
            if not lined_up:
                bearing += chance.gauss(0, 0.4)
            gap = (die["half"] + beside["half"]) * chance.uniform(1, 1.08 if lined_up else 1.4)
            x, y = beside["centre"][:2] + gap * np.array([math.cos(bearing), math.sin(bearing)])
            if not lined_up and chance.odds(0.1):  # leaning on its neighbour
                spin, tip = bearing - math.pi / 2, chance.uniform(0.4, 0.75)
        value = 1 if die["printed"].sum() == 1 and chance.odds(0.3) else chance.randint(1, 6)
        laid = dice_styles.lay(die, value, x, y, spin, tip)
        if dice and mixed and chance.odds(0.03):  # a sugar lump, or a piece from another game
            laid["values"], laid["printed"] = 0, False
        free = not any(solids.touch(laid, thing) for thing in things)
        if free and len(dice) < MOST_DICE and not any(_collide(laid, other) for other in dice):
            dice.append(laid)
    return dice


def _collide(a: Record, b: Record) -> bool:
    offset = (b["centre"] - a["centre"]) * (1, 1, 0)
    gap = float(np.linalg.norm(offset)) + 1e-6
    reach = sum(d["half"] / np.abs(d["axes"] @ offset / gap).max(initial=0.1) for d in (a, b))
    return bool(gap < min(reach * 0.99, (a["half"] + b["half"]) * 1.3))


def truth_of(die: Record, studio: Studio, shows: NDArray[np.bool_]) -> Record:
    normals = np.repeat(die["axes"], 2, axis=0) * np.tile([[1], [-1]], (3, 1))
    face = int(normals[:, 2].argmax())
    middles = die["centre"] + normals * die["half"]
    plane = die["axes"][[(face // 2 + 1) % 3, (face // 2 + 2) % 3]] * die["half"]

    def showing(points: NDArray[np.float64]) -> NDArray[np.bool_]:
        x, y = np.rint(points).astype(int).T
        inside = (x >= 0) & (x < shows.shape[1]) & (y >= 0) & (y < shows.shape[0])
        return np.asarray(inside & shows[y * inside, x * inside])

    truth = np.zeros((), TRUTH)
    truth["printed"] = printed = die["printed"][face]
    truth["numeral"] = numeral = printed and die["numerals"]
    value = die["values"][face]
    truth["value"] = dice_styles.FACES[face] if numeral else 1 if printed else value
    truth["place"] = studio.project(middles[face])
    truth["size"] = studio.scale(middles[face]) * die["half"] * 2
    to_eye = studio.view["eye"] - middles[face]
    to_eye /= np.linalg.norm(to_eye)
    across = normals[face] - to_eye * (normals[face] @ to_eye)
    truth["lean"] = across @ studio.view["right"], across @ studio.view["down"]
    truth["hidden"] = 1 - showing(studio.project(middles[face] + FACE_GRID @ plane)).mean()
    truth["cocked"] = normals[face, 2] < 0.95
    pips = studio.project(middles[face] + die["pips"][face, :value, :2] @ plane)
    truth["pips"] = np.nan
    truth["pips"][:value] = np.where(showing(pips)[:, None], pips, np.nan)
    sides = [side for side in np.argsort(-normals @ to_eye) if side // 2 != face // 2]
    truth["sides"] = studio.project(middles[sides[:2]])
    return truth


def _develop(picture: Floats, chance: Chance) -> cv2.typing.MatLike:
    """Uneven light, the shadow of whoever leans over the table, and a lamp's glare."""
    shape = SIDE // 4, SIDE // 4
    light = np.exp(chance.noise(shape, 60) * chance.uniform(0, 0.2))
    if chance.odds(0.3):
        edge = (chance.noise(shape, chance.ratio(14, 70)) - 0.3) * chance.ratio(2, 25)
        light *= 1 - np.clip(edge, 0, 1) * chance.uniform(0.2, 0.6)
    picture = picture * cv2.merge([cv2.resize(light, (SIDE, SIDE))] * 3)
    if chance.odds(0.12):
        glare = np.clip(chance.noise(shape, 45), 0, 2) ** 2 * chance.uniform(0.03, 0.15)
        picture += cv2.merge([cv2.resize(glare, (SIDE, SIDE))] * 3)
    return np.asarray(cv2.convertScaleAbs(cv2.GaussianBlur(picture, (3, 3), 0.55), alpha=235))
