"""Writes and reads the zip that "Save everything" makes, and says what loading one did."""

import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.storage import codec
from scorekeeper.storage.merging import Change
from scorekeeper.storage.migration import from_backup
from scorekeeper.storage.records import Records
from scorekeeper.storage.tables import FORMAT
from web.saving.settings_merging import TRAVELLING, unnumbered
from web.settings import MOST_RULE_SETS, Settings, load_settings

MEMBER = "farklecam.json"
MOST_BYTES = 50_000_000
MOST_UNPACKED = 500_000_000
SAID = {
    Change.FURTHER: "{games} had gone further in the file.",
    Change.DETAILS: "{games} took a date or a player from the file.",
    Change.TWO_WAYS: "{games} had gone two ways. The version that was finished counts, or else the "
    "later one, and the other is under Past games as deleted.",
    Change.DELETED: "{games} had been deleted there. Bring back, under Past games, undoes that.",
    Change.BROUGHT_BACK: "{games} that had been deleted here came back, as in the file.",
    Change.TWIN: "{games} had been imported on both computers, and will count once.",
    Change.ALIKE: "{games} may be here twice, with a few scores that differ. "
    "Look under Past games, and delete one if so.",
    Change.CHANGED_NOTE: "{notes} had been changed. Any other wording is among the removed notes.",
    Change.UNREADABLE: "{games} in the file could not be read.",
}


class Backup(NamedTuple):
    records: Records
    missing: str = ""  # what its computer knew it to lack


class _Packed(msgspec.Struct):
    format: int
    records: msgspec.Raw
    missing: str = ""


def write_backup(backup: Backup, settings: Settings) -> bytes:
    travelling = {name: codec.dump(getattr(settings, name)) for name in TRAVELLING}
    held = msgspec.json.encode(Records(backup.records.games, backup.records.notes, travelling))
    packed, file = _Packed(FORMAT, msgspec.Raw(held), backup.missing), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(MEMBER, msgspec.json.encode(packed))
    return file.getvalue()


def read_backup(content: bytes) -> Backup:
    """Anything but a whole backup raises `Refused`."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as file:
            if file.getinfo(MEMBER).file_size > MOST_UNPACKED:
                raise Refused(f"A backup holds at most {MOST_UNPACKED // 10**6} MB, unpacked.")
            packed = msgspec.json.decode(file.read(MEMBER), type=_Packed)
        if packed.format > FORMAT:
            raise Refused("That backup is from a newer farklecam. Upgrade to load it.")
        if packed.format < FORMAT:
            return Backup(from_backup(packed.records))
        return Backup(msgspec.json.decode(packed.records, type=Records), packed.missing)
    except (zipfile.BadZipFile, zlib.error, OSError, KeyError, ValueError, RuntimeError, EOFError):
        raise Refused(
            "That file is damaged, or is no backup. Choose a zip made by Save everything."
        ) from None


def what_came(backup: Backup, changes: Counter[Change], before: Settings, after: Settings) -> str:
    """Tells the family what loading a backup did."""
    counts = (changes[Change.NEW_GAME], "game"), (changes[Change.NEW_NOTE], "note")
    came = [_count(number, noun) for number, noun in counts if number]
    nouns = {"people": "players", "rule_sets": "rule sets", "dice": "taught dice"}
    came += [
        f"its {e}" for name, e in nouns.items() if getattr(before, name) != getattr(after, name)
    ]
    said = [f"Loaded {', '.join(came[:-1])}{' and ' * (len(came) > 1)}{came[-1]}."] if came else []
    for change, words in SAID.items():
        if number := changes[change]:
            said.append(words.format(games=_count(number, "game"), notes=_count(number, "note")))
    said += _of_settings(before, load_settings(backup.records.settings)[0], after)
    incomplete = f" That file was incomplete when it was saved. {backup.missing}"
    return (" ".join(said) or "Nothing in it was new.") + incomplete * bool(backup.missing)


def _of_settings(before: Settings, theirs: Settings, after: Settings) -> Iterator[str]:
    names = {unnumbered(each): each.name for each in after.rule_sets.values()}
    for rules in before.rule_sets.values():
        if after.rule_sets.get(rules.name) != rules:
            yield f"Your rules {rules.name} are now called {names[unnumbered(rules)]}."
    for rules in theirs.rule_sets.values() if before.rule_sets != after.rule_sets else ():
        if after.rule_sets.get(rules.name) != rules and unnumbered(rules) in names:
            yield f"Its rules {rules.name} are called {names[unnumbered(rules)]} here."
    if left := {unnumbered(each) for each in theirs.rule_sets.values()} - names.keys():
        yield f"{_count(len(left), 'rule set')} did not fit, since {MOST_RULE_SETS} is the most."
    merged = before.people.with_those_of(theirs.people)
    for name in (e.name for e in merged.known.values() if before.people != after.people):
        if (into := merged.goes_by(name)).casefold() != after.people.key(name):
            yield f"{name} and {into} have played each other, so they are two people."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number > 1)}"
