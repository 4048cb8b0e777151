"""What is remembered of each player from game to game. Each function gives settings to store."""

from collections.abc import Iterable, Sequence
from typing import Any

from scorekeeper.analysis.records import goes_by
from scorekeeper.errors import Refused
from web.looks import Look, looks_for
from web.settings import Settings

LONGEST_NOTES = 4000

Changes = dict[str, Any]


def key(name: str, settings: Settings) -> str:
    return goes_by(name, settings.merged).casefold()


def looks(names: Iterable[str], settings: Settings) -> list[Look]:
    return looks_for((key(name, settings) for name in names), settings.looks)


def is_coached(name: str, settings: Settings) -> bool:
    return name.casefold() in map(str.casefold, settings.coached)


def meeting(names: Sequence[str], settings: Settings) -> Changes:
    given = zip((key(name, settings) for name in names), looks(names, settings), strict=True)
    new = {each: look for each, look in given if each not in settings.looks}
    return {"looks": settings.looks | new} if new else {}


def coaching(name: str, on: bool, settings: Settings) -> Changes:
    others = [each for each in settings.coached if each.casefold() != name.casefold()]
    return {"coached": others + [name] * on}


def renaming(old: str, new: str, settings: Settings) -> Changes:
    """The old name keeps its own, since Undo may bring it back."""
    known = {}
    for each, look in settings.looks.items():
        known[each] = look
        if each == key(old, settings):  # beside it, since columns go by this order
            known.setdefault(key(new, settings), look)
    return {"looks": known} | coaching(new, is_coached(old, settings), settings)


def noting(name: str, notes: str, settings: Settings) -> Changes:
    if len(notes) > LONGEST_NOTES:
        raise Refused(f"Notes hold at most {LONGEST_NOTES:,} characters. Shorten them.")
    return {"notes": settings.notes | {key(name, settings): notes}}


def merging(name: str, into: str, settings: Settings) -> Changes:
    """No game is changed, so merging a name into itself parts it again."""
    own, into = name.casefold(), into if name == into else goes_by(into, settings.merged)
    if into.casefold() == own:
        return {"merged": {alias: to for alias, to in settings.merged.items() if alias != own}}
    moved = {alias: into if to.casefold() == own else to for alias, to in settings.merged.items()}
    notes = (settings.notes.get(each, "") for each in (into.casefold(), own))
    joined = {into.casefold(): "\n\n".join(dict.fromkeys(filter(None, notes)))}
    return {"merged": moved | {own: into}, "notes": settings.notes | joined}
