"""A rest: one die lying in one place, from the observation that finds it until it has gone."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.reading.doubt import Verdict
from vision.reading.layout import Floats
from vision.reading.results import Die, Point
from vision.tracking import motion
from vision.tracking.foreground import Foreground
from vision.tracking.observation import Observation, largest

Ending = Literal["", "hidden", "lifted", "knocked"]

MOST_READINGS = 5
# The share of its probability that a reading spreads evenly over all faces, by its doubt.
SPREAD = {"": 0.003, "unclear": 0.08, "pips disagree": 0.15}
WIDEST_SPREAD = 0.3
# Correlations of two thumbnails of one die: in frames that follow each other, and across a hand.
ALIKE, SAME = 0.9, 0.96
CHANGED, MOST_CHANGED = 25, 0.15  # a pixel's change, of 255; and the share of such pixels
BARE = 0.1  # the share of a bare patch of table that may have changed at all
ROLLED_IN = 0.9  # the least chance that a thing is a die, if it rolled in as one
COVERING = 1.1  # die widths from an arm to the middle of a die that it may hide


class Patch(NamedTuple):
    """A die's worth of the background."""

    pixels: MatLike
    gain: tuple[float, ...]
    reach: float

    @classmethod
    def of(cls, observation: Observation, place: Point, size: float) -> "Patch":
        pixels = observation.around(observation.table, place, size / 2)
        return cls(pixels.copy(), observation.gain, size / 2)

    def shows_in(self, observation: Observation, place: Point) -> bool:
        now = observation.around(observation.small, place, self.reach)
        if now.shape != self.pixels.shape or not now.size:
            return False
        lit = cv2.transform(self.pixels, np.diag(np.divide(observation.gain, self.gain)))
        return bool((largest(cv2.absdiff(now, lit)) > observation.least).mean() < BARE)


