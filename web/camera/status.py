"""What the camera is doing, and what kind of camera it is. The page is sent these words."""

from enum import StrEnum


class Status(StrEnum):
    OFF = "off"
    PAUSED = "paused"
    PLACING = "placing"
    TROUBLE = "trouble"
    WAITING = "waiting"
    MOVING = "moving"
    READ = "read"


class SourceKind(StrEnum):
    NONE = "none"
    CAMERA = "camera"
    FILM = "film"
    BROWSER = "browser"
    PHONE = "phone"
