"""Whose arm has the dice: where its owner sits, by a small net over all that hands did lately."""

import cmath
import math
from collections import deque
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import nets
from vision.tracking.hands import Colour, Hand
from vision.tracking.moments import Array, Moment

INPUTS = "clues", "ways", "colours", "there"
OUTPUTS = "bearing", "looks", "spreads", "misleads"
MOST_SIGHTINGS = 64
# In seconds.
LONGEST_IN_HAND, WITHDRAWING = 12.0, 0.6
BETWEEN_SIGHTINGS = 0.3  # of one hand
# In die widths, or their squares.
LEAST_MOTION, LEAST_REACH = 0.3, 1.5
TAKING = 5.0  # from a fingertip to a die that it may have taken
FAR = 15.0


class Sighting(NamedTuple):
    """One moving hand in one observation. Lengths are die widths."""

    time: float
    hand: Hand
    entry: complex  # from the middle of the picture
    middle: complex  # from the entry, as is the next
    tip: complex
    velocity: complex
    took: int  # dice that went out of sight
    company: int  # other hands


class Given(NamedTuple):
    """What the net is given, for each sighting."""

    clues: Array  # which are the same whichever way the picture is turned
    ways: Array  # in which it points
    colours: Array  # the brightness and hue of its skin, and of its sleeve
    there: Array  # whether each of the net's four means may take it in


class Traits(NamedTuple):
    bearing: float  # of its owner's seat, in degrees round the picture
    looks: list[float]  # its colours and its way of moving, in units by which people differ
    spreads: list[float]  # by which the bearing and each of those may be out
    misleads: float  # the chance that all of it does, as when the arm was someone else's


class Arms:
    def __init__(self) -> None:
        self._sightings: deque[Sighting] = deque(maxlen=6 * MOST_SIGHTINGS)
        self._last: tuple[float, Sequence[Hand]] = -math.inf, ()
        self._width = 1.0

    def see(self, moment: Moment, lost: Sequence[complex]) -> list[Hand]:
        """`lost` are where dice have just gone out of sight. Gives the hands that are busy."""
        time, hands, centre, width = moment.time, moment.hands, moment.centre, moment.width
        (then, before), self._last, self._width = self._last, (time, hands), width
        busy = [
            e
            for e in hands
            if e.motion > LEAST_MOTION and abs(e.tip - e.entry) > LEAST_REACH * width
        ]
        for hand in busy:
            was = min(before, key=lambda each: abs(each.entry - hand.entry), default=None)
            step = hand.middle - was.middle if was and time - then < BETWEEN_SIGHTINGS else 0
            ways = hand.entry - centre, hand.middle - hand.entry, hand.tip - hand.entry
            took = sum(abs(each - hand.tip) < TAKING * width for each in lost)
            entry, middle, tip, velocity = (each / width for each in (*ways, step / (time - then)))
            self._sightings.append(
                Sighting(time, hand, entry, middle, tip, velocity, took, len(hands) - 1)
            )
        return busy

    def behind(self, time: float, thrown: float, landing: complex | None) -> Given | None:
        """The clues to the arm behind dice that landed at this time and place, if one was seen.

        With no `landing`, the dice have yet to be thrown. They were last `thrown` at that time.
        """
        start = max(time - LONGEST_IN_HAND, thrown + WITHDRAWING)
        seen = [e for e in self._sightings if start < e.time < time + WITHDRAWING]
        # The last matter most, so it is the earlier ones that are thinned.
        half = MOST_SIGHTINGS // 2
        seen = seen[:-half][:: math.ceil(len(seen[:-half]) / half) or 1] + seen[-half:]
        return _given(seen, time, thrown, landing, self._width) if seen else None


class Describer:
    @cached_property
    def _net(self) -> cv2.dnn.Net:
        return nets.load("arm")

    def traits(self, given: Given) -> Traits:
        for name, each in zip(INPUTS, padded(given), strict=True):
            self._net.setInput(each[None], name)
        bearing, looks, spreads, misleads = (e.ravel().tolist() for e in self._net.forward(OUTPUTS))
        return Traits(math.degrees(cmath.phase(complex(*bearing))), looks, spreads, *misleads)


def padded(given: Given) -> list[Array]:
    sides = [(0, MOST_SIGHTINGS - len(given.clues)), (0, 0), (0, 0)]
    return [np.pad(each, sides[: each.ndim]).astype(np.float32) for each in given]


def _given(
    seen: Sequence[Sighting], time: float, thrown: float, landing: complex | None, width: float
) -> Given:
    times, hands, *vectors, took, company = zip(*seen, strict=True)
    (entry, middle, tip, velocity), ago = np.array(vectors), time - np.array(times)
    area, motion, tips = np.array([(e.area, e.motion, e.tip) for e in hands]).T
    landed = np.zeros(len(seen)) if landing is None else (landing - tips) / width
    ways = np.array(
        [entry / 10, middle / 3, tip / 6, velocity / (10 + abs(velocity)), landed / FAR]
    )
    along = ways[1:] * np.exp(-1j * np.angle(entry))
    sizes = area.real, motion.real, took, np.cumsum(took), company, np.maximum(0, ago - ago[-1])
    skin, sleeve = (_colours([hand[part] for hand in hands]) for part in (-2, -1))
    clues = (
        *(np.log(0.02 + each[:, 4:]) / 2 + 1 for each in (skin, sleeve)),
        skin[:, 3],
        sleeve[:, 3],
        np.full(len(seen), landing is None),
        np.arcsinh(3 * ago) / 2,
        np.exp(-abs(ago - 0.3) * 2),
        np.log1p(np.minimum(LONGEST_IN_HAND, time - ago - thrown)),
        *(np.log1p(each) / 2 for each in sizes),
        motion.real / area.real,
        *abs(ways),
        *along.real,
        *abs(along.imag),
        np.cos(np.angle(middle * tip.conjugate())),
        np.cos(np.angle(middle * velocity.conjugate())),
    )
    there = np.column_stack([np.ones((len(seen), 2)), skin[:, 3], sleeve[:, 3]])
    colours = np.hstack([skin[:, :3], sleeve[:, :3]])
    return Given(np.column_stack(clues), np.dstack([ways.T.real, ways.T.imag]), colours, there)


def _colours(colours: Sequence[Colour | None]) -> Array:
    """For each: its brightness and two hues, whether it was seen, and how unusual it is here."""
    seen = np.array([each is not None for each in colours])
    blue, green, red = np.log(np.array([each or (0, 0, 0) for each in colours]).T + 10)
    parts = np.column_stack([(blue + green + red) / 3 - 4.5, red - green, blue - green])
    unusual = abs(parts - np.median(parts[seen], axis=0)) if seen.any() else parts
    return np.asarray(np.column_stack([parts, seen, unusual]) * seen[:, None])
