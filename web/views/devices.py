"""The host's cameras, and the code that lets phones in."""

from datetime import datetime

from msgspec import Struct


class CameraChoices(Struct):
    webcams: list[str]
    chosen: str | None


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
