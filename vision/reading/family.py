"""What has been learnt of one family's dice: their colours, and the faces that were corrected."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from msgspec import Meta

from vision.reading import patterns
from vision.reading.layout import Floats

Colour = tuple[float, ...]

MOST_LESSONS = 90
ENOUGH_SEEN = 4  # sure looks at one face of one colour
MOST_TOLD = 6  # of one face
# Correlations of two patterns.
ALIKE, PLAINLY_ALIKE, UNMISTAKABLE, IDENTICAL = 0.7, 0.78, 0.9, 0.985
MARGIN = 0.03  # over any lesson of another face


@dataclass(frozen=True)
class Lesson:
    value: Annotated[int, Meta(ge=1, le=6)]
    colour: tuple[float, float, float]
    pattern: Annotated[
        patterns.Pattern, Meta(min_length=patterns.LENGTH, max_length=patterns.LENGTH)
    ]
    pipped: bool  # its pips were plain to see
    told: bool = False  # by a player; or else it was read for sure


class Recalled(NamedTuple):
    value: int
    sure: bool


class KnownFaces(NamedTuple):
    """Of the family's dice of one colour."""

    pipped: frozenset[int] = frozenset()  # the faces that have been seen to bear pips
    emblem: int | None = None  # the one face that a player has said bears something else
    printed: bool = False  # several faces do, so none of them is an emblem


NOTHING_KNOWN = KnownFaces()


@dataclass(frozen=True)
class Family:
    lessons: tuple[Lesson, ...] = ()  # the oldest first

    def seen(self, lessons: Iterable[Lesson]) -> "Family":
        """With dice that were read for sure, until each face has been seen often enough."""
        family = self
        for lesson in lessons:
            same = (e for e in family._of(lesson.colour) if e.value == lesson.value and not e.told)
            family = family._with(lesson) if len(list(same)) < ENOUGH_SEEN else family
        return family

    def told(self, lesson: Lesson, value: int) -> "Family":
        """The newest word stands over an older one about the same face, but never over its pips."""
        row = patterns.rows_of([lesson.pattern])
        alike = patterns.likeness(row, [e.pattern for e in self.lessons]) if self.lessons else []
        kept = [
            each
            for each, likeness in zip(self.lessons, alike, strict=True)
            if (each.value == value and each.pattern != lesson.pattern)  # one look counts once
            or likeness < (IDENTICAL if each.pipped and not each.told else UNMISTAKABLE)
        ]
        surplus = [each for each in kept if each.told and each.value == value][: 1 - MOST_TOLD]
        family = Family(tuple(each for each in kept if each not in surplus))
        return family._with(replace(lesson, value=value, told=True))

    def without(self, pattern: patterns.Pattern) -> "Family":
        return Family(tuple(each for each in self.lessons if each.pattern != pattern))

    def owns(self, colour: Colour) -> bool | None:
        """Whether the family has dice of this colour. None until enough have been seen."""
        return True if self._of(colour) else False if len(self.lessons) >= 6 else None

    def faces_of(self, colour: Colour) -> KnownFaces:
        own = self._of(colour)
        pipped = frozenset(each.value for each in own if each.pipped)
        told = {each.value for each in own if each.told and not each.pipped} - pipped
        numerals = {each.value for each in own if not each.pipped} - pipped - {1}
        emblem = min(told) if pipped and len(told) == 1 else None
        return KnownFaces(pipped, emblem, len(told | numerals) > 1)

    def has_been_told(self, colour: Colour) -> bool:
        return any(each.told for each in self._of(colour))

    def has_been_told_of(self, rows: Floats, colour: Colour) -> bool:
        """Whether this very face has been corrected."""
        told = [each.pattern for each in self._of(colour) if each.told]
        return bool(max(patterns.likeness(rows, told)) > UNMISTAKABLE)

    def recall(self, rows: Floats, colour: Colour) -> Recalled | None:
        """One correction gives a guess, which is asked about. Two that agree are sure."""
        own = self._of(colour)
        ranked = sorted(
            zip(patterns.likeness(rows, [each.pattern for each in own]), own, strict=True),
            key=lambda pair: -pair[0],
        )
        best, lesson = ranked[0]
        if best < ALIKE or not any(e.told and e.value == lesson.value for e in own):
            return None
        rival = max((its for its, each in ranked if each.value != lesson.value), default=0)
        agreeing = sum(e.told and e.value == lesson.value and its > ALIKE for its, e in ranked)
        # While some faces are unknown, this may be one of those.
        least = PLAINLY_ALIKE if len({each.value for each in own}) == 6 else UNMISTAKABLE
        return Recalled(lesson.value, agreeing > 1 and best > max(least, rival + MARGIN))

    def _of(self, colour: Colour) -> list[Lesson]:
        return [each for each in self.lessons if of_one_colour(each.colour, colour)]

    def _with(self, lesson: Lesson) -> "Family":
        lessons = [*self.lessons, lesson]
        if len(lessons) > MOST_LESSONS:  # what was told is dearer
            lessons.remove(min(lessons, key=lambda each: each.told))
        return Family(tuple(lessons))


def of_one_colour(a: Colour, b: Colour) -> bool:
    """Whether two dice may be of one colour, at any two places or times of an evening."""
    return same_colour(a, b, 2.5, 0.16)


def same_colour(a: Colour, b: Colour, brighter_by: float, tinted_by: float) -> bool:
    brighter = (sum(a) + 30) / (sum(b) + 30)
    tint = math.dist(a, [part * brighter for part in b]) / (sum(a) + 30)
    return 1 / brighter_by < brighter < brighter_by and tint < tinted_by
