"""Tries the webcams in turn: to find the one that sees dice, and for the guide's small pictures."""

import math
import threading
import time
from collections.abc import Callable

from vision.sources.camera import NO_CAMERA
from web.camera.messages import ChosenSource, Report
from web.camera.status import SourceKind
from web.camera.trials import PictureQuality, Trial, Trials, sure_dice
from web.watching.cameras import Cameras, named_webcams

# In seconds.
BETWEEN_LISTINGS = 1.0
BETWEEN_TRIALS = 3.0  # of one camera
BETWEEN_INTERRUPTIONS = 8.0  # of the one in use, for another that cannot be open beside it

SEEKING = "Looking for the camera…"
STARTING = "It is still starting. Check again in a moment."


class CameraSearch:
    def __init__(self, cameras: Cameras, follow: Callable[[], None]) -> None:
        """`follow` returns once the camera's process has let go of a webcam that is not in use."""
        self.problem = SEEKING  # why no webcam is in use
        self.trials: dict[str, Trial] = {}  # the latest, by name; or by kind, for a browser's
        self._cameras, self._follow, self._trials = cameras, follow, Trials()
        self._alone: set[str] = set()  # those that give a picture only while no other is open
        self._tried: dict[str, float] = {}  # when
        self._quality = PictureQuality.NO_PICTURE  # the best that the webcam in use has shown
        self._guide_until = 0.0
        self._woken, self._closed = threading.Event(), False

    def start(self) -> None:
        threading.Thread(target=self._run, name="camera search", daemon=True).start()

    def close(self) -> None:
        self._closed = True
        self.let_go()
        self._woken.set()

    def let_go(self) -> None:
        """Closes the webcam that is being tried, if any."""
        self._trials.stop()

    def guide(self, seconds: float) -> None:
        """Notes that the host's guide is open for so long. Opening it refreshes its pictures."""
        if seconds and not self._in_guide:
            kept = self._cameras.choice.webcam
            self.trials, self._tried = {k: v for k, v in dict(self.trials).items() if k == kept}, {}
            self._woken.set()
        self._guide_until = time.monotonic() + seconds

    def seen(self, choice: ChosenSource, report: Report) -> None:
        """Takes a report from the camera in use as its trial, and keeps one that sees dice."""
        name = choice.webcam or choice.kind
        if snapshot := report.snapshot:
            trial = Trial(report.problem, snapshot.jpeg, sure_dice(snapshot.reading), report.mode)
        elif report.status and report.problem and report.taken is None:
            trial = Trial(report.problem)
        else:
            return
        self.trials[name], self._tried[name] = trial, time.monotonic()
        if name == self._cameras.choice.webcam:
            self._quality = max(self._quality, trial.quality)
        if trial.dice:
            self._cameras.keep(name)

    def try_all(self) -> dict[str, Trial]:
        """A fresh trial of each webcam, with the latest from any source that is in use."""
        choice = self._cameras.choice
        others = (name for name in named_webcams() if name != choice.webcam)
        tried = {name: trial for name in others if (trial := self._trials.run(name))}
        name = choice.webcam or choice.kind
        in_use = self.trials.get(name, Trial(STARTING) if choice.webcam else None)
        return {name: in_use} | tried if in_use else tried

    @property
    def _in_guide(self) -> bool:
        return time.monotonic() < self._guide_until

    @property
    def _has_no_picture(self) -> bool:
        return self._cameras.seeking and self._quality < PictureQuality.PICTURE

    def _run(self) -> None:
        while not self._closed:
            if not self._try_next():
                self._woken.wait(BETWEEN_LISTINGS)
                self._woken.clear()

    def _try_next(self) -> bool:
        """Tries the webcam that has waited longest, and says whether there was one."""
        cameras = self._cameras
        wanted = cameras.kind == SourceKind.CAMERA and (cameras.seeking or self._in_guide)
        present = list(named_webcams()) if wanted else []
        self.problem = NO_CAMERA if wanted and not present else SEEKING
        if wanted:  # one that is plugged in again is tried again
            self._tried = {name: at for name, at in dict(self._tried).items() if name in present}
        if present and (len(present) == 1 or self._tried.keys() >= set(present)):
            # If none gives a picture, the first is opened all the same, and says why not.
            cameras.try_out(cameras.choice.webcam or present[0])
        due = [name for name in present if name != cameras.choice.webcam and self._is_due(name)]
        if not due:
            if not (wanted and (self._in_guide or self._has_no_picture)):
                self._trials.stop_if_idle()
            return False
        name = min(due, key=lambda name: self._tried.get(name, -math.inf))
        if trial := self._try(name):
            self.trials[name], self._tried[name] = trial, time.monotonic()
            if trial.quality > self._quality and cameras.try_out(name):
                self._quality = trial.quality
        return True

    def _try(self, name: str) -> Trial | None:
        """One USB 2 bus cannot carry two webcams, so one that fails is also tried by itself."""
        cameras, trial = self._cameras, self._trials.run(name)
        in_use, untried = cameras.choice.webcam, name not in self._tried
        failed = trial and trial.jpeg is None and self._quality > PictureQuality.NO_PICTURE
        if failed and (untried or name in self._alone) and cameras.try_out(""):
            self._follow()
            trial = self._trials.run(name)
            cameras.try_out(in_use)
            self._alone = self._alone | {name} if trial and trial.jpeg else self._alone - {name}
        return trial

    def _is_due(self, name: str) -> bool:
        """Whether to try this webcam now. That is seldom, as its light blinks in mid-game."""
        at, trial = self._tried.get(name), self.trials.get(name)
        if at is None or trial is None:
            return True
        if time.monotonic() - at < (
            BETWEEN_INTERRUPTIONS if name in self._alone else BETWEEN_TRIALS
        ):
            return False
        if self._in_guide:
            return self._cameras.seeking or bool(trial.problem)
        return self._has_no_picture and trial.quality == PictureQuality.NO_PICTURE
