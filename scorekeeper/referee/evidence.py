"""What the camera reports: plain values in seconds and die widths, one JSON line each."""

import math
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

import msgspec

from scorekeeper.errors import Refused

Seconds = Annotated[float, msgspec.Meta(ge=-1e10, le=1e10)]
Chance = Annotated[float, msgspec.Meta(gt=0, le=1)]
Spread = Annotated[float, msgspec.Meta(ge=1e-3, le=1e3)]
Length = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
SixChances = tuple[Chance, Chance, Chance, Chance, Chance, Chance]
Move = Literal["moved", "knocked", "unmoved"]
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
    came: bool = True  # in sight, so that a visit accounts for it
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


class Traits(msgspec.Struct, frozen=True, cache_hash=True):
    """Of the arm behind a throw."""

    bearing: Length  # of its owner's seat, in degrees round the picture
    looks: tuple[Length, ...]  # its colours and its way of moving, in units by which people differ
    spreads: tuple[Spread, ...]  # by which the bearing and each of those may be out
    misleads: Chance  # that all of it does, as when the arm was someone else's


class Arm(Line, frozen=True):
    """A hand was busy in the picture from `began` until this was reported."""

    began: Seconds
    hand: tuple[Length, Length]  # its place
    traits: Traits | None = None  # of whoever seems about to throw


class Version(msgspec.Struct, frozen=True, omit_defaults=True):
    """One account of a visit. Any rest that it leaves out is no die."""

    chance: Chance
    tumbled: tuple[int, ...] = ()
    moves: tuple[tuple[int, int, Move], ...] = ()  # each rest, and the earlier one that it was
    put_down: tuple[int, ...] = ()  # dice from out of sight


class Visit(Line, frozen=True):
    """What a hand did, to bring some rests. A later line with the same id replaces it."""

    id: int
    rests: tuple[int, ...]
    versions: Annotated[tuple[Version, ...], msgspec.Meta(min_length=1)]
    # If dice tumbled, the chances that they begin a throw, belong to the last, and do neither.
    kinds: tuple[Chance, Chance, Chance]
    rolled: Chance  # away from the hand. Otherwise they were let fall, or came from under a cup.
    arm: Traits | None = None


class Gap(Line, frozen=True):
    """Nothing could be seen from `began` until this was reported."""

    began: Seconds
    cause: Literal["stall", "dark", "slow", "view", NewTracker]


class Sheet(Line, frozen=True):
    """The players changed the game by hand. This is its scoresheet afterwards."""

    text: str


class Clock(Line, frozen=True):
    """Nothing more had happened by this time."""


Evidence = Rest | Visit | Arm | Gap | Sheet | Clock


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
                f"line {number} is not evidence ({error}). Use it as this release saved it."
            ) from None
