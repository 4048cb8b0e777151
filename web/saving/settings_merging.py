"""Merges another computer's settings into ours: from a backup, or from a replaced store.

The laws of `scorekeeper/storage/merging.py` hold here too.
"""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import count

from scorekeeper.names import LONGEST_NAME
from scorekeeper.rules.rule_sets import Rules
from scorekeeper.storage.records import Listed, counted
from vision.reading.family import MOST_LESSONS, Family
from web.settings import MOST_RULE_SETS, Changes, Settings

# The rest, such as the camera and the phones' keys, belong to one computer.
TRAVELLING = "rule_sets", "dice", "people"
NUMBER = re.compile(r"( [1-9][0-9]?)+$")
NUMBER_ROOM = 4  # letters, for the space and the number after a rule set's name


def combined(ours: Settings, theirs: Settings, games: list[Listed]) -> Changes:
    """The changes that our settings gain from theirs. Two who met in these games stay two."""
    tables = ([each.person for each in game.summary.results] for game in counted(games))
    both = {
        "people": ours.people.with_those_of(theirs.people).parting(tables),
        "rule_sets": _both_rule_sets(ours.rule_sets.values(), theirs.rule_sets.values()),
        "dice": both_dice(ours.dice, theirs.dice),
    }
    return {name: its for name, its in both.items() if its != getattr(ours, name)}


def both_dice(first: Family, second: Family) -> Family:
    """All of the first's lessons, and as many of the second's as fit, corrections first."""
    known = {each.pattern for each in first.lessons}
    new = [each for each in second.lessons if each.pattern not in known]
    fit = sorted(new, key=lambda each: not each.told)[: max(0, MOST_LESSONS - len(first.lessons))]
    return Family((*(each for each in new if each in fit), *first.lessons))


def unnumbered(rules: Rules) -> Rules:
    """The same for "Ours" and "Ours 2", if their rules are the same."""
    return replace(rules, name=_stem(rules).casefold())


def _both_rule_sets(ours: Collection[Rules], theirs: Collection[Rules]) -> dict[str, Rules]:
    """Of two sets with one name, one gives way: to a name that it has too, or else to a number."""
    here, there = ({unnumbered(each) for each in side} for side in (ours, theirs))
    every = {*ours, *theirs}
    names_of, named, moved = Counter(map(unnumbered, every)), dict[str, Rules](), list[Rules]()
    for name in sorted({each.name.casefold() for each in every}):
        claims = [(unnumbered(each), each) for each in every if each.name.casefold() == name]
        claims.sort(
            key=lambda e: (names_of[e[0]] > 1, e[0] not in here, e[0] not in there, repr(e))
        )
        named[name] = claims[0][1]
        for key, rules in claims[1:]:
            names_of[key] -= 1
            moved += [rules] * (not names_of[key])
    for rules in moved:
        numbered = (f"{_stem(rules)} {number}" for number in count(2))
        name = next(each for each in numbered if each.casefold() not in named)
        named[name.casefold()] = replace(rules, name=name)
    ours_first = sorted(named.values(), key=lambda e: (e not in ours, unnumbered(e) not in here))
    return {rules.name: rules for rules in ours_first[: max(MOST_RULE_SETS, len(ours))]}


def _stem(rules: Rules) -> str:
    return NUMBER.sub("", rules.name)[: LONGEST_NAME - NUMBER_ROOM]
