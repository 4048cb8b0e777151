"""Whole pictures of throws, with the faces that they show."""

import cmath
import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from training.exam import sensor, surfaces
from training.films.dice import random_set
from training.render import assets, clutter, dice_styles, emblems, oddities, solids
from training.render.randomness import Chance
from training.render.studio import Studio, set_up
from training.render.tracer import Record
from vision.reading.layout import Picture

SIZE = 640, 480
KINDS = (
    "plain",
    "touching",
    "unusual",
    "dull pips",
    "low",
    "numerals",
    "emblem",
    "close",
    "no dice",
    "letter blocks",
)
PLAIN = "white", "white", "ivory", "black", "coloured", "wooden", "translucent", "marbled"


class Throw(NamedTuple):
    picture: Picture
    faces: str  # sorted


def random_throw(kind: str, seed: int) -> Throw:
    chance = Chance(f"exam {kind} {seed}")
    width = chance.uniform(300, 420) if kind == "close" else chance.ratio(28, 64)
    tilt = chance.uniform(*{"low": (45, 58), "close": (0, 15)}.get(kind, (0, 45)))
    studio = set_up(chance, SIZE, width, tilt, chance.ratio(12, 40))
    table = np.ascontiguousarray(chance.choice(surfaces.SURFACES)(chance, SIZE[0])[: SIZE[1]])
    clutter_count = 8 if kind == "no dice" else 0 if kind == "close" else chance.choice([0, 0, 2])
    for _ in range(clutter_count):
        x, y = (chance.uniform(0, side) for side in SIZE)
        clutter.drop(table, chance, x, y, width, _held_out_stamp)
    things = solids.scatter(chance, studio, table, clutter_count // 2)
    die = _die(kind, chance)
    if kind == "close":
        faces = [chance.randint(1, 6)]
        dice = [dice_styles.lay(die, faces[0], 0, 0, chance.gauss(0, 0.15))]
    else:
        faces = chance.choices(
            range(1, 7), k=0 if kind == "no dice" else chance.choice([2, 3, 4, 5, 6, 6])
        )
        place = _in_rows if kind == "touching" else _scattered
        dice = place(die, faces, studio, chance)
        things = [each for each in things if _is_clear_of(each, dice)]
    picture = sensor.photograph(studio.shoot(table, dice + things)[0], chance)
    if kind == "close":  # the top face all but fills it
        picture = np.ascontiguousarray(picture[:, 80:-80])
    return Throw(picture, "" if kind == "letter blocks" else "".join(sorted(map(str, faces))))


def _held_out_stamp(chance: Chance) -> tuple[Image.Image, float]:
    return Image.fromarray(chance.choice(assets.stamps(held_out=True))), chance.ratio(0.8, 4)


def _die(kind: str, chance: Chance) -> Record:
    material = chance.choice(PLAIN if kind in ("plain", "low") else PLAIN[:6])
    die, font = random_set(chance, material, 1)[0], chance.choice(assets.fonts(held_out=True))
    if kind == "unusual":
        chance.choice([_two_tone, _frosted, _gunmetal, _confetti])(die, chance)
    elif kind == "dull pips":
        die["body"] = chance.colour(saturation=(0.3, 1), value=(0.15, 0.5)) ** 2
        die["paint"] = chance.colour(saturation=(0.5, 1), value=(0.5, 0.75)) ** 2
    elif kind == "numerals":
        oddities.with_numerals(die, chance, font)
    elif kind == "emblem":
        word = chance.choice(["FARKLE", "GREED", "WIN", "Ω", "§", "%", "¥"])
        dice_styles.print_on(die, 1, emblems.fitted(emblems.lettering(word, font, 1), 0.7))
    elif kind == "letter blocks":
        for value in range(1, 7):
            dice_styles.print_on(die, value, emblems.random_letter(chance, font, 0.65))
    return die


def _two_tone(die: Record, chance: Chance) -> None:
    """Cast from two colours that did not mix."""
    die["vein"] = die["body"].mean() * chance.colour(value=(0.8, 1)) ** 2 * 1.3
    die["marbling"], die["grain"] = 30, (0.7, 0.7, 0.7)


def _frosted(die: Record, chance: Chance) -> None:
    die["clear"], die["gloss"], die["waxy"] = chance.uniform(0.2, 0.45), 0.05, 1.2


def _gunmetal(die: Record, chance: Chance) -> None:
    die["body"], die["metal"] = chance.colour((0.55, 0.7), (0, 0.4), (0.2, 0.4)) ** 2, 0.8
    die["paint"] = chance.colour(saturation=(0, 0.5), value=(0.85, 1)) ** 2


def _confetti(die: Record, chance: Chance) -> None:
    die["vein"], die["glitter"] = (die["body"] + chance.colour() ** 2) / 2, 0.55


def _in_rows(die: Record, faces: list[int], studio: Studio, chance: Chance) -> list[Record]:
    """Pushed together, as kept dice are."""
    middle, across = complex(*studio.spot(SIZE[0] / 2, SIZE[1] / 2)), chance.choice([2, 3, 6])
    turn, dice = chance.uniform(0, math.tau), []
    for place, face in enumerate(faces):
        row, column = divmod(place, across)
        at = middle + cmath.rect(1.03, turn) * complex(column - across / 2 + 0.3 * row, row)
        spin = turn + chance.randrange(4) * math.pi / 2 + chance.gauss(0, 0.02)
        dice.append(dice_styles.lay(die, face, at.real, at.imag, spin))
    return dice


def _scattered(die: Record, faces: list[int], studio: Studio, chance: Chance) -> list[Record]:
    """Where no die hides another's top face."""
    dice: list[Record] = []
    reach = chance.uniform(0.2, 0.38)
    while len(dice) < len(faces):
        x, y = studio.spot(*(side * (0.5 + chance.uniform(-reach, reach)) for side in SIZE))
        if all(math.dist((x, y), other["centre"][:2]) > 1.25 for other in dice):
            dice.append(dice_styles.lay(die, faces[len(dice)], x, y, chance.uniform(0, math.tau)))
    return dice


def _is_clear_of(thing: Record, dice: list[Record]) -> bool:
    gaps = (math.dist(thing["centre"][:2], each["centre"][:2]) for each in dice)
    return all(gap > 1 + 2 * thing["half"] for gap in gaps)
