"""The webcams that the guide offers, each with a small picture."""

import cv2
import numpy as np

from scorekeeper.rules.words import count_dice
from vision.reading import overlay
from web.camera.trials import Trial
from web.views.devices import CameraChoices, WebcamView
from web.watching.cameras import Cameras, named_webcams
from web.watching.search import CameraSearch


def camera_choices(cameras: Cameras, search: CameraSearch) -> CameraChoices:
    present, in_use = list(named_webcams()), cameras.choice.webcam
    previews = [_preview(name, search.trials.get(name)) for name in present]
    if in_use and in_use not in present:
        previews.append(WebcamView(in_use, None, "Not plugged in"))
    return CameraChoices(present, cameras.chosen, in_use, previews)


def _preview(name: str, trial: Trial | None) -> WebcamView:
    if trial is None or trial.jpeg is None:
        return WebcamView(name, None, "No picture" if trial else "")
    small = cv2.imdecode(np.frombuffer(trial.jpeg, np.uint8), cv2.IMREAD_REDUCED_COLOR_4)
    note = f"Sees {count_dice(trial.dice)}" if trial.dice else ""
    return WebcamView(name, overlay.jpeg(np.asarray(small, np.uint8)), note)
