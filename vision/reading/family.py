"""What has been learnt of one family's dice: their colours, and the faces that were corrected."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from vision.reading import patterns
from vision.reading.layout import Floats

Colour = tuple[float, ...]

MOST_LESSONS = 90
ENOUGH_SEEN = 2  # sure looks at one face of one colour
MOST_TOLD = 6  # of one face
# Correlations of two patterns.
ALIKE, PLAINLY_ALIKE, IDENTICAL = 0.72, 0.8, 0.985
MARGIN = 0.03  # over any lesson of another face


@dataclass(frozen=True)
class Lesson:
    value: Annotated[int, Meta(ge=1, le=6)]
    colour: tuple[float, float, float]
    pattern: Annotated[patterns.Pattern, Meta(min_length=patterns.LENGTH, max_length=patterns.LENGTH)]
    pipped: bool  # its pips were plain to see
    told: bool = False  # by a player; or else it was read for sure


class Recalled(NamedTuple):
    value: int
    sure: bool


@dataclass(frozen=True)
class Family:
    lessons: tuple[Lesson, ...] = ()  # the oldest first

    def seen(self, lesson: Lesson) -> "Family":
        same = (e for e in self._of(lesson.colour) if e.value == lesson.value and not e.told)
        return self._with(lesson) if lesson.pipped and len(list(same)) < ENOUGH_SEEN else self

    def told(self, lesson: Lesson, value: int) -> "Family":
        """The newest word stands over an older one about the same face, but never over its pips."""
        row = np.array([lesson.pattern], np.float32) / patterns.SCALE
        alike = patterns.likeness(row, [e.pattern for e in self.lessons]) if self.lessons else []
        kept = [
            each
            for each, likeness in zip(self.lessons, alike, strict=True)
            if likeness < (PLAINLY_ALIKE + 0.1 if each.told and each.value != value else IDENTICAL)
        ]
        surplus = [each for each in kept if each.told and each.value == value][: 1 - MOST_TOLD]
        family = Family(tuple(each for each in kept if each not in surplus))
        return family._with(replace(lesson, value=value, told=True))

    def without(self, pattern: patterns.Pattern) -> "Family":
        return Family(tuple(each for each in self.lessons if each.pattern != pattern))

    def owns(self, colour: Colour) -> bool | None:
        """Whether the family has dice of this colour. None until enough have been seen."""
        return True if self._of(colour) else False if len(self.lessons) >= 6 else None

    def has_emblem_for_one(self, colour: Colour) -> bool | None:
        """Whether dice of this colour have pips on other faces and none on the 1, if it is known."""
        own = self._of(colour)
        if any(e.pipped if e.value == 1 else e.told and not e.pipped for e in own):
            return False
        return True if any(each.pipped for each in own) else None

    def has_been_told(self, colour: Colour) -> bool:
        return any(each.told for each in self._of(colour))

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
        return Recalled(lesson.value, agreeing > 1 and best > max(PLAINLY_ALIKE, rival + MARGIN))

    def _of(self, colour: Colour) -> list[Lesson]:
        return [each for each in self.lessons if same_colour(each.colour, colour, 2.5, 0.16)]

    def _with(self, lesson: Lesson) -> "Family":
        lessons = [*self.lessons, lesson]
        if len(lessons) > MOST_LESSONS:  # what was told is dearer
            lessons.remove(min(lessons, key=lambda each: each.told))
        return Family(tuple(lessons))


def same_colour(a: Colour, b: Colour, brighter_by: float, tinted_by: float) -> bool:
    brighter = (sum(a) + 30) / (sum(b) + 30)
    tint = math.dist(a, [part * brighter for part in b]) / (sum(a) + 30)
    return 1 / brighter_by < brighter < brighter_by and tint < tinted_by
