"""What the camera is doing, and what kind of camera it is. The page is sent these words."""

from enum import StrEnum

UNCLEAR = (
    "These dice are hard to read, so check each throw. "
    "Move the camera closer, turn on more light, or use plainer dice."
)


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