@dataclass(eq=False)
class TrackedRest:
    place: Point
    size: float
    heat: float  # the finder's
    template: MatLike = field(repr=False)
    found: float
    seen: float
    shown: float  # since when it has been in sight with no break
    began: float = 0  # which looking back may put before it was found
    clearance: float | None = None  # from the nearest arm as it stopped; None if that was unseen
    motion: Floats | None = field(default=None, repr=False)  # round it as it came, for the net
    id: int = 0  # 0 until it is reported
    ending: Ending = ""
    handled: bool = False  # an arm has been over it since it was last seen
    under: Patch | None = field(default=None, repr=False)  # the table, before it came
    bared: bool = False  # that table has been seen in its place, so any die there now is another
    rolled_in: bool = False  # it is like the dice, and was seen to roll to its place
    read: float = -math.inf
    stale: bool = True  # it may read differently now
    readings: deque[Verdict] = field(default_factory=lambda: deque(maxlen=MOST_READINGS))
    die: Die | None = None  # the best reading, about the origin
    real: float = 0  # the chance that it is a die
    faces: tuple[float, ...] = ()  # the probability of each of 1 to 6
    # Chances, as the visits have been judged.
    misread: float = 0  # it was still moving, or partly covered, and shows some other face
    tumbled: float = 0
    went_on: float = 0  # a later rest is the same die

    @property
    def sure(self) -> bool:
        return self.die is not None and not self.die.doubt

    @property
    def colour(self) -> Sequence[float]:
        return self.readings[-1].face.colour

    def _vote(self) -> None:
        reals = [each.real for each in self.readings]
        # Blur and fingers spoil a reading far oftener than they improve one.
        self.real = (max(reals) + sum(reals) / len(reals)) / 2
        trusted = [each for each in self.readings if not each.die.doubt] or self.readings
        total = np.zeros(6)
        for face, real, die in trusted:
            odds = np.array(face.odds[1:]) + 1e-9
            # Counted pips make a face far surer than the net says. A template has had its say.
            odds[die.value - 1] += odds.sum() * (20 if not die.doubt and not face.unaided else 0.3)
            spread = SPREAD.get(die.doubt, WIDEST_SPREAD)
            total += (real + 1e-6) * ((1 - spread) * odds / odds.sum() + spread / 6)
        # Rolling in shows that it is a die, but says nothing of its face.
        read, self.real = self.real, max(self.real, ROLLED_IN * self.rolled_in)
        unread = 1 - read / self.real if self.real > read else 0
        self.faces = tuple(((1 - unread) * total / total.sum() + unread / 6).tolist())

    def add(self, verdict: Verdict, zoom: float) -> None:
        """`zoom` takes the reading's pixels to the table's."""
        if self.sure and verdict.die.doubt:  # a finger or a shadow never spoils what was sure
            return
        self.readings.append(verdict)
        self._vote()
        value = int(np.argmax(self.faces)) + 1
        if verdict.die.value == value or self.die is None:
            self.die = verdict.die.moved(-verdict.die.x, -verdict.die.y).moved(zoom=zoom)

    def lies_as(self, die: Die) -> bool:
        """Whether a die, about the origin, shows this face at this angle."""
        if self.die is None or self.die.value != die.value:
            return False
        near = (any(math.dist(a, b) < 0.15 * self.size for b in self.die.pips) for a in die.pips)
        return not self.die.pips or all(near)

    def show(self, time: float) -> None:
        self.shown = time if self.ending else self.shown
        self.seen, self.ending, self.handled = time, "", False

    def lose(self, history: Sequence[Foreground]) -> None:
        """Marks it hidden, lifted or knocked, since the latest observation does not show it."""
        now = history[-1]
        if self.ending in ("lifted", "knocked"):
            return
        covered = now.observation.upheaval or now.clearance(self.place) < COVERING
        self.handled |= covered
        if covered or not self.ending:  # one observation may merely be blurred
            self.ending = "hidden"
        else:
            self.ending = "lifted" if self.handled else "knocked"

    def look_back(self, history: Sequence[Foreground], others: Iterable["TrackedRest"]) -> None:
        """Works out when it came, and how far off any arm was. A hand may have passed since."""
        now, first = history[-1].observation, len(history) - 1
        near = (
            e for e in others if e is not self and math.dist(e.place, self.place) < self.size / 2
        )
        vacated = max((each.seen for each in near if each.ending), default=-math.inf)
        for i, then in reversed(list(enumerate(history))):
            if then.observation.time >= self.found:
                first = i
            elif then.observation.time <= vacated:
                break
            elif self._likeness(now, then.observation) > (ALIKE if first == i + 1 else SAME):
                first = i
            elif then.clearance(self.place) > COVERING:
                break
        self.began = history[first].observation.time
        if landing := history[max(0, first - 2) : first]:
            self.clearance = min(
                0 if e.observation.upheaval else e.clearance(self.place) for e in landing
            )
        self.motion = motion.features(history, self.place, self.size, self.began)
        self.under = Patch.of(history[first].observation, self.place, self.size)
        if self.under.shows_in(now, self.place):  # it had joined the background already
            self.under = None

    def look_under(self, observation: Observation) -> None:
        """Notes whether the table shows where it lay."""
        self.bared = self.under is not None and self.under.shows_in(observation, self.place)

    def _likeness(self, a: Observation, b: Observation) -> float:
        one, other = (each.around(each.small, self.place, 0.6 * self.size) for each in (a, b))
        if one.shape != other.shape or not one.size:
            return 0
        # A correlation alone would match bare table, if that is very plain or boldly patterned.
        lit = cv2.transform(other, np.diag(np.divide(a.gain, b.gain)))
        if (largest(cv2.absdiff(one, lit)) > CHANGED).mean() > MOST_CHANGED:
            return 0
        likeness = cv2.matchTemplate(one, other, cv2.TM_CCOEFF_NORMED)[0, 0]
        return float(likeness) if other.std() > one.std() / 2 else 0
