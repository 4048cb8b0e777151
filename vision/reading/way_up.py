"""Which way up a picture is, by how its dice lean.

A tilted camera sees a die's sides below its top, and the nets go by that. With the camera on its
side or upside down, they would take a side for the top.
"""

import cmath
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from vision.reading import doubt
from vision.reading.doubt import Verdict
from vision.reading.face import Face
from vision.reading.face_reader import FaceReader
from vision.reading.finder import Box, Finder, Spot
from vision.reading.layout import FINDER_DIE
from vision.reading.pyramid import Pyramid
from vision.reading.results import Point, Reading

# Leans, as sines of the angle from straight down.
TILTED = 0.4  # under this the sides hardly show, so any way up will do
STEEP = 0.65  # over this a side can pass for the top
ENOUGH = 3  # dice, to judge by
# As shares of one plain die's worth, tuned on the exam.
ASKEW, DOUBTED = 0.8, 0.3
AS_IT_CAME = 0.15  # the lead that a picture has for being left as it is
CLOSE = 0.6  # a way that is no further behind is a rival


class Way(NamedTuple):
    """A few of a picture's dice, as they are read after so many turns."""

    turns: int
    dice: Sequence[Verdict]

    @classmethod
    def of(cls, pyramid: Pyramid, faces: list[Face]) -> "Way":
        verdicts = doubt.verdicts(faces, pyramid)
        return cls(pyramid.turns, [each for each in verdicts if each.real > doubt.A_DIE])

    @property
    def worth(self) -> float:
        """The sum of how plain each die is, and of how nearly it leans straight up."""
        leans = (complex(*each.face.lean) * (-1j) ** self.turns for each in self.dice)
        askew = sum(abs(lean) + lean.imag for lean in leans)
        plain = sum(face.spot.heat * face.odds[face.value] for face, _, _ in self.dice)
        return plain - ASKEW * askew - DOUBTED * sum(bool(each.die.doubt) for each in self.dice)


def shown_by(leans: Collection[Point]) -> int:
    """The quarter turns that set a camera upright, given the leans of dice that it has seen."""
    return _turns(sum(complex(*e) for e in leans) / len(leans)) if len(leans) >= ENOUGH else 0


def likeliest(pyramid: Pyramid, tops: list[Face], finder: Finder, faces: FaceReader) -> list[Way]:
    """The best way up and then its rivals, for a picture in which these tops were found."""
    leans = [complex(*top.lean) for top in tops]
    steep = any(abs(lean) > STEEP for lean in leans)
    if not (others := {1, 2, 3} if steep else set(map(_turns, leans)) - {0}):
        return [Way(0, [])]
    tops = sorted(tops, key=lambda top: -math.hypot(*top.lean))[:ENOUGH]
    ways = [Way.of(pyramid, tops)]
    for turned in map(pyramid.turned, sorted(others)):
        spots = _marked_again(turned, [top.spot for top in tops], finder)
        ways.append(Way.of(turned, faces.look(turned, spots)))
    spread = math.sqrt(len(tops))  # of a sum over so many dice
    worths = {way.turns: way.worth / spread + AS_IT_CAME * (not way.turns) for way in ways}
    ways.sort(key=lambda way: -worths[way.turns])
    return [way for way in ways if worths[ways[0].turns] - worths[way.turns] < CLOSE]


def contested(reading: Reading, ways: Iterable[Way]) -> Reading:
    """With a doubt on each die that one of these ways reads as another face."""
    others = [each.die for way in ways for each in way.dice]
    nearest = ((min(reading.dice, key=other.gap), other) for other in others if reading.dice)
    disputed = {die for die, other in nearest if die.gap(other) < 1 and die.value != other.value}
    dice = (replace(e, doubt=e.doubt or "unclear") if e in disputed else e for e in reading.dice)
    return replace(reading, dice=tuple(dice))


def _marked_again(pyramid: Pyramid, dice: list[Spot], finder: Finder) -> list[Spot]:
    """The finder's likeliest mark on each of these dice, whichever face that is on."""
    size = median(die.size for die in dice)
    boxes = (Box(die.x - size, die.y - size, die.x + size, die.y + size) for die in dice)
    spots = finder.find_within(pyramid, FINDER_DIE / size, boxes)
    on_each = (
        [e for e in spots if math.dist(e[:2], die[:2]) < size and e.size_gap(die) < 0.5]
        for die in dice
    )
    return sorted({marks[0] for marks in on_each if marks})


def _turns(lean: complex) -> int:
    return round(cmath.phase(lean * 1j) / (math.pi / 2)) % 4 if abs(lean) > TILTED else 0
