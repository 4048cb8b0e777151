"""Every rule that a family may change, as words: for the scoresheet and the page's editor."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.names import checked_name
from scorekeeper.rules.points import POINT_UNIT, read_points
from scorekeeper.rules.rule_sets import RULE_SETS, GameEnd, Rules, alike, triple

MOST_FOR_A_THROW = 10_000
MOST_TIMES = 10
LARGEST_TARGET = 100_000
MOST_ROUNDS = 100
YES_NO = {"no": False, "yes": True}
NONE = "", "-", "none"


class RuleConflict(Refused):
    """Rules that cannot stand together."""

    def __init__(self, reason: str, *names: str) -> None:
        super().__init__(reason)
        self.names = names


@dataclass(frozen=True)
class Option:
    """One rule that a family may change, and how its value is written."""

    name: str  # as in a scoresheet's header
    attribute: str
    label: str
    wordings: Mapping[str, Any] = field(default_factory=dict)  # with none, it takes points
    needs_six: bool = False

    @property
    def takes_times(self) -> bool:
        return self.attribute.endswith(("_alike", "full_house"))

    def wording(self, rules: Rules) -> str:
        value = getattr(rules, self.attribute)
        return next((word for word, means in self.wordings.items() if means == value), str(value))

    def value(self, wording: str) -> Any:
        wording = " ".join(wording.lower().split())
        if self.wordings:
            if wording not in self.wordings:
                choices = " or ".join(map(repr, self.wordings))
                raise Refused(f"{self.name!r} is {choices}, not {wording[:40]!r}.")
            return self.wordings[wording]
        if self.takes_times and (times := re.fullmatch(r"([0-9]{1,3}) ?[tx]", wording)):
            if not 2 <= int(times[1]) <= MOST_TIMES:
                raise Refused(f"{self.label} may be 2T to {MOST_TIMES}T, not {times[1]}T.")
            return f"{int(times[1])}T"
        if self.takes_times and (plus := re.fullmatch(r"t ?\+(.+)", wording)):
            return f"T+{self._points(plus[1])}"
        if self.attribute == "rounds" and wording not in NONE:
            if not (re.fullmatch(r"[0-9]{1,3}", wording) and int(wording) <= MOST_ROUNDS):
                raise Refused(f"'rounds' is a number up to {MOST_ROUNDS}, not {wording[:40]!r}.")
            return int(wording)
        return self._points(wording)

    def _points(self, wording: str) -> int:
        try:
            points = 0 if wording in NONE else read_points(wording)
        except Refused as refusal:
            raise Refused(f"{self.label}: {refusal}") from None
        most = LARGEST_TARGET if self.attribute == "target" else MOST_FOR_A_THROW
        if points % POINT_UNIT or points > most:
            raise Refused(
                f"{self.label} must be a multiple of {POINT_UNIT} up to {most:,}, not {points:,}."
            )
        return points


SCORES = (
    Option("three ones", "three_ones", "Three 1s"),
    Option("four alike", "four_alike", "Four of a kind"),
    Option("five alike", "five_alike", "Five of a kind"),
    Option("six alike", "six_alike", "Six of a kind", needs_six=True),
    Option("straight", "straight", "Straight, 1 to 6", needs_six=True),
    Option("low straight", "low_straight", "Straight, 1 to 5"),
    Option("high straight", "high_straight", "Straight, 2 to 6"),
    Option("three pairs", "three_pairs", "Three pairs", needs_six=True),
    Option("four and a pair", "four_and_pair", "Four of a kind and a pair", needs_six=True),
    Option("two triples", "two_triples", "Two triples", needs_six=True),
    Option("full house", "full_house", "Full house"),
    Option("nothing", "nothing", "All the dice, and none scores"),
)
PLAY = (
    Option("dice", "dice", "Dice", {"6": 6, "5": 5}),
    Option("meld", "meld", "Points to get on the board"),
    Option("least bank", "least_bank", "Smallest bank"),
    Option("keep", "must_keep_all", "Keep", {"any": False, "all scoring dice": True}),
    Option("add to triples", "add_to_triples", "Later dice add to a kept triple", YES_NO),
    Option("hot dice", "must_roll_hot_dice", "Hot dice", {"may bank": False, "must roll": True}),
    Option("after a set", "must_roll_after_a_set", "After keeping three alike",
           {"may bank": False, "must roll": True}),
    Option("four twos", "four_twos_farkle", "Four 2s", {"scores": False, "farkle": True}),
    Option("springboard", "springboard", "Springboard", YES_NO),
    Option("springboard from", "springboard_from_last_throw", "A springboard starts from",
           {"whole turn": False, "last throw": True}),
)  # fmt: skip
PENALTIES = (
    Option("third farkle", "third_farkle", "A third farkle in a row"),
    Option("first throw farkle", "first_throw_farkle", "A farkle on a turn's first throw"),
    Option("springboard farkle", "springboard_farkle", "A farkle after a springboard"),
    Option("below zero", "below_zero", "A penalty may go below zero", YES_NO),
)
WINNING = (
    Option("target", "target", "Points to win"),
    Option("finish", "finish_exactly", "Reach them", {"at least": False, "exactly": True}),
    Option("ending", "ending", "Ending", {each.value: each for each in GameEnd}),
    Option("rounds", "rounds", "Or play a number of rounds"),
    Option("tie", "play_off", "A tie", {"first there": False, "play off": True}),
    Option("six ones", "six_ones_win", "Six 1s in one throw", {"scores": False, "wins": True}),
    Option("all alike", "all_alike_wins", "All the dice alike", {"scores": False, "wins": True}),
)
GROUPS = {"Scores": SCORES, "Turns": PLAY, "Penalties": PENALTIES, "Winning": WINNING}
OPTIONS = {option.name: option for group in GROUPS.values() for option in group}
ALIKE = {4: "four alike", 5: "five alike", 6: "six alike"}
CALLED = "called"  # the header line that names a family's own set


class Switch(NamedTuple):
    """A common variant of Greed or Farkle, which the editor offers as a checkbox."""

    game: str
    name: str
    wording: str
    label: str


SWITCHES = (
    Switch("farkle", "three ones", "1000", "Three 1s score 1,000, not 300"),
    Switch("greed", "hot dice", "must roll", "Hot dice must be rolled again"),
    Switch("greed", "keep", "all scoring dice", "Every scoring die must be kept"),
    Switch("greed", "springboard from", "last throw", "A springboard carries only the last throw"),
    Switch("greed", "ending", "last round", "Everyone gets one more turn after 10,000"),
)


def with_house_rule(rules: Rules, name: str, wording: str) -> Rules:
    if name == CALLED:
        return replace(rules, name=checked_name(wording, "The rule set"))
    if name not in OPTIONS:
        raise Refused(f"There is no house rule {name[:40]!r}. There are: {', '.join(OPTIONS)}.")
    return replace(rules, **{OPTIONS[name].attribute: OPTIONS[name].value(wording)})


def with_house_rules(rules: Rules, wordings: Mapping[str, str]) -> Rules:
    for name, wording in wordings.items():
        rules = with_house_rule(rules, name, wording)
    for conflict in _conflicts(rules):
        raise conflict
    return rules


def house_rules(rules: Rules) -> dict[str, str]:
    """The lines by which these rules differ from the set that they began as."""
    base = RULE_SETS[rules.key]
    called = {CALLED: rules.name} if rules.name != base.name else {}
    wordings = ((name, each.wording(rules), each.wording(base)) for name, each in OPTIONS.items())
    return called | {name: wording for name, wording, usual in wordings if wording != usual}


def oddity(rules: Rules) -> RuleConflict | None:
    """The conflict, if four or more of a kind would score less than a triple.

    New rule sets are refused for it. Stored ones that have it still play.
    """
    for face in (2, 3, 4, 5, 6, 1):
        for count, name in ALIKE.items():
            if 0 < alike(rules, face, count) < triple(rules, face):
                label, three = OPTIONS[name].label, triple(rules, face)
                return RuleConflict(
                    f"{label} would score less than three {face}s, at {three:,}. "
                    "Raise it, or set it to 0.",
                    name,
                    "three ones",
                )
    return None


def _conflicts(rules: Rules) -> Iterator[RuleConflict]:
    need_six = [each.name for each in SCORES if each.needs_six and getattr(rules, each.attribute)]
    if rules.dice < 6 and need_six:
        why = f"Five dice cannot make these, so set them to 0: {', '.join(need_six)}."
        yield RuleConflict(why, "dice", *need_six)
    if rules.dice < 6 and rules.six_ones_win:
        yield RuleConflict("Five dice cannot show six 1s.", "dice", "six ones")
    if rules.three_ones < 300:
        why = "Three 1s are worth 300 as single dice, so they cannot score less."
        yield RuleConflict(why, "three ones")
    if not rules.rounds and rules.target < max(POINT_UNIT, rules.meld, rules.least_bank):
        why = "The points to win must be above 0, and at least the meld and the smallest bank."
        yield RuleConflict(why, "target", "meld", "least bank")
    if rules.springboard_from_last_throw and not rules.springboard:
        why = "A springboard cannot start from the last throw while there is no springboard."
        yield RuleConflict(why, "springboard", "springboard from")
    if rules.springboard_farkle and not rules.springboard:
        why = "A farkle after a springboard cannot cost anything while there is no springboard."
        yield RuleConflict(why, "springboard", "springboard farkle")
    if rules.below_zero and not (
        rules.third_farkle or rules.first_throw_farkle or rules.springboard_farkle
    ):
        yield RuleConflict("Totals cannot go below zero without a penalty.", "below zero")
    fewer = triple(rules, 2)
    for count, name in ALIKE.items():
        if 0 < alike(rules, 2, count) < fewer:
            why = "would score less than fewer of a kind. Raise it, or set it to 0."
            yield RuleConflict(f"{OPTIONS[name].label} {why}", name)
        fewer = max(fewer, alike(rules, 2, count))
    for face in (2, 3, 4, 6) * rules.add_to_triples:
        sets = [triple(rules, face), *(alike(rules, face, n) for n in ALIKE if n <= rules.dice)]
        if sets != sorted(set(sets)):
            why = "Adding to triples needs a rising value for four, five and six alike."
            yield RuleConflict(why, "add to triples", *ALIKE.values())
