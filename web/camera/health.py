"""What is wrong with the pictures, in words for the players."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from vision.reading.advice import advice, is_blind
from vision.reading.doubt import A_DIE
from vision.reading.layout import Picture
from vision.reading.results import Die
from vision.sources.frames import Frame
from vision.tracking.evidence import Line
from web.camera.messages import Mode
from web.camera.status import UNCLEAR, SourceKind

# In seconds.
FROZEN = 8.0  # a real camera never gives the very same picture for so long
BETWEEN_ADVICE = 1.0
LATELY = 4.0
COUNTING = 2.0  # frames, for their rate

TOO_SLOW = (
    "Too few pictures are being read to follow the dice, so check each throw. "
    "Turn on more light, close other programs, or bring a phone nearer the Wi-Fi."
)
BLACK = "The picture is black. Uncover the lens, or turn on a light."
BLACK_PHONE = (
    "The phone's picture is black. Uncover the lens. After a call, it comes back by itself."
)
IF_FROZEN = {
    SourceKind.CAMERA: "The picture has frozen. Unplug the camera, and plug it in again.",
    SourceKind.BROWSER: "The picture has frozen. If it stays so, load its page again.",
    SourceKind.PHONE: "The phone's picture has frozen. If it stays so, load its page again.",
}
SAMPLE_STEP = 12  # pixels; so sparse a grid still shows a live sensor's noise
MOST_SLOW_GAPS = 20  # that are remembered
LATEST_DICE, TOO_UNCLEAR = 30, 12  # fingers and cocked dice alone leave half as many in doubt


class CameraHealth:
    def __init__(self, kind: SourceKind) -> None:
        self.mode: Mode | None = None
        self._kind = kind
        self._counted: tuple[int, float] | None = None  # from this frame and time
        self._sample: Picture | None = None
        self._differed = self._advised = -np.inf
        self._tips: tuple[str, ...] = ()
        self._slow: deque[tuple[float, float]] = deque(maxlen=MOST_SLOW_GAPS)
        self._doubted: dict[int, bool] = {}  # by rest

    def count(self, frame: Frame, time: float) -> None:
        """Measures `mode`. Frames that were passed over count too, by their numbers."""
        number, since = self._counted = self._counted or (frame.number, time)
        if time - since >= COUNTING:
            height, width = frame.picture.shape[:2]
            self.mode = Mode(width, height, (frame.number - number) / (time - since))
            self._counted = frame.number, time

    def fault(self, picture: Picture, time: float) -> str:
        """Why this picture is of no use, or nothing."""
        sample = picture[::SAMPLE_STEP, ::SAMPLE_STEP].copy()
        if self._sample is None or not np.array_equal(sample, self._sample):
            self._sample, self._differed = sample, time
        if is_blind(picture):
            return BLACK_PHONE if self._kind == SourceKind.PHONE else BLACK
        return IF_FROZEN.get(self._kind, "") if time - self._differed > FROZEN else ""

    def update_advice(self, picture: Picture, dice: Sequence[Die], time: float) -> None:
        """Refreshes the tips. Give it a still table: a hand spoils light and hides dice."""
        if time - self._advised >= BETWEEN_ADVICE:
            self._advised, self._tips = time, tuple(advice(picture, dice))

    def advice(self, evidence: Sequence[Line], time: float) -> tuple[str, ...]:
        self._slow += ((e["began"], e["time"]) for e in evidence if e.get("cause") == "slow")
        lost = sum(
            end - max(start, time - LATELY) for start, end in self._slow if end > time - LATELY
        )
        dice = (e for e in evidence if e["kind"] == "rest" and e["real"] > A_DIE)
        self._doubted |= {each["id"]: bool(each["doubt"]) for each in dice}
        self._doubted = dict(sorted(self._doubted.items())[-LATEST_DICE:])
        unclear = sum(self._doubted.values()) >= TOO_UNCLEAR
        return (TOO_SLOW,) * (lost > LATELY / 2) + (UNCLEAR,) * unclear + self._tips
