"""Loads the model files that ship in the package, and runs them within OpenCV's limits."""

from collections.abc import Sequence
from importlib import resources

import cv2
import numpy as np

from vision.reading.layout import Floats

# OpenCV 5 picks a dense layer's kernel by the first batch, and keeps it. The one for small batches
# has room on the stack for 12 rows, so a larger batch later on aborts the process on Windows.
LARGEST_BATCH = 12
NAMES = "finder", "face", "numeral"


def model(name: str) -> bytes:
    return (resources.files("vision") / "models" / f"{name}.onnx").read_bytes()


def load(name: str) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(model(name), np.uint8))


def run(net: cv2.dnn.Net, batch: Floats, outputs: Sequence[str]) -> list[Floats]:
    """The named outputs, for a batch of any size."""
    parts = []
    for start in range(0, len(batch), LARGEST_BATCH):
        net.setInput(batch[start : start + LARGEST_BATCH])
        parts.append(net.forward(outputs))
    return [np.concatenate(each, dtype=np.float32) for each in zip(*parts, strict=True)]


def softmax(scores: Floats) -> Floats:
    """Probabilities, along the last axis."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), np.float32)
