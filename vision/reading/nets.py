"""Loads the model files that ship in the package, and runs them."""

from collections.abc import Sequence
from importlib import resources

import cv2
import numpy as np

from vision.reading.layout import Floats

NAMES = "finder", "face", "numeral"


def model(name: str) -> bytes:
    return (resources.files("vision") / "models" / f"{name}.onnx").read_bytes()


def load(name: str) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(model(name), np.uint8))


def run(net: cv2.dnn.Net, batch: Floats, outputs: Sequence[str]) -> list[Floats]:
    net.setInput(batch)
    return [np.array(each, np.float32) for each in net.forward(outputs)]


def softmax(scores: Floats) -> Floats:
    """Probabilities, along the last axis."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), np.float32)
