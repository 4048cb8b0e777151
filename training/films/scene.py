"""Everything that a seed decides before play begins, as plain values."""

from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from training.films.habits import HABITS, random_habits
from training.render.randomness import Chance

Colour = tuple[float, ...]  # BGR from 0 to 1
Option = TypeVar("Option")

# Each with its weight.
THROWING = {"edge": 40, "outside": 12, "pour": 15, "slam": 13, "drop": 20}
KEEPING = {"slide": 33, "row": 30, "away": 17, "leave": 20}
GATHERING = {"scoop": 55, "pick": 25, "sweep": 20}
PASSING = {"leave": 55, "shove": 20, "hand over": 15, "let fall": 10}
SEATING = {"apart": 60, "two share a side": 25, "all on one side": 15}
SURFACES = {"wood": 35, "plain": 25, "carpet": 12, "stone": 8, "weave": 9, "mesh": 7, "blotches": 4}
RETHROWING = {"alone": 55, "all": 45}
RATES = {4: 6, 5: 3, 6: 3, 8: 5, 10: 14, 12: 6, 15: 30, 20: 8, 24: 5, 25: 5, 30: 15}
# Overrides for a film in which nothing goes wrong, and nobody has an odd habit.
CALM = dict.fromkeys(
    ("mishaps", "spare_die", "bumps", "focus_hunts", "light_changes", "shadows"), 0
)

SIZES = (640, 360), (640, 480), (960, 540)
LEAST_DEPTH = 10.8  # die widths from the picture's top to its bottom: room to throw six
LONGEST_BARE = 14.0  # die widths of forearm
SIDES = 0, 90, 180, 270  # degrees from the picture's right, towards its top
LONG_SIDES = 90, 270
SIX_SEATS = 0, 62, 118, 180, 242, 298
SEVEN_SEATS = 0, 48, 90, 132, 180, 240, 300


@dataclass(frozen=True)
class Player:
    name: str
    bearing: float  # of the seat from the table's middle, in degrees like SIDES
    skin: Colour
    hair: Colour
    sleeve: Colour
    bare: float  # length of forearm that the sleeve leaves bare
    hand_size: float
    left_handed: bool
    pace: float  # above 1 is slow
    throwing: str
    keeping: str
    gathering: str
    passing: str
    keeps_first: bool  # sets dice aside before gathering the rest
    shakes_in_view: bool
    row_bearing: float  # where kept dice go, in degrees from the seat
    fickle: float  # share of acts done in another way than usual
    habits: dict[str, float]  # the rate of each of HABITS


@dataclass(frozen=True)
class Scene:
    rate: int  # frames a second
    size: tuple[int, int]
    die_pixels: float
    tilt: float  # degrees from straight down
    distance: float
    distortion: float  # share by which the lens swells the middle of the picture
    noise: float  # in grey levels
    shutter: float  # seconds of motion blur
    auto_exposure: float  # 0 is fixed, and 1 holds the mean brightness
    flicker: float  # share of the brightness
    shake: float  # pixels, as dice land
    bumps: float  # a minute
    focus_hunts: float  # a minute
    light_changes: float  # a minute
    surface: str
    tray: bool
    dice: str  # a kind of die, or "mixed"
    spare_die: bool  # one or two lie in a corner
    damping: float  # ratio, of a die's bounce
    roll_time: float  # above 1, dice roll for longer, as larger ones do
    mishaps: float  # times the seeded rates of all habits
    rethrow: str  # the dice that are thrown again when one is cocked, stacked or lost
    seating: str
    bands: float = 0  # how much darker a lamp's rolling bands are, as a share of the brightness
    shadows: float = 0  # a minute, of people outside the picture
    turns: int = 0  # quarter turns of the finished picture, which the log leaves out
    relatives: bool = False  # they all have one skin, and short sleeves
    players: tuple[Player, ...] = ()
    lost_dice: tuple[int, ...] = ()  # the throws, from 0, of which one die falls on the floor


def weighted(chance: Chance, weights: dict[Option, int]) -> Option:
    return chance.choices(list(weights), list(weights.values()))[0]


