"""Follows the rests from frame to frame. The nets are asked only about what has changed."""

import math
import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2

from vision.reading import doubt
from vision.reading.face import DIE_SHAPED, Face
from vision.reading.face_reader import FaceReader
from vision.reading.finder import Spot
from vision.reading.results import Point
from vision.tracking import rolling
from vision.tracking.foreground import Foreground
from vision.tracking.observation import Observation
from vision.tracking.observed_frame import ObservedFrame, TemplateMatch
from vision.tracking.rests import ROLLED_IN, TrackedRest

# Correlations with a rest's template.
UNCHANGED = 0.96
STOPPED = 0.9
STILL_THERE = 0.85
# In die widths.
STILL = 0.1  # that a die at rest may seem to wander
SAME_PLACE = 0.35
ONE_DIE = 0.6  # two spots as near as this are on the same die
# In seconds.
BETWEEN_READINGS = 0.12
REMEMBERED = {"hidden": 120.0, "": 120.0, "lifted": 4.0, "knocked": 15.0}
MOST_RESTS = 80
AVERAGED = 5  # frames
VOUCHING = 24  # the latest sure readings, which vouch for a thing like them


class Following:
    def __init__(self, faces: FaceReader) -> None:
        self.rests: list[TrackedRest] = []
        self._faces = faces
        self._earlier: deque[ObservedFrame] = deque(maxlen=AVERAGED - 1)
        self._sure: deque[Face] = deque(maxlen=VOUCHING)

    def see(
        self,
        frame: ObservedFrame,
        spots: Sequence[Spot],
        history: Sequence[Foreground],
        die_width: float | None,
    ) -> None:
        """`die_width` is that of the family's dice on the table, once it is known."""
        time = frame.observation.time
        self._match(frame, history)
        if die_width:
            lying = (rest.place for rest in self.rests if not rest.ending)
            marked = [*lying, *(frame.place(spot.x, spot.y) for spot in spots)]
            rolled = rolling.unmarked(history, marked)
            spots = [*spots, *(frame.spot(place, die_width, DIE_SHAPED) for place in rolled)]
        for spot in spots:
            place, size = frame.place(spot.x, spot.y), spot.size * frame.zoom
            if not any(_explains(rest, place, size) for rest in self.rests):
                template = frame.template(place, size)
                self.rests.append(TrackedRest(place, size, spot.heat, template, time, time, time))
        self._read(frame, die_width and die_width / frame.zoom, history)
        self._earlier.append(frame)
        for rest in [each for each in self.rests if not each.id and each.read == time]:
            self._recognise(rest, history[-1])
        kept = (rest for rest in self.rests if time - rest.seen < REMEMBERED[rest.ending])
        kept = (rest for rest in kept if rest.id or not self._doubles(rest))
        self.rests = sorted(kept, key=lambda rest: (not rest.id, -rest.seen, -rest.heat))[
            :MOST_RESTS
        ]

    def wait(self, history: Sequence[Foreground]) -> None:
        """Carries the rests over an observation in which nothing has moved."""
        for rest in self.rests:
            if rest.ending:
                rest.lose(history)
            else:
                rest.show(history[-1].observation.time)

    def _match(self, frame: ObservedFrame, history: Sequence[Foreground]) -> None:
        time = frame.observation.time
        for rest in (each for each in self.rests if each.ending and not each.bared):
            rest.look_under(frame.observation)
        sought = [e for e in self.rests if e.ending in ("", "hidden") and not e.bared]
        arm = history[-1].any_arm  # with none, every rest is matched, to show the camera's drift
        matches = {
            rest: TemplateMatch(1, (0, 0))
            if arm and _undisturbed(rest, frame.observation)
            else frame.match(rest.template, rest.place, rest.size)
            for rest in sought
        }
        dx, dy = (0, 0) if arm else _drift(matches)
        for rest in self.rests:
            rest.place = rest.place[0] + dx, rest.place[1] + dy
        for rest in (each for each in self.rests if each.bared):
            rest.lose(history)
        for rest, (likeness, step) in matches.items():
            slack = (2 * STILL if rest.id else STILL) * rest.size
            least = UNCHANGED if rest.ending else STILL_THERE if rest.id else STOPPED
            if likeness > least and math.dist(step, (dx, dy)) < slack:
                rest.show(time)
                if likeness < UNCHANGED and not rest.sure:
                    rest.stale, rest.template = True, frame.template(rest.place, rest.size)
            elif rest.id:
                rest.lose(history)
            else:
                self.rests.remove(rest)

    def _read(
        self, frame: ObservedFrame, die_size: float | None, history: Sequence[Foreground]
    ) -> None:
        time = frame.observation.time
        lying = [rest for rest in self.rests if not rest.ending and rest.found < time]
        due = [rest for rest in lying if rest.stale and time - rest.read >= BETWEEN_READINGS]
        if not due:
            return
        faces = self._look_at(due, frame)
        known = [
            replace(r.readings[-1].face, spot=frame.spot(r.place, r.size, r.heat))
            for r in lying
            if r.readings and r.real > doubt.A_DIE and r not in due
        ]
        for rest in due:
            rest.read, rest.stale = time, False
        verdicts = doubt.verdicts(known + faces, frame.pyramid, die_size)
        dice = [each.face for each in verdicts if each.real > doubt.TRUSTED]
        self._sure += (e.face for e in verdicts if e.face not in known and not e.die.doubt)
        for verdict in verdicts:
            if any(verdict.face is each for each in faces):
                place = frame.place(verdict.die.x, verdict.die.y)
                rest = min(due, key=lambda each: math.dist(each.place, place))
                if not rest.readings and verdict.real > doubt.A_SUSPECT:
                    # The finder may mark a die at twice its width, too coarse to show it move.
                    rest.place, rest.size = place, verdict.die.size * frame.zoom
                    rest.template = frame.template(place, rest.size)
                if verdict.real < ROLLED_IN and rolling.is_fellow(verdict.face, dice, self._sure):
                    rest.rolled_in |= rolling.rolled_to(rest.place, rest.found, history)
                rest.add(verdict, frame.zoom)
                # Even a sure first reading may be of a die that had not quite stopped.
                wanted = 1 if rest.real < 0.05 else 2 if rest.sure else 3
                rest.stale = len(rest.readings) < wanted and not (rest.sure and verdict.die.doubt)

    def _look_at(self, rests: Sequence[TrackedRest], frame: ObservedFrame) -> list[Face]:
        """A die in doubt is read from the mean of its last few frames, which has less grain."""
        spots = {rest: frame.spot(rest.place, rest.size, rest.heat) for rest in rests}
        doubted = [e for e in rests if e.readings and not e.sure and e.real > doubt.A_SUSPECT]
        faces = self._faces.read(frame.pyramid, [spots[e] for e in rests if e not in doubted])
        if doubted:
            since = max(rest.shown for rest in doubted)
            mean = frame.mean_with(e for e in self._earlier if e.observation.time >= since)
            faces += self._faces.read(mean, [spots[rest] for rest in doubted])
        return faces

    def _doubles(self, rest: TrackedRest) -> bool:
        """Whether a better rest is the same die: the finder may mark one twice, or its side."""
        rank = rest.real, id(rest)
        better = (
            e for e in self.rests if (e.real, id(e)) > rank or (e.id and e.real > doubt.A_DIE)
        )
        near = (e for e in better if math.dist(e.place, rest.place) < ONE_DIE * e.size)
        return rest.real > 0.05 and any(not each.ending for each in near)

    def _recognise(self, new: TrackedRest, foreground: Foreground) -> None:
        """Gives an old rest its place back, if this is the same die in a new light."""
        if new.die is None or new.real < doubt.A_SUSPECT:
            return
        for old in (e for e in self.rests if e.id and e.ending and e.die and not e.bared):
            gap, away = math.dist(old.place, new.place) / new.size, new.found - old.seen
            unmoved = gap < 1.5 * STILL and old.lies_as(new.die)
            nudged = gap < SAME_PLACE and away < 0.5 and old.faces[new.die.value - 1] > 0.3
            # What a finger half hides reads as another face, or as none.
            spoilt = gap < 2 * STILL and old.ending == "hidden"
            if unmoved or nudged or (spoilt and not new.sure):
                old.place, old.size, old.template = new.place, new.size, new.template
                old.stale = not old.sure
                old.show(new.seen)
                if nudged and new.sure:
                    old.add(new.readings[-1], new.die.size / new.readings[-1].die.size)
            elif not (spoilt and foreground.clearance(new.place) < 1):
                continue
            self.rests.remove(new)
            return


