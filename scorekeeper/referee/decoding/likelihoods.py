"""How far each kind of evidence is trusted. `python -m benchmarks.trust` fits all of it."""

import math
from importlib import resources
from operator import add, mul
from typing import NamedTuple

import msgspec

from scorekeeper.referee.decoding.priors import HARDLY_EVER, SELDOM, SOMETIMES
from scorekeeper.referee.evidence import Move, Rest

TURNS_OVER: dict[Move, float] = {"moved": SELDOM, "knocked": SOMETIMES, "unmoved": HARDLY_EVER}


class Signs(NamedTuple):
    """What speaks for a hypothesis. Each is multiplied by its weight in `TRUST`."""

    # The logarithms of chances.
    version: float = 0  # of the visit
    counting: float = 0  # that its dice count, or else that they were idle
    kind: float = 0  # that they began a throw, or else belong to the last
    style: float = 0  # that they rolled or were let fall, for this player
    faces: float = 0
    # Counts.
    throws: float = 0
    dice: float = 0  # of those throws. The net has weighed their number, and so have the rules.
    completed: float = 0  # throws, by dice that were missing
    thrown_again: float = 0
    idle: float = 0
    never_found: float = 0  # dice
    unread: float = 0  # keeps, of a die that nobody has seen

    @property
    def weight(self) -> float:
        return math.exp(sum(map(mul, self, WEIGHTS)))

    def plus(self, other: "Signs") -> "Signs":
        return Signs(*map(add, self, other))


class Trust(msgspec.Struct, frozen=True):
    weights: dict[str, float]  # of the `Signs`
    none_fits: float  # the chance that a turn is wrong although no hypothesis says so


TRUST = msgspec.json.decode((resources.files(__package__) / "trust.json").read_bytes(), type=Trust)
WEIGHTS = Signs(**TRUST.weights)


def second_look(rest: Rest, source: Rest, face: int, move: Move) -> float:
    """How much likelier a moved die's reading is if it showed this face, than as it was read."""
    turns = TURNS_OVER[move]
    given = [same * (1 - turns) + (1 - same) * turns / 5 for same in rest.faces]
    return given[face - 1] / sum(map(mul, given, source.faces))
