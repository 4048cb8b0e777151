"""Rule sets, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.errors import Refused

DICE = 6


@dataclass(frozen=True)
class Rules:
    """A combination worth 0 has no value of its own."""

    key: str
    name: str
    meld: int
    three_ones: int
    straight: int
    four_alike: int = 0
    five_alike: int = 0
    six_alike: int = 0
    three_pairs: int = 0
    two_triples: int = 0
    must_roll_hot_dice: bool = False
    must_keep_all: bool = False
    springboard: bool = False
    springboard_from_last_throw: bool = False
    last_round: bool = False
    target: int = 10_000


GREED = Rules("greed", "Greed", meld=500, three_ones=1000, straight=1000, springboard=True)
FARKLE = Rules(
    "farkle",
    "Farkle",
    meld=450,
    three_ones=300,
    straight=2000,
    four_alike=1000,
    five_alike=3000,
    six_alike=5000,
    three_pairs=1500,
    two_triples=1750,
    must_roll_hot_dice=True,
    last_round=True,
)
RULE_SETS = {rules.key: rules for rules in (GREED, FARKLE)}


@dataclass(frozen=True)
class Switch:
    """A point on which a family's own text was silent, and the two ways to read it."""

    name: str  # as in a scoresheet's header
    field: str
    readings: Mapping[str, Any]
    game: str  # the rule set whose text was silent
    other_way: str  # the reading that was not chosen, as the page offers it

    def reading(self, rules: Rules) -> str:
        value = getattr(rules, self.field)
        return next(word for word, meaning in self.readings.items() if meaning == value)


SWITCHES = (
    Switch("three ones", "three_ones", {"300": 300, "1000": 1000}, "farkle",
           "Three 1s score 1,000, not 300"),
    Switch("hot dice", "must_roll_hot_dice", {"may bank": False, "must roll": True}, "greed",
           "Hot dice must be rolled again"),
    Switch("keep", "must_keep_all", {"any": False, "all scoring dice": True}, "greed",
           "Every scoring die must be kept"),
    Switch("springboard from", "springboard_from_last_throw",
           {"whole turn": False, "last throw": True}, "greed",
           "A springboard carries only the last throw's points"),
    Switch("ending", "last_round", {"at once": False, "last round": True}, "greed",
           "Everyone gets one more turn after 10,000"),
)  # fmt: skip


def rule_set(key: str) -> Rules:
    if key.lower() not in RULE_SETS:
        raise Refused(f"There is no game called {key!r}. Choose {' or '.join(RULE_SETS)}.")
    return RULE_SETS[key.lower()]


def switched(rules: Rules, name: str, reading: str) -> Rules:
    switch = next((switch for switch in SWITCHES if switch.name == name), None)
    if switch is None:
        names = ", ".join(switch.name for switch in SWITCHES)
        raise Refused(f"There is no house rule called {name!r}. There are: {names}.")
    if reading not in switch.readings:
        raise Refused(f"{name!r} is {' or '.join(map(repr, switch.readings))}, not {reading!r}.")
    return replace(rules, **{switch.field: switch.readings[reading]})
