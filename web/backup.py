"""The one file of "Save everything", and how two computers' settings become one."""

import io
import zipfile
import zlib
from dataclasses import replace
from itertools import count

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.names import LONGEST_NAME
from scorekeeper.rules.rule_sets import Rules
from scorekeeper.storage import codec
from scorekeeper.storage.merging import Merged
from scorekeeper.storage.records import Records
from scorekeeper.storage.tables import FORMAT
from vision.reading.family import MOST_LESSONS, Family
from web import people
from web.settings import Settings

MEMBER = "farklecam.json"
MOST_BYTES = 50_000_000
MOST_UNPACKED = 500_000_000
# The rest, such as the camera and the phones' keys, belong to one computer.
TRAVELLING = "rule_sets", "dice", "looks", "merged", "coached", "profiles"


class _Backup(msgspec.Struct):
    format: int
    records: msgspec.Raw


def write_backup(records: Records, settings: Settings) -> bytes:
    travelling = {name: codec.dump(getattr(settings, name)) for name in TRAVELLING}
    held = msgspec.json.encode(Records(records.games, records.notes, travelling))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as backup:
        backup.writestr(MEMBER, msgspec.json.encode(_Backup(FORMAT, msgspec.Raw(held))))
    return file.getvalue()


def read_backup(content: bytes) -> Records:
    """Anything but a whole backup raises `Refused`."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as file:
            if file.getinfo(MEMBER).file_size > MOST_UNPACKED:
                raise Refused(f"A backup holds at most {MOST_UNPACKED // 10**6} MB, unpacked.")
            backup = msgspec.json.decode(file.read(MEMBER), type=_Backup)
        if backup.format > FORMAT:
            raise Refused("That backup is from a newer farklecam. Upgrade to load it.")
        return msgspec.json.decode(backup.records, type=Records)
    except (zipfile.BadZipFile, zlib.error, OSError, KeyError, ValueError, RuntimeError, EOFError):
        raise Refused(
            "That file is damaged, or is no backup. Choose a zip made by Save everything."
        ) from None


def what_came(merged: Merged, settings_changed: bool) -> str:
    """Tells the family what loading a backup did."""
    counts = ((merged.games, "game"), (merged.notes, "note"))
    came = [f"{number:,} {word}{'s' * (number > 1)}" for number, word in counts if number]
    came += ["its players, rule sets and dice"] * settings_changed
    said = f"Loaded {', '.join(came)}." if came else "Nothing in it was new."
    return said + f" Damaged games that were left out: {merged.unreadable}." * bool(
        merged.unreadable
    )


def combined(ours: Settings, theirs: Settings) -> people.Changes:
    """What our settings gain from theirs. Where both have a say, ours stands."""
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
    """Other rules under a name that is in use get a number after it."""
    saved = {rules.name.casefold(): rules for rules in ours.rule_sets.values()}
    for rules in theirs.rule_sets.values():
        for number in count(1):
            name = f"{rules.name[: LONGEST_NAME - 4]} {number}" if number > 1 else rules.name
            there = saved.setdefault(name.casefold(), replace(rules, name=name))
            if replace(there, name=rules.name) == rules:
                break
    return {rules.name: rules for rules in saved.values()}
