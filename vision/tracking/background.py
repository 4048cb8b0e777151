"""Learns what the table looks like with no arm over it. Dice at rest are part of it."""

import math
from dataclasses import replace

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.reading.layout import Floats
from vision.reading.results import Point
from vision.tracking import light, steadying
from vision.tracking.observation import SQUARE, Observation, largest

LEAST_CHANGE = 11  # of 255
FAINT = 0.5  # as a share of that
# In seconds.
BETWEEN_UPDATES = 0.3
THING_STILL = 0.7  # a die, a mug or a patch of light that keeps still this long is background
ARM_STILL = 5.0  # and so is a sleeve
BETWEEN_KEPT, MOST_KEPT = 4.0, 8  # earlier backgrounds, which show what such a thing covers


class Background:
    def __init__(self, thumbnail: MatLike, time: float, shift: Point = (0, 0)) -> None:
        nothing = np.zeros(thumbnail.shape[:2], np.uint8)
        small = _on_whole_pixels(thumbnail, shift)
        self.observation = Observation(time, shift, (1, 1, 1), small, small, nothing, nothing)
        self._moved_at: MatLike = np.zeros(nothing.shape, np.float32)  # seconds after the start
        self._start = self._updated = time
        self._relearnt = -math.inf  # all at once, in an upheaval
        self._landmarks: Floats | None = None  # of the table, found when they are next needed

    def see(self, thumbnail: MatLike, time: float) -> Observation:
        last = self.observation
        observation = _compared(last, thumbnail, time, last.shift)
        if cv2.countNonZero(observation.front):
            observation = _relit(self._steadied(observation, thumbnail))
        if observation.moving:
            np.putmask(self._moved_at, observation.motion.view(bool), time - self._start)
        self.observation = observation
        return observation

    def _steadied(self, observation: Observation, thumbnail: MatLike) -> Observation:
        """The same frame, with the camera's shift taken out if that explains it better."""
        last = self.observation
        if self._landmarks is None:
            self._landmarks = steadying.landmarks(last.table)
        marks = self._landmarks
        astray = steadying.disturbed(marks, observation.front) if len(marks) else 0
        if astray > steadying.QUORUM * len(marks) and (
            step := steadying.shift_between(observation.table, thumbnail, marks)
        ):
            shift = round(last.shift[0]) + step[0], round(last.shift[1]) + step[1]
            steadied = _compared(last, thumbnail, observation.time, shift)
            dx, dy = _whole_step(last.shift, shift)
            marks = np.clip(
                marks + np.array([dx, dy]), 0, np.subtract(observation.front.shape[::-1], 1)
            )
            if steadying.disturbed(marks, steadied.front) < astray:
                observation, self._landmarks = steadied, marks.astype(np.float32)
                self._moved_at = steadying.shifted(self._moved_at, dx, dy)
        return observation

    @property
    def due(self) -> bool:
        """Whether it is time to learn again."""
        return self.observation.time - self._updated >= BETWEEN_UPDATES

    def learn(self, arms: MatLike) -> None:
        """Takes into the background whatever has kept still in the latest observation."""
        observation = self.observation
        self._updated = observation.time
        busy = observation.motion
        if observation.upheaval:
            self._relearnt = observation.time
        elif cv2.countNonZero(observation.front):
            age = observation.time - self._start - self._moved_at
            # An upheaval takes in any arm, so what is still just after one is likelier its ghost.
            patience = THING_STILL if observation.time - self._relearnt < ARM_STILL else ARM_STILL
            # The inside of a plain sleeve never seems to move, so it goes by its edges.
            lately = cv2.dilate((age < patience).astype(np.uint8), SQUARE, iterations=12)
            restless = (age < THING_STILL).astype(np.uint8)
            arms = cv2.min(arms, lately)
            busy = cv2.dilate(
                cv2.max(arms, cv2.min(restless, observation.front)), SQUARE, iterations=2
            )
        earlier = observation.earlier
        if not earlier or observation.time - earlier[0].time >= BETWEEN_KEPT:
            earlier = replace(observation, earlier=()), *earlier[: MOST_KEPT - 1]
        table = cv2.copyTo(observation.table, busy, observation.small.copy())
        self.observation = replace(observation, table=table, earlier=earlier)
        self._landmarks = None


def _compared(last: Observation, thumbnail: MatLike, time: float, shift: Point) -> Observation:
    small, (dx, dy) = _on_whole_pixels(thumbnail, shift), _whole_step(last.shift, shift)
    table, before = (steadying.shifted(each, dx, dy, small) for each in (last.table, last.small))
    # Cameras change their exposure whenever a hand comes in, and lamps flicker.
    gain = light.gain(small, table, last.front)
    if gain != [1, 1, 1]:
        table, before = (cv2.transform(each, np.diag(gain)) for each in (table, before))
    step = largest(cv2.absdiff(small, before))
    least = LEAST_CHANGE + 2.5 * min(10, light.median(step[::8, ::8]))
    total = tuple(a * b for a, b in zip(last.gain, gain, strict=True))
    motion, front = _above(step, least), _front(small, table, least)
    return Observation(time, shift, total, small, table, motion, front, last.earlier, least)


def _relit(observation: Observation) -> Observation:
    """The same frame, against a background in its own light if that explains an upheaval."""
    if not observation.upheaval:
        return observation
    table = light.relit(observation)
    front = _front(observation.small, table, observation.least)
    relit = replace(observation, table=table, front=front)
    return observation if relit.upheaval else relit


def _front(small: MatLike, table: MatLike, least: float) -> MatLike:
    away = largest(cv2.absdiff(small, table))
    # A hand may be nearly the table's colour, but then it differs a little everywhere.
    return cv2.max(_above(away, least), cv2.blur(_above(away, least * FAINT), (7, 7)))


def _on_whole_pixels(thumbnail: MatLike, shift: Point) -> MatLike:
    return steadying.shifted(thumbnail, round(shift[0]) - shift[0], round(shift[1]) - shift[1])


def _whole_step(old: Point, new: Point) -> tuple[int, int]:
    return round(new[0]) - round(old[0]), round(new[1]) - round(old[1])


def _above(values: MatLike, least: float) -> MatLike:
    return cv2.threshold(values, least, 1, cv2.THRESH_BINARY)[1]
