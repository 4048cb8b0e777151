"""Throws of rendered dice that are unlike any in training, read and corrected as a family would."""

import math
from collections import Counter
from collections.abc import Iterator

import click
import cv2
import numpy as np

from training.films.dice import random_set
from training.render import assets, dice_styles, emblems, tables
from training.render.camera_faults import add_grain
from training.render.randomness import Chance
from training.render.studio import set_up
from training.render.tracer import Record
from vision import Reader, open_photo
from vision.reading.layout import Picture
from vision.reading.overlay import jpeg

SIZE = 640, 480
# Training has no Greek or Cyrillic, and none of these signs on a die.
KINDS = {"letters": "ΩЖΨЯΔБ", "signs": "☢♨♉⌘☣⚥", "emblem": "♉"}
MOST_CORRECTIONS = 2  # of each face

Thrown = list[tuple[int, tuple[float, float]]]  # each die's face, and where its top is


def throws(kind: str, seed: int) -> Iterator[tuple[Picture, Thrown]]:
    """One set of dice, on one table under one camera."""
    chance = Chance(f"odd dice {kind} {seed}")
    (die,) = random_set(chance, chance.choice(["white", "ivory", "black", "coloured"]), 1)
    font = assets.SIGN_FONTS[1]
    for value, sign in enumerate(KINDS[kind], 1):
        dice_styles.print_on(die, value, emblems.fitted(emblems.lettering(sign, font), 0.62))
    surface = chance.choice([tables.wood, tables.carpet, tables.plain, tables.weave])
    table = np.ascontiguousarray(surface(chance, SIZE[0])[: SIZE[1]])
    studio = set_up(chance, SIZE, chance.uniform(36, 56), chance.uniform(0, 25), 25)
    while True:
        laid, faces = (
            list[Record](),
            chance.choices(range(1, 7), k=chance.choice([2, 3, 4, 5, 6, 6])),
        )
        while len(laid) < len(faces):
            x, y = studio.spot(*(side * chance.uniform(0.15, 0.85) for side in SIZE))
            if all(math.dist((x, y), each["centre"][:2]) > 1.45 for each in laid):
                laid.append(dice_styles.lay(die, faces[len(laid)], x, y, chance.uniform(0, 7), 0))
        light = cv2.GaussianBlur(studio.shoot(table.copy(), laid)[0], (3, 3), 0.6)
        picture = add_grain(cv2.convertScaleAbs(light, alpha=245), chance, 2.5)
        tops = (studio.project(each["centre"] * (1, 1, 2)).tolist() for each in laid)
        yield (
            open_photo(jpeg(np.asarray(picture, np.uint8), 80)).picture,
            list(zip(faces, map(tuple, tops), strict=True)),
        )


def play(kind: str, seed: int, count: int) -> Counter[str]:
    """Counts the throws that come after the last correction that is allowed."""
    reader, corrections, tally = Reader(), Counter[int](), Counter[str]()
    for picture, thrown in throws(kind, seed):
        (reading, lessons), corrected = reader.study(picture), False
        reader.learn(lesson for die, lesson in lessons.items() if not die.doubt)
        for value, top in thrown:
            die = next((e for e in lessons if math.dist(top, (e.x, e.y)) < e.size / 2), None)
            if die and (die.doubt or die.value != value) and corrections[value] < MOST_CORRECTIONS:
                reader.know(reader.faces.family.told(lessons[die], value))
                corrections[value], corrected = corrections[value] + 1, True
        right = sorted(die.value for die in reading.dice) == sorted(value for value, _ in thrown)
        if not corrected:
            tally.update(throws=1, right=right, unsure=not reading.sure)
        tally["wrong but sure"] += reading.sure and not right
        if tally["throws"] == count:
            break
    return tally + Counter(corrections=corrections.total())


@click.command()
@click.option("--first", default=0, help="The seed of the first set of dice.")
@click.option("--sets", default=5, show_default=True, help="Of each kind.")
@click.option("--throws", "count", default=40, show_default=True, help="With each set.")
def main(first: int, sets: int, count: int) -> None:
    """It needs the `train` extra."""
    cv2.setNumThreads(1)
    for kind in KINDS:
        tally = sum(
            (play(kind, seed, count) for seed in range(first, first + sets)), Counter[str]()
        )
        click.echo(f"{kind}: " + ", ".join(f"{number} {what}" for what, number in tally.items()))


if __name__ == "__main__":
    main()
