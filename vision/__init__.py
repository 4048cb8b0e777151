"""Pixels to dice: photos, videos and cameras. It knows no game."""

import os

# OpenCV reads these as it loads. They keep its decoders' chatter out of our own messages.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
# Our matrices are tiny, and OpenBLAS's idle threads spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from vision.reading.reader import Reader
from vision.reading.results import Die, Reading
from vision.sources.photo import Unreadable, open_photo

__all__ = ["Die", "Reader", "Reading", "Unreadable", "open_photo"]
