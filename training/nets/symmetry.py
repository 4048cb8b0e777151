"""Ties weights together, so that what a net learns one way up it knows every way up.

Channels are laid out as the cells of small squares, which turn with the picture, and the layers
stay ordinary convolutions. After Cohen and Welling, "Group Equivariant Convolutional Networks".
"""

from itertools import cycle

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

TURNS, TURNS_AND_MIRRORS = 4, 8  # how many ways a square can be laid
SQUARES = 1, 1, 1, 3, 2, 4  # their sides. Red, green and blue come first, and do not turn.


class Ties:
    """Of layers whose channels are three, or a multiple of 16."""

    def __init__(self, layers: nn.Module, ways: int) -> None:
        self._orbits = {weight: _orbits(weight.shape, ways) for weight in layers.parameters()}
        self._sizes = {weight: each.bincount()[each] for weight, each in self._orbits.items()}

    def share_weights(self) -> None:
        for weight, orbits in self._orbits.items():
            weight.data.copy_(weight.data.flatten()[orbits].view(weight.shape))

    def share_gradients(self) -> None:
        for weight, orbits in self._orbits.items():
            assert weight.grad is not None
            sums = torch.zeros(len(orbits)).index_add_(0, orbits, weight.grad.flatten())
            means = sums.index_select(0, orbits) / self._sizes[weight]
            weight.grad.copy_(means.view(weight.shape))


def _orbits(shape: torch.Size, ways: int) -> Tensor:
    """For each weight, the lowest index among those that it is tied to."""
    indices, images = np.arange(shape.numel()).reshape(shape), []
    for way in range(ways):
        moved = indices[_channels(shape[0], way)]
        if len(shape) > 1:
            moved = moved[:, _channels(shape[1], way)].reshape(*shape[:2], -1)
            moved = moved[..., _cells(shape[2], way)]
        images.append(moved.ravel())
    return torch.from_numpy(np.min(images, axis=0))


def _channels(count: int, way: int) -> list[int]:
    order, sides = list[int](), cycle(SQUARES)
    while len(order) < count:
        order += (len(order) + _cells(next(sides), way)).tolist()
    return order


def _cells(side: int, way: int) -> NDArray[np.int64]:
    turned = np.rot90(np.arange(side * side).reshape(side, side), way)
    return (turned if way < TURNS else turned.T).ravel()
