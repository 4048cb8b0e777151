"""Merges another computer's settings into ours: from a backup, or from a replaced store."""

from dataclasses import replace
from itertools import count

from scorekeeper.names import LONGEST_NAME
from scorekeeper.rules.rule_sets import Rules
from vision.reading.family import MOST_LESSONS, Family
from web import people
from web.settings import Settings

# The rest, such as the camera and the phones' keys, belong to one computer.
TRAVELLING = "rule_sets", "dice", "looks", "merged", "coached", "profiles"
NUMBER_ROOM = 4  # letters, for the space and the number after a rule set's name


def combined(ours: Settings, theirs: Settings) -> people.Changes:
    """The changes that our settings gain from theirs. Where both have a value, ours stands."""
    both = ours
    for alias, name in theirs.merged.items():
        if alias not in both.merged and people.key(name, both) != alias:
            both = replace(both, merged=both.merged | {alias: name})
    strangers = [name for name in theirs.coached if name.casefold() not in ours.looks]
    both = replace(
        both,
        looks=ours.looks | {name: e for name, e in theirs.looks.items() if name not in ours.looks},
        profiles=theirs.profiles | ours.profiles,
        coached=list(dict.fromkeys([*ours.coached, *strangers])),
        rule_sets=_both_rule_sets(ours, theirs),
        dice=both_dice(ours.dice, theirs.dice),
    )
    changed = (name for name in TRAVELLING if getattr(both, name) != getattr(ours, name))
    return {name: getattr(both, name) for name in changed}


def both_dice(first: Family, second: Family) -> Family:
    """All of the first's lessons, and as many of the second's as fit, corrections first."""
    known = {each.pattern for each in first.lessons}
    new = [each for each in second.lessons if each.pattern not in known]
    fit = sorted(new, key=lambda each: not each.told)[: max(0, MOST_LESSONS - len(first.lessons))]
    return Family((*(each for each in new if each in fit), *first.lessons))


def _both_rule_sets(ours: Settings, theirs: Settings) -> dict[str, Rules]:
    """Both computers' rule sets. Other rules under a name in use get a number after it."""
    saved = {rules.name.casefold(): rules for rules in ours.rule_sets.values()}
    for rules in theirs.rule_sets.values():
        for number in count(1):
            name = (
                f"{rules.name[: LONGEST_NAME - NUMBER_ROOM]} {number}" if number > 1 else rules.name
            )
            there = saved.setdefault(name.casefold(), replace(rules, name=name))
            if replace(there, name=rules.name) == rules:
                break
    return {rules.name: rules for rules in saved.values()}
