"""A hypothesis: a game that would have given the evidence, and where each of its dice is now."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.referee.decoding.likelihoods import Signs
from scorekeeper.referee.decoding.position import Position
from scorekeeper.referee.decoding.priors import Habits

NOWHERE = 0  # the rest of a die that the camera has not seen
LONG_AGO = -1e9


class Track(NamedTuple):
    """One die, as a hypothesis follows it from rest to rest."""

    face: int
    rest: int = NOWHERE  # where it lies, or last lay
    set_aside: bool = False  # a hand has moved it some way since it landed


class SeenThrow(NamedTuple):
    """When and where the camera saw a throw."""

    move: MoveId
    time: float
    rests: tuple[int, ...]  # as they landed


@dataclass(frozen=True)
class Hypothesis:
    position: Position
    weight: float = 1
    thrown: tuple[Track, ...] = ()  # the last throw's dice, in its order, less any that are missing
    kept: tuple[Track, ...] = ()  # from the throws before it
    stray: tuple[Track, ...] = ()  # dropped, put down, or spare
    throws: tuple[SeenThrow, ...] = ()  # those of the turns that are not settled
    landed: float = LONG_AGO  # when the last throw that counts did
    last_thrown: float = LONG_AGO  # when dice were last thrown, whether they count or not
    signs: Signs = field(default_factory=Signs)  # all that has spoken for it
    habits: Habits = field(default_factory=Habits)

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def dice(self) -> tuple[Track, ...]:
        return self.thrown + self.kept + self.stray

    @property
    def missing(self) -> int:
        return self.position.missing

    @classmethod
    def of(cls, game: Game, habits: Habits | None = None) -> "Hypothesis":
        """The hypothesis for a game whose dice the camera has not seen."""
        position, kept = Position(game), list[int]()
        last = position.last
        for scored in game.find(last.move.id)[0].throws[:-1] if last else ():
            hot = len(scored.keep.faces) == len(scored.throw.faces)
            kept = [] if hot else [*kept, *scored.keep.faces]
        thrown = tuple(map(Track, last.throw.seen if last else ()))
        return cls(position, 1, thrown, tuple(map(Track, kept)), habits=habits or Habits())

    def since(self, position: Position) -> "Hypothesis":
        """This hypothesis with another game, less the throws that are not in it."""
        moves = {move.id for move in position.game.moves}
        return replace(
            self, position=position, throws=tuple(e for e in self.throws if e.move in moves)
        )

    def with_position(
        self, position: Position, in_sight: Sequence[Track], time: float
    ) -> "Hypothesis":
        """This hypothesis with a game that the players have edited, and its tracks to match."""
        edited, was, now = (
            replace(self.since(position), last_thrown=time),
            self.position.last,
            position.last,
        )
        if was and now and (was.move.id == now.move.id or was.throw.faces == now.throw.faces):
            thrown = _corrected(self.thrown, was.throw.seen, now.throw.seen)
            return replace(edited, thrown=thrown)
        fresh = Hypothesis.of(position.game)
        known = {e.rest: e for e in (*in_sight, *self.stray, *self.thrown, *self.kept) if e.rest}
        kept = _matched([*reversed(known.values())], [die.face for die in fresh.kept])
        stray = tuple(die for die in known.values() if die not in kept)
        return replace(edited, thrown=fresh.thrown, kept=kept, stray=stray, landed=LONG_AGO)


def _corrected(dice: Sequence[Track], was: Sequence[int], now: Sequence[int]) -> tuple[Track, ...]:
    """The tracks of a throw's dice, once the players have changed its faces."""
    if not len(dice) == len(was) == len(now):
        return _matched(dice, now)
    faces = zip(dice, was, now, strict=True)
    return tuple(die if old == new else die._replace(face=new) for die, old, new in faces)


def _matched(dice: Sequence[Track], faces: Sequence[int]) -> tuple[Track, ...]:
    """One of these dice for each face, or else one that has not been seen."""
    found = list[Track]()
    for face in faces:
        found.append(next((e for e in dice if e.face == face and e not in found), Track(face)))
    return tuple(found)
