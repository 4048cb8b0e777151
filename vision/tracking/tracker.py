"""Watches frames, and reports evidence. It decides nothing about the game."""

import itertools
import statistics
from collections import deque

import cv2
from cv2.typing import MatLike

from vision.reading import doubt, way_up
from vision.reading.family import Lesson
from vision.reading.finder import Spot
from vision.reading.layout import Picture
from vision.reading.pyramid import Pyramid
from vision.reading.reader import Reader
from vision.reading.results import Die, Point, Reading
from vision.tracking import evidence
from vision.tracking.background import Background
from vision.tracking.die_width import DieWidth
from vision.tracking.evidence import Cause, Line
from vision.tracking.following import Following
from vision.tracking.foreground import Foreground
from vision.tracking.handling import Handling
from vision.tracking.light import Bands
from vision.tracking.moments import Moment
from vision.tracking.observation import SIDE
from vision.tracking.observed_frame import ObservedFrame
from vision.tracking.rests import TrackedRest
from vision.tracking.search import Search
from vision.tracking.settling import is_awaited, settled

# In seconds of the frames' own time.
BETWEEN_FRAMES = 0.055
IDLE, BETWEEN_IDLE_FRAMES = 0.7, 0.19
BETWEEN_SEARCHES = 0.19  # for dice, while none is seen to roll
SLOW = 0.4  # between two frames: a throw can pass in a few such steps
STALL = 2.0
HISTORY = 2.5
LEAST_HEAT = 0.3  # of a spot that may be a die in flight
USUAL_WIDTH = SIDE / 20  # of a die, until one has been seen
LEANS = 12  # of the latest dice to land, which show which way up the camera is


