"""The people who have played here. Games and notes refer to them by id, and screens by name.

Two records are one person if they have one name, as they do when each computer has met an Ann, or
if one has been merged into the other. Of two choices about a person, the later stands.
"""

import secrets
import time
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any, Self

import msgspec
from msgspec import Struct, structs

from web.looks import Look, looks_for

PROFILE = "meld", "head_start", "coached", "far", "no_numbers", "counts_first"
MOMENT = 0.001  # seconds, by which one choice follows another whatever the clock says


class Person(Struct, frozen=True):
    name: str
    since: float = 0  # when they were first known, which gives the order of the columns
    look: Look | None = None
    same_as: str | None = None  # the id of the person that they were merged into
    meld: int | None = None  # in place of the game's
    head_start: int = 0
    coached: bool = False
    far: bool = False  # on a video call, so their dice are never on the felt
    no_numbers: bool = False  # in what the coach says
    counts_first: bool = False  # and then the coach shows what a throw scores
    changed: dict[str, float] = {}  # when each of those was last chosen


class People(Struct, frozen=True, dict=True):
    known: dict[str, Person] = {}  # by id

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._ids

    def id_of(self, name: str) -> str:
        return self._ids[name.casefold()][0]

    def key(self, name: str) -> str:
        """The same for all of one person's names."""
        return self._chain(name.casefold())[-1]

    def goes_by(self, name: str) -> str:
        return self.profile(name).name

    @cached_property
    def names(self) -> dict[str, str]:
        """What each goes by, under their id."""
        return {own: self.goes_by(each.name) for own, each in self.known.items()}

    def profile(self, name: str) -> Person:
        """All that has been chosen for someone, under any of their names."""
        return self._profiles.get(self.key(name)) or Person(name)

    def aliases(self, name: str) -> list[str]:
        own = self.key(name)
        return [e.name for key, e in self._named.items() if key != own == self.key(key)]

    def looks(self, names: Iterable[str]) -> list[Look]:
        chosen = {key: each.look for key, each in self._profiles.items() if each.look}
        return looks_for(map(self.key, names), chosen)

    def adding(self, name: str, like: Person | None = None, own: str | None = None) -> Self:
        """With someone of this name, who if they are new has the choices of the one `like` them."""
        if name in self and not own:
            return self
        start = like or Person(name, look=self.looks([name])[0])
        new = structs.replace(start, name=name, since=self._now, same_as=None)
        return self._with(own or secrets.token_hex(6), new)

    def changing(self, name: str, **choices: Any) -> Self:
        people = self.adding(name)
        return people.choosing(people.id_of(name), **choices)

    def choosing(self, own: str, made: float | None = None, **choices: Any) -> Self:
        changed = self.known[own].changed | dict.fromkeys(choices, made or self._now)
        return self._with(own, structs.replace(self.known[own], **choices, changed=changed))

    def merging(self, name: str, into: str) -> Self:
        """Makes one name another's. Merging a name into itself parts it again."""
        if into.casefold() == name.casefold():
            return self.changing(name, same_as=None)
        if self.key(into) == self.key(name):
            return self
        people = self.adding(into)
        return people.changing(name, same_as=people.id_of(people.key(into)))

    def with_those_of(self, theirs: "People") -> Self:
        known = dict(self.known)
        for own, person in theirs.known.items():
            known[own] = _combined([known.get(own, person), person], Person.__struct_fields__)
        return structs.replace(self, known=known)

    def parting(self, tables: Iterable[Sequence[str]]) -> Self:
        """Undoes the latest merge between any two, by id, who have sat at one of these tables."""
        people = self
        for table in sorted({tuple(e for e in table if e in self.known) for table in tables}):
            for pair in combinations(table, 2):
                one, other = (people._chain(self.known[each].name.casefold()) for each in pair)
                if one[-1] == other[-1] and (apart := set(one) ^ set(other)):
                    made, name = max((people._named[e].changed.get("same_as", 0), e) for e in apart)
                    people = people.choosing(people.id_of(name), made + MOMENT, same_as=None)
        return people

    def _with(self, own: str, person: Person) -> Self:
        return structs.replace(self, known=self.known | {own: person})

    @property
    def _now(self) -> float:
        times = (
            made for each in self.known.values() for made in (each.since, *each.changed.values())
        )
        return max(time.time(), max(times, default=0) + MOMENT)

    @cached_property
    def _ids(self) -> dict[str, list[str]]:
        """By case-folded name, those who have been known longest first."""
        found: dict[str, list[str]] = {}
        for own in sorted(self.known, key=lambda each: (self.known[each].since, each)):
            found.setdefault(self.known[own].name.casefold(), []).append(own)
        return found

    @cached_property
    def _named(self) -> dict[str, Person]:
        chosen = "look", "same_as", *PROFILE
        return {
            key: _combined([self.known[e] for e in ids], chosen) for key, ids in self._ids.items()
        }

    @cached_property
    def _profiles(self) -> dict[str, Person]:
        return {
            key: _combined([its, *(self._named[e.casefold()] for e in self.aliases(key))], PROFILE)
            for key, its in self._named.items()
            if self.key(key) == key
        }

    def _chain(self, key: str) -> list[str]:
        """From a name to the one that it was merged into, and on to the one that they go by."""
        chain = [key]
        while (its := self._named.get(chain[-1])) and (into := self.known.get(its.same_as or "")):
            if (key := into.name.casefold()) in chain:  # two computers merged them opposite ways
                return chain[: chain.index(min(chain[chain.index(key) :])) + 1]
            chain.append(key)
        return chain


def _combined(records: list[Person], fields: Iterable[str]) -> Person:
    """The first record, with the latest choice of each of these fields."""
    chosen: dict[str, Any] = {}
    changed = dict(records[0].changed)
    for what in set(fields) - {"changed"} if records[1:] else ():
        latest = max(
            records,
            key=lambda e: (e.changed.get(what, 0), -e.since, msgspec.json.encode(getattr(e, what))),
        )
        chosen[what] = getattr(latest, what)
        changed |= {what: latest.changed[what]} if what in latest.changed else {}
    return structs.replace(records[0], **chosen, changed=changed)