def random_scene(chance: Chance, names: list[str], overrides: dict[str, Any]) -> Scene:
    """An override names a field of `Scene`, or for everyone a field of `Player` or a habit."""
    personal = {each.name for each in fields(Player)} & overrides.keys()
    forced = {habit: overrides[habit] for habit in HABITS if habit in overrides}
    die_pixels = chance.uniform(24, 33) if chance.odds(0.7) else chance.uniform(33, 50)
    die_pixels = overrides.get("die_pixels", die_pixels)
    size = next((each for each in SIZES if each[1] >= die_pixels * LEAST_DEPTH), SIZES[-1])
    size = overrides.get("size", size)

    def sometimes(share: float, low: float, high: float) -> float:
        return chance.uniform(low, high) * chance.odds(share)

    distortion = overrides.get("distortion", sometimes(0.25, 0.03, 0.15))
    kinds = {"white": 36, "ivory": 14, "coloured": 14, "black": 7, "wooden": 5, "translucent": 5}
    scene = Scene(
        rate=weighted(chance, RATES),
        size=size,
        die_pixels=min(die_pixels, min(size) / LEAST_DEPTH / (1 + distortion)),
        tilt=chance.uniform(0, 40),
        distance=chance.uniform(30, 55),
        distortion=distortion,
        noise=chance.ratio(0.8, 5),
        shutter=chance.ratio(1 / 200, 1 / 30),
        auto_exposure=sometimes(0.65, 0.3, 1),
        flicker=sometimes(0.25, 0.01, 0.05),
        shake=sometimes(0.35, 0.5, 3),
        bumps=sometimes(0.25, 0.3, 1),
        focus_hunts=sometimes(0.25, 1, 4),
        light_changes=sometimes(0.15, 0.3, 1),
        surface=weighted(chance, SURFACES),
        tray=chance.odds(0.2),
        dice=weighted(chance, {**kinds, "mixed": 19}),
        spare_die=chance.odds(0.12),
        damping=chance.uniform(0.14, 0.32),
        roll_time=chance.ratio(1.05, 2),
        mishaps=chance.ratio(0.5, 2),
        rethrow=weighted(chance, RETHROWING),
        seating=weighted(chance, SEATING),
    )
    general = overrides.keys() - personal - forced.keys()
    scene = replace(scene, **{key: overrides[key] for key in general})
    if scene.rethrow not in RETHROWING:
        raise ValueError(f"`rethrow` is one of {list(RETHROWING)}, not {scene.rethrow!r}.")
    if len(names) > len(SIDES) and scene.seating == "apart":
        scene = replace(scene, seating="two share a side")
    pace, way = chance.ratio(0.55, 1.45), weighted(chance, THROWING)
    bearings = _bearings(chance, scene.seating, len(names))
    habits = random_habits(chance, len(names), scene.mishaps)
    players = [
        _player(chance, name, bearing, pace, way, rates | forced)
        for name, bearing, rates in zip(names, bearings, habits, strict=True)
    ]
    room: dict[str, Any] = {"bands": sometimes(0.15, 0.05, 0.25), "shadows": sometimes(0.3, 0.5, 3)}
    room["relatives"] = chance.odds(0.2)
    scene = replace(scene, **{key: overrides.get(key, its) for key, its in room.items()})
    common: dict[str, Any] = (
        {"skin": players[0].skin, "bare": LONGEST_BARE} if scene.relatives else {}
    )
    common |= {key: overrides[key] for key in personal}
    return replace(scene, players=tuple(replace(player, **common) for player in players))


def _bearings(chance: Chance, seating: str, count: int) -> list[float]:
    """In the order of play, which goes one way or the other round the table."""
    sharing = min(count, {"apart": 1, "two share a side": 2, "all on one side": count}[seating])
    side = chance.choice(LONG_SIDES if sharing > 1 else SIDES)
    spread = chance.uniform(35, 55) if sharing <= 2 else chance.uniform(65, 85)
    spread *= max(1, sharing / 4)
    if count - sharing < len(SIDES):
        seats = [side + spread * ((seat + 0.5) / sharing - 0.5) * 1.3 for seat in range(sharing)]
        seats += chance.sample([each for each in SIDES if each != side], count - sharing)
    else:
        seats = list(chance.sample(SIX_SEATS if count <= len(SIX_SEATS) else SEVEN_SEATS, count))
    bearings = sorted((each + chance.uniform(-7, 7)) % 360 for each in seats)
    first = chance.randrange(count)
    return (bearings[first:] + bearings[:first])[:: chance.choice([1, -1])]


def _player(
    chance: Chance,
    name: str,
    bearing: float,
    pace: float,
    family_way: str,
    habits: dict[str, float],
) -> Player:
    darkness = chance.random() ** 1.6
    saturation, value = 0.27 + 0.27 * darkness, 0.92 - 0.58 * darkness
    skin = chance.colour((0.04, 0.075), (saturation, saturation + 0.08), (value - 0.06, value))
    return Player(
        name=name,
        bearing=bearing,
        skin=tuple(skin.tolist()),
        hair=tuple(chance.colour((0.04, 0.12), (0.05, 0.6), (0.08, 0.7)).tolist()),
        sleeve=tuple(chance.colour(saturation=(0, 0.8), value=(0.12, 0.9)).tolist()),
        bare=chance.uniform(0.5, 3) if chance.odds(0.65) else chance.uniform(7, LONGEST_BARE),
        hand_size=chance.uniform(0.68, 0.8) if chance.odds(0.2) else chance.uniform(0.85, 1.05),
        left_handed=chance.odds(0.12),
        pace=pace * chance.ratio(0.78, 1.3),
        throwing=family_way if chance.odds(0.6) else weighted(chance, THROWING),
        keeping=weighted(chance, KEEPING),
        gathering=weighted(chance, GATHERING),
        passing=weighted(chance, PASSING),
        keeps_first=chance.odds(0.8),
        shakes_in_view=chance.odds(0.45),
        row_bearing=chance.choice([-1, 1]) * chance.uniform(25, 110),
        fickle=chance.uniform(0.03, 0.25),
        habits=habits,
    )
