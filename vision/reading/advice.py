"""What would make the picture easier to read."""

import statistics
from collections.abc import Sequence

from vision.reading.layout import Picture
from vision.reading.results import Die

SMALL_DIE = 26  # pixels
BLIND, DIM, GLARING = 22, 60, 250  # of 255


def is_blind(picture: Picture) -> bool:
    """The lens is covered, or the light is off."""
    lit = picture[::12, ::12] > BLIND
    return bool((lit[..., 0] | lit[..., 1] | lit[..., 2]).mean() < 0.001)


def advice(picture: Picture, dice: Sequence[Die]) -> list[str]:
    sample = picture[::12, ::12]
    height, width = picture.shape[:2]
    edge = any(min(d.x, d.y, width - d.x, height - d.y) < 0.7 * d.size for d in dice)
    small = bool(dice) and statistics.median(die.size for die in dice) < SMALL_DIE
    # A dark cloth is fine, so long as something in the picture is bright.
    dim = sample.mean() < DIM and (sample.max(axis=2) > 2 * DIM).mean() < 0.0005
    glare = 0.02 < (sample.min(axis=2) >= GLARING).mean() < 0.5
    tips = (
        (small, "The dice look small. Move the camera closer."),
        (dim, "It is dark. Turn on a lamp."),
        (glare, "There is glare. Move the lamp or the camera to one side."),
        (edge, "A die is at the edge of the picture. Roll nearer the middle."),
    )
    return [tip for applies, tip in tips if applies]
