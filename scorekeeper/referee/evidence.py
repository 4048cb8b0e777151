"""What the camera reports: plain values in seconds and die widths, one JSON line each."""

import math
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

import msgspec

from scorekeeper.errors import Refused

Seconds = Annotated[float, msgspec.Meta(ge=-1e10, le=1e10)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
Chance = Annotated[float, msgspec.Meta(gt=0, le=1)]
Length = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
SixChances = tuple[Chance, Chance, Chance, Chance, Chance, Chance]
Colour = tuple[Amount, Amount, Amount]
How = Literal["rolled", "let fall", "set down", "slid", "knocked", "uncovered"]
# Gaps after which the dice are found again as new rests: a game has been put on the table, the
# players have paused or changed the camera, or its process has been started again.
NewTracker = Literal["start", "pause", "restart"]


class Line(msgspec.Struct, frozen=True, tag_field="kind", tag=str.lower, omit_defaults=True):
    time: Seconds  # when it was reported


class Rest(Line, frozen=True):
    """One die lying in one place. A later line with the same id takes this one's place."""

    id: int
    began: Seconds
    place: tuple[Length, Length]
    faces: SixChances
    how: SixChances | None  # of each `How`; None if it was not seen to come
    colour: Colour = (200, 200, 200)
    real: Chance = 0.99  # that it is a die at all
    doubt: str = ""
    seen: Seconds | None = None  # last; None while it is in sight
    ending: Literal["", "hidden", "lifted", "knocked"] = ""

    @property
    def face(self) -> int:
        return self.faces.index(max(self.faces)) + 1

    @property
    def until(self) -> float:
        return math.inf if self.seen is None else self.seen

    @property
    def lasted(self) -> float:
        """One that is only hidden may lie there yet."""
        return math.inf if self.ending == "hidden" else self.until - self.began


class Arm(Line, frozen=True):
    """One arm in the picture, for a moment."""

    began: Seconds
    ended: Seconds
    bearing: Length  # degrees round the picture, to where it crossed the border
    motion: Amount  # square die widths swept
    skin: Colour | None = None
    sleeve: Colour | None = None
    covered: tuple[int, ...] = ()  # rests


class Exit(Line, frozen=True):
    """Something of a die's size rolled out of the picture."""


class Gap(Line, frozen=True):
    """Nothing could be seen from `began` until this was reported."""

    began: Seconds
    cause: Literal["stall", "dark", "slow", "view", NewTracker]


class Sheet(Line, frozen=True):
    """The players changed the game by hand. This is its scoresheet afterwards."""

    text: str


class Clock(Line, frozen=True):
    """Nothing more had happened by this time."""


Evidence = Rest | Arm | Exit | Gap | Sheet | Clock


def from_values(values: Mapping[str, Any]) -> Evidence:
    evidence: Evidence = msgspec.convert(values, Evidence)
    return evidence


def to_line(evidence: Evidence) -> bytes:
    return msgspec.json.encode(evidence) + b"\n"


def from_lines(content: bytes) -> Iterator[Evidence]:
    decoder = msgspec.json.Decoder(Evidence)
    for number, line in enumerate(content.removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        try:
            if line.strip():
                yield decoder.decode(line)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Refused(
                f"line {number} is not evidence ({error}). Use the file as farklecam saved it."
            ) from None
