"""What is wrong with the pictures, in words for the players."""

from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np

from vision.reading.advice import advice, is_blind
from vision.reading.layout import Picture
from vision.reading.results import Die
from vision.tracking.evidence import Line

# In seconds.
FROZEN = 8.0  # a real camera never gives the very same picture for so long
BETWEEN_ADVICE = 1.0
LATELY = 4.0

TOO_SLOW = (
    "Too few pictures are being read to follow the dice, so check each throw. "
    "Turn on more light, close other programs, or bring a phone nearer the Wi-Fi."
)


class CameraHealth:
    def __init__(self) -> None:
        self._sample: Picture | None = None
        self._differed = self._advised = -np.inf
        self._tips: tuple[str, ...] = ()
        self._slow: deque[tuple[float, float]] = deque(maxlen=20)

    def fault(self, picture: Picture, time: float, live: bool) -> str:
        """Why this picture is of no use, or nothing."""
        sample = picture[::12, ::12].copy()
        if self._sample is None or not np.array_equal(sample, self._sample):
            self._sample, self._differed = sample, time
        if is_blind(picture):
            return "The picture is black. Uncover the lens, or turn on a light."
        if live and time - self._differed > FROZEN:
            return "The picture has frozen. Unplug the camera, and plug it in again."
        return ""

    def look(self, picture: Picture, dice: Sequence[Die], time: float) -> None:
        """For a still table only, since a hand spoils the light and hides the dice."""
        if time - self._advised >= BETWEEN_ADVICE:
            self._advised, self._tips = time, tuple(advice(picture, dice))

    def advice(self, evidence: Iterable[Line], time: float) -> tuple[str, ...]:
        self._slow += ((e["began"], e["time"]) for e in evidence if e.get("cause") == "slow")
        lost = sum(
            end - max(start, time - LATELY) for start, end in self._slow if end > time - LATELY
        )
        return (TOO_SLOW,) * (lost > LATELY / 2) + self._tips
