"""Where each arm crosses the picture's border, and where its hand is. Places are complex."""

from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.tracking.foreground import Foreground
from vision.tracking.masks import pixels_of
from vision.tracking.observation import SQUARE

Colour = tuple[float, ...]

STEP = 2  # pixels of the thumbnail, from one that is looked at to the next
BORDER = 3  # steps
# In die widths, or their squares.
LEAST_AREA = 1.5
FINGERS = 1.0  # the part farthest from the border, whose middle is taken for the tip
HAND, FOREARM = 5.0, 9.5  # from the tip: skin ends no sooner, and a sleeve begins no later
LEAST_SKIN = 2.0


class Hand(NamedTuple):
    entry: complex  # where its arm crosses the border, or comes nearest to it
    tip: complex
    middle: complex  # of all that shows
    area: float  # square die widths
    motion: float  # of that, how much has moved
    skin: Colour | None
    sleeve: Colour | None


def hands_in(foreground: Foreground) -> list[Hand]:
    if not foreground.any_arm:
        return []
    seen, width, coarse = foreground.observation, foreground.width, np.s_[::STEP, ::STEP]
    arms, motion, edges = (each[coarse] for each in (foreground.arms, seen.motion, seen.occluded))
    # A hand's shadow is not solid and has no edges.
    solid, corner = seen.solid(lambda picture: picture[coarse]), complex(*seen.place(0, 0))
    count, labels = cv2.connectedComponents(arms)
    body = cv2.morphologyEx(cv2.max(solid, edges), cv2.MORPH_OPEN, SQUARE)
    rows, columns = pixels_of(cv2.min(arms, body))
    own, places = labels[rows, columns], corner + STEP * (columns + 1j * rows)
    moving, inner = motion[rows, columns] > 0, cv2.erode(solid, SQUARE)[rows, columns] > 0
    depths = np.min([rows, columns, len(arms) - 1 - rows, arms.shape[1] - 1 - columns], axis=0)
    hands, pixel = [], (STEP / width) ** 2
    for its in (own == label for label in range(1, count)):
        if (area := np.count_nonzero(its) * pixel) < LEAST_AREA:
            continue
        # A neighbour's arm that rests against this one hardly moves.
        crossing = its & (depths < depths[its].min() + BORDER)
        entry = complex(np.average(places[crossing], weights=0.15 + moving[crossing]))
        far = abs(places[its] - entry) + STEP * depths[its]
        tip = complex(places[its][far > far.max() - 2 * FINGERS * width].mean())
        moved, from_tip = np.count_nonzero(its & moving) * pixel, abs(places - tip) / width
        skin, sleeve = (
            _colour(seen.small[coarse][rows[part], columns[part]], seen.gain)
            if np.count_nonzero(part) * pixel >= LEAST_SKIN
            else None
            for part in (its & inner & (from_tip < HAND), its & inner & (from_tip > FOREARM))
        )
        hands.append(Hand(entry, tip, complex(places[its].mean()), area, moved, skin, sleeve))
    return hands


def _colour(pixels: MatLike, gain: tuple[float, ...]) -> Colour:
    """In the light of the first observation."""
    middle = np.sort(pixels[::3], axis=0)[len(pixels) // 6]
    return tuple(np.minimum(255, middle / np.array(gain)).tolist())
