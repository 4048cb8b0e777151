"""Pixels to dice: photos, videos and cameras. It knows no game."""

import os

# OpenCV reads these as it loads. Without the first, a camera can take many seconds to open on
# Windows. The others keep its decoders' chatter out of our own messages.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")

from vision.photo import Unreadable, open_photo
from vision.reader import Reader
from vision.reading import Die, Reading

__all__ = ["Die", "Reader", "Reading", "Unreadable", "open_photo"]
