"""Each player's colour and emblem, which they keep from game to game."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta, Struct

CHOICES = 12  # colours, and as many emblems
ROBOT = CHOICES  # one more emblem, which no person can choose
Number = Annotated[int, Meta(ge=0, lt=CHOICES)]


class Look(Struct, frozen=True):
    colour: Number
    emblem: Number


def looks_for(names: Iterable[str], remembered: Mapping[str, Look]) -> list[Look]:
    """Each name's remembered look. A newcomer gets the rarest; no two share a colour."""
    keys = [name.casefold() for name in names]
    colours = Counter(look.colour for look in remembered.values())
    emblems = Counter(look.emblem for look in remembered.values())
    given: dict[str, Look] = {}
    # Those who have been known longest have the first claim, whoever starts.
    for key in (*(key for key in remembered if key in keys), *keys):
        if key not in given:
            wish = remembered.get(key, Look(-1, -1))
            colour = _pick(wish.colour, colours, [each.colour for each in given.values()])
            emblem = _pick(wish.emblem, emblems, [each.emblem for each in given.values()])
            given[key] = Look(colour, emblem)
    return [given[key] for key in keys]


def _pick(wish: int, used: Counter[int], taken: list[int]) -> int:
    return min(range(CHOICES), key=lambda each: (taken.count(each), each != wish, used[each]))