class Tracker:
    def __init__(
        self, reader: Reader | None = None, first_id: int = 1, handling: Handling | None = None
    ) -> None:
        reader = reader or Reader()
        self._ids, self._search = itertools.count(first_id), Search(reader)
        self._following, self._handling = Following(reader.faces), handling or Handling()
        self._background: Background | None = None
        self._history: deque[Foreground] = deque()
        self._frame: ObservedFrame | None = None
        self._width, self._bands = DieWidth(), Bands()
        self._leans: deque[Point] = deque(maxlen=LEANS)
        self._cause: Cause | None = None  # of the gap that the next frame ends
        self._moved_at, self._found, self._searched = 0.0, 0.0, False
        self._reported: dict[TrackedRest, object] = {}
        self.landed: list[TrackedRest] = []  # the rests that the last frame brought

    @property
    def moving(self) -> bool:
        recent = itertools.islice(reversed(self._history), 4)
        return any(
            cv2.countNonZero(e.observation.motion) > e.observation.motion.size / 1000
            for e in recent
        )

    @property
    def have_landed(self) -> bool:
        """Whether the last frame brought dice that had tumbled."""
        return bool(self.landed and self._handling.tumbled)

    @property
    def rests(self) -> list[TrackedRest]:
        return [rest for rest in self._following.rests if rest.id]

    @property
    def dice(self) -> dict[int, Die]:
        """Whatever is in sight and may be a die, by its rest, as the last frame has it."""
        frame, lying = self._frame, (rest for rest in self.rests if not rest.ending)
        return {r.id: frame.die(r.die, r.place) for r in lying if frame and r.die}

    @property
    def lessons(self) -> dict[int, Lesson]:
        """What could be learnt from each rest in sight."""
        return {r.id: r.readings[-1].face.lesson for r in self.rests if r.readings and not r.ending}

    @property
    def reading(self) -> Reading:
        real = {rest.id: rest.real for rest in self.rests}
        dice = sorted(self.dice.items(), key=lambda each: each[1].x)
        plain = (die for rest, die in dice if real[rest] > doubt.A_DIE)
        faint = (die for rest, die in dice if doubt.A_SUSPECT < real[rest] <= doubt.A_DIE)
        return Reading(tuple(plain), tuple(faint))

    def interrupt(self, cause: Cause) -> None:
        """Notes that no frames will come for a while, or that the next are of another view."""
        self._cause = self._cause or cause

    def wants(self, time: float) -> bool:
        """Whether a frame of this time would be looked at. Others need not be decoded."""
        if not self._frame or self._cause:
            return True
        last = self._frame.observation.time
        return time - last >= (
            BETWEEN_IDLE_FRAMES if last - self._moved_at > IDLE else BETWEEN_FRAMES
        )

    def see(self, picture: Picture, time: float) -> list[Line]:
        """The evidence that this frame adds. Times must rise."""
        self.landed = []
        if not self.wants(time):
            return []
        turns = way_up.shown_by(self._leans)
        pyramid, thumbnail = _shrunk(picture, turns)
        lines = self._gap(thumbnail.shape, time)
        if self._background is None:
            shift = self._frame.observation.shift if self._frame else (0, 0)
            self._background, self._moved_at = Background(thumbnail, time, shift), time
        evened = self._bands.without(picture, thumbnail, self._background.observation)
        if evened is not None:
            pyramid, thumbnail = _shrunk(evened, turns)
        self._frame = frame = ObservedFrame(pyramid, self._background.see(thumbnail, time))
        self._search.see(frame)
        waiting = any(is_awaited(rest) for rest in self._following.rests)
        if frame.observation.moving:
            self._moved_at, self._searched = time, False
        busy = waiting or time - self._moved_at < 4 * BETWEEN_FRAMES
        spots = self._spots(frame, busy)
        places = [frame.place(spot.x, spot.y) for spot in spots if spot.heat > 0.4]
        places += [
            rest.place for rest in self._following.rests if rest.real > 0.5 and not rest.ending
        ]
        read = [rest.size for rest in self._following.rests if rest.sure] or [USUAL_WIDTH]
        foreground = Foreground.of(
            frame.observation, places, self._width.pixels or statistics.median(read)
        )
        self._history.append(foreground)
        while self._history[0].observation.time < time - HISTORY:
            self._history.popleft()
        if self._background.due:
            unreported = (rest.place for rest in self._following.rests if is_awaited(rest))
            self._background.learn(foreground.arms_holding(unreported))
        lying = [rest for rest in self.rests if not rest.ending]
        if busy or spots:
            self._follow(frame, spots, foreground)
        else:
            self._following.wait(self._history)
        likely = [complex(*frame.place(e.x, e.y)) for e in spots if e.heat > LEAST_HEAT]
        lost = [rest for rest in lying if rest.ending]
        handled = self._handling.see(Moment.of(foreground, likely), self.landed, lost)
        return [*lines, *self._changed_rests(time), *handled]

    def _gap(self, shape: tuple[int, ...], time: float) -> list[Line]:
        if self._frame is None:
            self._cause = None
            return []
        last = self._frame.observation
        cause, self._cause = self._cause, None
        if shape != last.small.shape:
            cause = cause or "view"
        elif time - last.time > SLOW:
            cause = cause or ("stall" if time - last.time > STALL else "slow")
        if cause and cause != "slow":
            self._background = None
            self._history.clear()
            self._search.forget()
        return [evidence.gap(last.time, time, cause)] if cause else []

    def _spots(self, frame: ObservedFrame, busy: bool) -> list[Spot]:
        """Searches each frame while dice roll, less often for arms alone, and once when still."""
        time, recent = frame.observation.time, itertools.islice(reversed(self._history), 2)
        rolling = any(loose.moving for each in recent for loose in each.loose)
        landing = any(not r.id and r.real > doubt.A_DIE for r in self._following.rests)
        width = self._width.pixels
        due = rolling or landing or not width or time - self._found >= BETWEEN_SEARCHES
        if not (due if busy else not self._searched):
            return []
        self._found, self._searched = time, self._searched or not busy
        in_sight = any(rest.sure and not rest.ending for rest in self.rests)
        if not (busy or (in_sight and self._width.trusted)):
            # The dice may be larger or smaller than was thought.
            return self._search.of_any_size(frame, finest=not width)
        if not busy:
            self._search.forget()  # a slow change shows no motion
        lost = (rest.place for rest in self.rests if rest.ending and rest.real > doubt.A_SUSPECT)
        return self._search.spots(frame, width, lost)

    def _follow(self, frame: ObservedFrame, spots: list[Spot], foreground: Foreground) -> None:
        history = list(self._history)
        width = self._width.pixels if self._width.trusted else None
        self._following.see(frame, spots, history, width)
        self.landed = settled(self._following.rests, foreground)
        for rest in self.landed:
            rest.id = next(self._ids)
            rest.look_back(history, self.rests)
        thrown = [rest for rest in self.landed if rest.sure and rest.clearance is not None]
        self._width.learn(rest.size for rest in thrown)
        self._leans += (rest.readings[-1].face.lean for rest in thrown)

    def _changed_rests(self, time: float) -> list[Line]:
        was, self._reported = (
            self._reported,
            {r: (r.ending, r.faces, r.misread) for r in self.rests},
        )
        changed = (rest for rest, now in self._reported.items() if was.get(rest) != now)
        width = self._width.pixels or USUAL_WIDTH
        return [evidence.rest(rest, width, time) for rest in sorted(changed, key=lambda r: r.began)]


def _shrunk(picture: Picture, turns: int) -> tuple[Pyramid, MatLike]:
    """Its pyramid, and its thumbnail."""
    pyramid = Pyramid(picture, turns)
    return pyramid, cv2.blur(pyramid.whole(SIDE / max(picture.shape[:2])), (2, 2))
