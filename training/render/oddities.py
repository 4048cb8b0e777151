"""Dice that fewer people own: of metal or glitter, with faint pips, with emblems or numerals."""

from collections.abc import Callable

from training.render import assets, emblems
from training.render.dice_styles import FACES, print_on, random_die
from training.render.randomness import Chance
from training.render.tracer import Record


def random_oddity(chance: Chance) -> Record:
    """An ordinary die more often than not."""
    die = chance.choices(list(MATERIALS), list(MATERIALS.values()))[0](chance)
    if chance.odds(0.12):
        _stain(die, chance)
    marking = chance.choices(list(MARKINGS), list(MARKINGS.values()))[0]
    if marking:
        die["engraved"] = chance.choice([0, chance.uniform(0.3, 1.2)])
        marking(die, chance)
    return die


def pearl(chance: Chance) -> Record:
    die = random_die(chance, "marbled")
    die["body"] = chance.colour(saturation=(0, chance.choice([0.15, 1])), value=(0.3, 1)) ** 2
    gold = chance.colour((0.07, 0.15), (0.35, 0.85), (0.5, 0.9))
    die["paint"], die["pip_gloss"] = gold**2, chance.uniform(0.8, 1.6)
    return die


def casino(chance: Chance) -> Record:
    """With sharp corners and flush pips."""
    die = random_die(chance, chance.choice(["translucent", "translucent", "white", "coloured"]))
    die["edge"], die["ball"], die["depth"], die["rim"] = 0.03, 1.8, 0, 0
    return die


def metal(chance: Chance) -> Record:
    die = random_die(chance, "white")
    steel = chance.colour(saturation=(0, 0.1), value=(0.5, 0.95))
    brass = chance.colour((0.03, 0.14), (0.35, 0.7), (0.6, 0.95))
    die["body"], die["metal"] = chance.choice([steel, brass]) ** 2, chance.uniform(0.5, 1)
    die["gloss"], die["depth"] = chance.uniform(0.5, 1.3), chance.uniform(0.6, 1.4)
    if chance.odds(0.3):  # drilled, and left bare
        die["paint"] = die["body"] * chance.uniform(0.15, 0.5)
    return die


def glitter(chance: Chance) -> Record:
    """Or speckled, where the flakes are dark."""
    die = random_die(chance, chance.choice(["translucent", "coloured", "coloured", "black"]))
    sparkle = (die["body"] + chance.uniform(0.1, 0.7)) * chance.uniform(1, 1.8)
    die["vein"] = sparkle if chance.odds(0.65) else chance.colour() ** 2
    die["glitter"], die["marbling"] = chance.uniform(0.15, 0.48), 0
    return die


def faint(chance: Chance) -> Record:
    """Pale, with pips that were never painted, or that are worn or faded."""
    die = random_die(chance, chance.choice(["white", "ivory", "wooden", "coloured"]))
    if chance.odds(0.5):
        die["paint"], die["wear"] = die["body"] * chance.uniform(0.45, 0.95), 0
        die["depth"] = chance.uniform(0.9, 1.8)
    else:
        die["paint"] += (die["body"] - die["paint"]) * chance.uniform(0.2, 0.6)
        die["wear"], die["depth"] = chance.uniform(0, 0.85), chance.uniform(0.5, 1.4)
    return die


def dull(chance: Chance) -> Record:
    """Dark, with pips of a colour that is not much lighter."""
    die = random_die(chance, chance.choice(["coloured", "coloured", "coloured", "translucent"]))
    body = chance.colour(saturation=(0, 1), value=(0.07, 0.55))
    hue = chance.choice([(0, 1), (-0.03, 0.03), (0.09, 0.17)])  # red and yellow are the commonest
    least = float(body.max()) + 0.1
    die["body"], die["paint"] = body**2, chance.colour(hue, (0.4, 1), (least + 0.1, 0.8)) ** 2
    return die


def grey(chance: Chance) -> Record:
    die = random_die(chance, chance.choice(["white", "black"]))
    die["body"] = chance.colour(saturation=(0, 0.15), value=(0.35, 0.7)) ** 2
    return die


def glass(chance: Chance) -> Record:
    """Clear, smoky or frosted, with little colour."""
    die = random_die(chance, "translucent")
    die["body"] = chance.colour(saturation=(0, 0.45), value=(0.45, 1)) ** 2
    die["clear"] = chance.uniform(0.3, 0.9)
    if chance.odds(0.45):
        die["paint"] = chance.colour(value=(0.03, 0.5)) ** 2
    return die


def _stain(die: Record, chance: Chance) -> None:
    die["dirt"] = die["body"] * chance.colour((0.05, 0.15), (0, 0.6), (0.15, 0.75))
    for stain in die["stains"]:
        place = chance.uniform(-0.75, 0.75), chance.uniform(-0.75, 0.75)
        stain[:] = *place, chance.ratio(0.08, 0.3), chance.uniform(0.3, 0.9)


def with_emblem(die: Record, chance: Chance) -> None:
    for value in FACES if chance.odds(0.08) else (1,):
        print_on(die, value, emblems.random_emblem(chance))
    if chance.odds(0.4) and die["body"].mean() > 0.4:
        die["paint"][FACES.index(1)] = chance.colour(saturation=(0.7, 1), value=(0.3, 0.85)) ** 2


def with_letters(die: Record, chance: Chance) -> None:
    """A letter block. To the nets its faces are emblems: only its fellows tell it from a die."""
    font, share = chance.choice(assets.fonts()), chance.uniform(0.45, 0.78)
    for value in FACES:
        print_on(die, value, emblems.random_letter(chance, font, share))


def with_numerals(die: Record, chance: Chance, font: str | None = None) -> None:
    die["numerals"], die["wear"] = True, die["wear"] / 2
    for value, ink in enumerate(emblems.numerals(chance, font or chance.choice(assets.fonts())), 1):
        print_on(die, value, ink)


MATERIALS: dict[Callable[[Chance], Record], int] = {
    random_die: 68, pearl: 6, casino: 3, metal: 4, glitter: 5, faint: 7, grey: 4, glass: 3,
}  # fmt: skip
MARKINGS: dict[Callable[[Record, Chance], None] | None, int] = {
    None: 78, with_emblem: 8, with_letters: 2, with_numerals: 12,
}  # fmt: skip
