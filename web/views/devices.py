"""The host's cameras, what `doctor` finds, and the code that lets phones in."""

from datetime import datetime

from msgspec import Struct


class WebcamView(Struct):
    name: str
    jpeg: bytes | None  # a small picture from it
    note: str


class CameraChoices(Struct):
    webcams: list[str]
    chosen: str | None
    in_use: str  # the webcam, if any, which may be one that is unplugged
    previews: list[WebcamView]


class Finding(Struct):
    topic: str
    text: str
    good: bool
    vital: bool = False  # farklecam cannot work unless it is good


class Findings(Struct):
    findings: list[Finding]


class PhoneCode(Struct):
    url: str
    code: str  # a picture of it, as a data URL
    tv: str  # the address to type on a TV


class PhoneView(Struct):
    id: str
    name: str
    since: datetime
    plays: bool
    family: bool


class Invitation(Struct):
    open: bool
    codes: list[PhoneCode]
    watch_only: bool
    phones: list[PhoneView]
