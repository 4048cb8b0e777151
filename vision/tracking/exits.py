"""Notices a die that rolls out of the picture."""

import math
from collections.abc import Sequence

from vision.reading.results import Point
from vision.tracking.foreground import Foreground

# In die widths.
LONGEST_HOP = 5.0  # from one observation to the next
LEAST_RUN = 1.5


def rolled_out(history: Sequence[Foreground]) -> int:
    """How many loose things ran straight for the edge, and are gone in the latest observation."""
    if len(history) < 4:
        return 0
    now, width = history[-1], history[-1].width
    first, second, last = ([e.place for e in history[i].loose if e.moving] for i in (-4, -3, -2))
    height, side = now.arms.shape
    count = 0
    for x, y in last:
        before = _nearest((x, y), second, LONGEST_HOP * width)
        if before is None:
            continue
        dx, dy = x - before[0], y - before[1]
        hop = math.hypot(dx, dy)
        start = _nearest((before[0] - dx, before[1] - dy), first, 0.3 * width + 0.6 * hop)
        column, row = now.observation.pixel((x + 1.5 * dx, y + 1.5 * dy))
        inside = 0 < column < side and 0 < row < height
        if inside or start is None or math.dist(start, (x, y)) < LEAST_RUN * width:
            continue
        ahead = x + dx / 2, y + dy / 2
        # A fingertip that withdraws was never well clear of the edge.
        column, row = now.observation.pixel(start)
        clear = min(column, row, side - column, height - row) > 0.9 * width
        seen = _nearest(ahead, [each.place for each in now.loose], 2 * width)
        count += clear and not seen and now.clearance(ahead) > 1
    return count


def _nearest(to: Point, others: list[Point], within: float) -> Point | None:
    near = min(others, key=lambda other: math.dist(to, other), default=None)
    return near if near and math.dist(to, near) < within else None