def _undisturbed(rest: TrackedRest, observation: Observation) -> bool:
    """Whether it was in the last observation, and nothing round it has changed since."""
    masks = (
        observation.around(mask, rest.place, rest.size)
        for mask in (observation.front, observation.motion)
    )
    return not rest.ending and all(mask.size and not cv2.countNonZero(mask) for mask in masks)


def _explains(rest: TrackedRest, place: Point, size: float) -> bool:
    """Whether a spot is this rest. One that is no die must not mask a die beside it."""
    if rest.ending:
        return False
    gap = math.dist(rest.place, place) / max(size, rest.size)
    if rest.real > doubt.A_DIE:
        return gap < ONE_DIE
    return gap < 2 * STILL and 0.75 < size / rest.size < 1 / 0.75


def _drift(matches: dict[TrackedRest, TemplateMatch]) -> Point:
    """How far all dice have moved together, over a table too plain to steady the picture by."""
    found = {r: m.step for r, m in matches.items() if m.likeness > STILL_THERE and r.heat > 0.5}
    if len(found) < 2:
        return 0, 0
    dx, dy = (statistics.median(axis) for axis in zip(*found.values(), strict=True))
    agreeing = [r for r, step in found.items() if math.dist(step, (dx, dy)) < STILL * r.size]
    moved = [r for r in agreeing if found[r] != (0, 0)]
    return (dx, dy) if len(moved) > max(1, len(found) / 2) else (0, 0)
