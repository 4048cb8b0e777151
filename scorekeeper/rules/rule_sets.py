"""Rule sets, as data."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.errors import Refused

MOST_DICE = 6

Alike = int | str  # points, or from the triple's value, as in "2T" or "T+1000"


class GameEnd(StrEnum):
    """What follows when someone reaches the target."""

    AT_ONCE = "at once"
    LAST_ROUND = "last round"
    EQUAL_TURNS = "equal turns"
    UNTIL_UNBEATEN = "until unbeaten"


@dataclass(frozen=True)
class Rules:
    """Every value of one rule set. A combination that is worth 0 is not in the game."""

    key: str  # of the set that these rules began as
    name: str
    dice: int = MOST_DICE
    three_ones: int = 1000
    four_alike: Alike = 0
    five_alike: Alike = 0
    six_alike: Alike = 0
    straight: int = 0
    low_straight: int = 0
    high_straight: int = 0
    three_pairs: int = 0
    four_and_pair: int = 0
    two_triples: int = 0
    full_house: Alike = 0
    nothing: int = 0  # for a throw of all the dice in which none scores
    meld: int = 0
    least_bank: int = 0
    must_roll_hot_dice: bool = False
    must_keep_all: bool = False
    springboard: bool = False
    springboard_from_last_throw: bool = False
    third_farkle: int = 0  # the penalty
    below_zero: bool = False
    ending: GameEnd = GameEnd.AT_ONCE
    target: int = 10_000
    finish_exactly: bool = False
    rounds: int = 0  # in place of the target
    play_off: bool = False
    add_to_triples: bool = False
    six_ones_win: bool = False
    first_throw_farkle: int = 0  # penalties
    springboard_farkle: int = 0
    all_alike_wins: bool = False
    four_twos_farkle: bool = False
    must_roll_after_a_set: bool = False

    def changed_by(self, total: int, points: int) -> int:
        """A total after a gain or a loss."""
        return total + points if self.below_zero else max(0, total + points)


GREED = Rules("greed", "Greed", straight=1000, meld=500, springboard=True)
FARKLE = Rules(
    "farkle", "Farkle", three_ones=300, four_alike=1000, five_alike=3000, six_alike=5000,
    straight=2000, three_pairs=1500, two_triples=1750,
    meld=450, must_roll_hot_dice=True, ending=GameEnd.LAST_ROUND,
)  # fmt: skip
_DOUBLING = Rules("", "", four_alike="2T", five_alike="4T", six_alike="8T", straight=1500)
_OTHERS = (
    Rules(
        "boxed", "Boxed Farkle", three_ones=300, four_alike=1000, five_alike=2000, six_alike=3000,
        straight=1500, three_pairs=1500, four_and_pair=1500, two_triples=2500,
        meld=500, ending=GameEnd.LAST_ROUND,
    ),
    Rules("basic", "Basic"),
    replace(
        _DOUBLING, key="dice-10000", name="Dice 10,000", three_pairs=750,
        meld=1000, springboard=True, ending=GameEnd.LAST_ROUND,
    ),
    replace(
        _DOUBLING, key="zilch", name="Zilch", three_pairs=1500, four_and_pair=1500, nothing=500,
        least_bank=300, third_farkle=500, ending=GameEnd.LAST_ROUND,
    ),
    replace(_DOUBLING, key="tavern", name="Tavern", low_straight=500, high_straight=750),
)  # fmt: skip
RULE_SETS = {rules.key: rules for rules in (GREED, FARKLE, *_OTHERS)}


def rule_set(name: str, saved: Collection[Rules] = ()) -> Rules:
    """The rules with this key or name, built in or `saved`. Any other name raises `Refused`."""
    for rules in (*RULE_SETS.values(), *saved):
        if _plain(name) in (_plain(rules.key), _plain(rules.name)):
            return rules
    known = ", ".join([*RULE_SETS, *(each.name for each in saved)])
    raise Refused(f"There is no game called {name[:40]!r}. There are: {known}.")


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name)).lower()


def triple(rules: Rules, face: int) -> int:
    return rules.three_ones if face == 1 else 100 * face


def alike(rules: Rules, face: int, count: int) -> int:
    return from_triple(
        rules, face, (rules.four_alike, rules.five_alike, rules.six_alike)[count - 4]
    )


def from_triple(rules: Rules, face: int, worth: Alike) -> int:
    if isinstance(worth, int):
        return worth
    times, _, plus = worth.partition("T")
    return int(times or 1) * triple(rules, face) + int(plus or 0)
