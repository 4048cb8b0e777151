"""Runs the net that judges a visit. See docs/following.md."""

from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import nets
from vision.tracking.clues import Given
from vision.tracking.versions import Version, versions
from vision.tracking.visits import MOST_NEW, MOST_RESTS

INPUTS = "rests", "pairs", "there", "new"
OUTPUTS = "alone", "moves", "misread", "counts", "kinds", "ways"


class Judgement(NamedTuple):
    versions: list[Version]
    misread: list[float]  # the chance, for each of the visit's rests
    kinds: list[float]  # if dice tumbled, the chance of each of `KINDS`
    ways: list[float]  # and of each of `WAYS`


class Judge:
    @cached_property
    def _net(self) -> cv2.dnn.Net:
        return nets.load("visit")

    def judge(self, given: Given) -> Judgement:
        new, count = given.possible.shape
        places = np.arange(MOST_RESTS)[:, None]
        # Always one size: on Windows, OpenCV's dense layers abort if a batch outgrows their first.
        rests = np.pad(given.rests, ((0, MOST_RESTS - count), (0, 0)))
        pairs = np.pad(given.pairs, ((0, MOST_NEW - new), (0, MOST_RESTS - count), (0, 0)))
        for name, each in zip(INPUTS, (rests, pairs, places < count, places < new), strict=True):
            self._net.setInput(each[None].astype(np.float32), name)
        alone, moves, misread, counts, *whole = (each[0] for each in self._net.forward(OUTPUTS))
        alone, moves = (np.exp(each, dtype=float) for each in (alone[:new], moves[:new, :count]))
        found = versions(alone, moves * given.possible[..., None], np.exp(counts, dtype=float))
        return Judgement(
            found,
            nets.softmax(misread)[:new, 1].tolist(),
            *(nets.softmax(e).tolist() for e in whole),
        )
