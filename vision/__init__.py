"""Pixels to dice: photos, videos and cameras. It knows no game."""

import os

# OpenCV reads these as it loads. They keep its decoders' chatter out of our own messages.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")

from vision.photo import Unreadable, open_photo
from vision.reader import Reader
from vision.reading import Die, Reading

__all__ = ["Die", "Reader", "Reading", "Unreadable", "open_photo"]
