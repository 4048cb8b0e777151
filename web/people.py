"""What is remembered of each player from game to game. Each function gives settings to store."""

from collections.abc import Iterable, Sequence
from typing import Any

from scorekeeper.analysis.records import goes_by
from scorekeeper.errors import Refused
from web.looks import Look, looks_for
from web.settings import Settings

Changes = dict[str, Any]


def key(name: str, settings: Settings) -> str:
    return goes_by(name, settings.merged).casefold()


def looks(names: Iterable[str], settings: Settings) -> list[Look]:
    return looks_for((key(name, settings) for name in names), settings.looks)


def is_coached(name: str, settings: Settings) -> bool:
    return key(name, settings) in (key(each, settings) for each in settings.coached)


def refuse_two_seats(names: Iterable[str], settings: Settings) -> None:
    """Two names that are merged are one person."""
    seated: dict[str, str] = {}
    for name in names:
        if (other := seated.setdefault(key(name, settings), name)) != name:
            raise Refused(
                f"{other} and {name} are one person, who takes one seat. "
                "If they are two, part them on their page under Game nights."
            )


def meeting(names: Sequence[str], settings: Settings) -> Changes:
    given = zip((key(name, settings) for name in names), looks(names, settings), strict=True)
    new = {each: look for each, look in given if each not in settings.looks}
    return {"looks": settings.looks | new} if new else {}


def coaching(name: str, on: bool, settings: Settings) -> Changes:
    others = [each for each in settings.coached if key(each, settings) != key(name, settings)]
    return {"coached": others + [name] * on}


def renaming(old: str, new: str, settings: Settings) -> Changes:
    """The old name keeps its own, since Undo may bring it back."""
    known = {}
    for each, look in settings.looks.items():
        known[each] = look
        if each == key(old, settings):  # beside it, since columns go by this order
            known.setdefault(key(new, settings), look)
    return {"looks": known} | (coaching(new, True, settings) if is_coached(old, settings) else {})


def merging(name: str, into: str, settings: Settings) -> Changes:
    """No game or note is changed, so merging a name into itself parts it again."""
    own = name.casefold()
    if into.casefold() == own:
        return {"merged": {alias: to for alias, to in settings.merged.items() if alias != own}}
    if key(into, settings) == key(name, settings):
        return {}
    return {"merged": settings.merged | {own: goes_by(into, settings.merged)}}
