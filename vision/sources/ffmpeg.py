"""OpenCV reads videos and streams with FFmpeg, which some of its wheels lack."""

import cv2

NO_FFMPEG = (
    "OpenCV comes without FFmpeg on this kind of computer, so it reads no videos or streams. "
    "Use a webcam, a phone or photos."
)


def has_ffmpeg() -> bool:
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)
