"""Where points of the world fall in a picture, as one matrix."""

import numpy as np

from training.films.rotations import Array
from training.render.tracer import Record

LEAST_DEPTH = 0.5


def coarser(view: Record, step: int) -> Record:
    """The same view, with one pixel for every `step` each way."""
    view = view.copy()
    view["focal"], view["middle"] = view["focal"] / step, (view["middle"] + 0.5) / step - 0.5
    return view


class Projection:
    def __init__(self, view: Record) -> None:
        self.focal, (x, y), ahead = float(view["focal"]), view["middle"], view["ahead"]
        across, down = view["right"] * self.focal, view["down"] * self.focal
        turn = np.array([across + ahead * x, down + ahead * y, ahead])
        self.matrix: Array = np.column_stack([turn, -turn @ view["eye"]])
        self._turn, self._shift = turn.T.copy(), self.matrix[:, 3].copy()

    def __call__(self, points: Array) -> Array:
        """For each point: its pixel (x, y), and the pixels to one die width there."""
        seen = points @ self._turn + self._shift
        depth = np.maximum(seen[..., 2:], LEAST_DEPTH)
        seen[..., 2] = self.focal
        return np.asarray(seen / depth)
