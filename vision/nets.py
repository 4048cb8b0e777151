"""Loads the model files that ship in the package."""

from importlib import resources

import cv2
import numpy as np


def model(name: str) -> bytes:
    return (resources.files("vision") / "models" / f"{name}.onnx").read_bytes()


def load(name: str) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(model(name), np.uint8))
