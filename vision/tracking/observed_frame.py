"""The full picture behind an observation, and the way between its pixels and the table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.reading.finder import Spot
from vision.reading.pyramid import Pyramid
from vision.reading.results import Die, Point
from vision.tracking.observation import Observation

TEMPLATE_DIE = 16  # pixels
TEMPLATE = 18
MARGIN = 5  # how far a template is searched for


class TemplateMatch(NamedTuple):
    likeness: float  # a correlation, so light and shade hardly matter
    step: Point


@dataclass(frozen=True)
class ObservedFrame:
    pyramid: Pyramid
    observation: Observation

    @property
    def zoom(self) -> float:
        """From the picture's pixels to the table's."""
        return float(self.observation.small.shape[1] / self.pyramid.width)

    @property
    def framing(self) -> object:
        """Equal for two frames that have the table at the same pixels."""
        return self.pyramid.picture.shape, self.observation.pixel((0, 0))

    def mean_with(self, others: Iterable["ObservedFrame"]) -> Pyramid:
        """The mean of this picture and those of the others that are framed alike."""
        mean: MatLike = self.pyramid.picture
        for count, other in enumerate((e for e in others if e.framing == self.framing), 2):
            mean = cv2.addWeighted(mean, 1 - 1 / count, other.pyramid.picture, 1 / count, 0)
        return Pyramid(np.asarray(mean, np.uint8), self.pyramid.turns)

    def place(self, x: float, y: float) -> Point:
        dx, dy = self.observation.shift
        return (x + 0.5) * self.zoom - 0.5 - dx, (y + 0.5) * self.zoom - 0.5 - dy

    def pixel(self, place: Point) -> Point:
        (x, y), (dx, dy) = place, self.observation.shift
        return (x + dx + 0.5) / self.zoom - 0.5, (y + dy + 0.5) / self.zoom - 0.5

    def spot(self, place: Point, size: float, heat: float) -> Spot:
        return Spot(*self.pixel(place), size / self.zoom, heat)

    def die(self, die: Die, place: Point) -> Die:
        """A rest's die where the picture has it."""
        return die.moved(zoom=1 / self.zoom).moved(*self.pixel(place))

    def template(self, place: Point, size: float) -> MatLike:
        return self._near(place, size)[MARGIN:-MARGIN, MARGIN:-MARGIN]

    def _near(self, place: Point, size: float) -> MatLike:
        zoom, side = TEMPLATE_DIE * self.zoom / size, TEMPLATE + 2 * MARGIN
        crop = self.pyramid.crop(*self.pixel(place), zoom, side)
        return cv2.blur(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), (2, 2))

    def match(self, template: MatLike, place: Point, size: float) -> TemplateMatch:
        near = self._near(place, size)
        _, likeness, _, (x, y) = cv2.minMaxLoc(
            cv2.matchTemplate(near, template, cv2.TM_CCOEFF_NORMED)
        )
        pixel = size / TEMPLATE_DIE
        return TemplateMatch(likeness, ((x - MARGIN) * pixel, (y - MARGIN) * pixel))
