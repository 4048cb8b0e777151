"""A hypothesis: a game that would have given the evidence, and where each of its dice is now."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.referee.continuations import Position
from scorekeeper.referee.priors import Habits
from scorekeeper.referee.versions import score
from scorekeeper.rules.scoring import UNSEEN, Faces

NOWHERE = 0  # the rest of a die that the camera has not seen
LONG_AGO = -1e9


class Track(NamedTuple):
    """One die, as a hypothesis follows it from rest to rest."""

    face: int
    rest: int = NOWHERE  # where it lies, or last lay
    set_aside: bool = False  # a hand has moved it some way since it landed


class SeenThrow(NamedTuple):
    """What a hypothesis makes of one throw."""

    move: MoveId
    time: float
    player: PlayerId
    faces: Faces
    rests: tuple[int, ...]  # as they landed
    kept_before: Faces = ()  # from the throw before
    goes_on: bool = False
    counts: bool = True  # or else no rule fits it

    @property
    def signature(self) -> object:
        return self.move, self.player, self.faces, self.kept_before, self.goes_on, self.counts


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
    tidied: float = LONG_AGO  # when a die was last moved that was not being kept
    habits: Habits = field(default_factory=Habits)

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def dice(self) -> tuple[Track, ...]:
        return self.thrown + self.kept + self.stray

    @property
    def missing(self) -> int:
        """How many dice of the last throw are yet to be seen."""
        last = self.position.last
        return last.throw.faces.count(UNSEEN) if last and self.game.turn.throws else 0

    @cached_property
    def scores(self) -> dict[int, object]:
        """What each turn comes to, by its place in the game."""
        return {i: score(turn) for i, turn in enumerate(self.game.turns) if turn.begun}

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

    def with_game(self, game: Game, in_sight: Sequence[Track], time: float) -> "Hypothesis":
        """This hypothesis, with its game replaced by one that the players have edited."""
        fresh = Hypothesis.of(game, self.habits)
        was, now = self.position.last, fresh.position.last
        same = was and now and (was.move.id == now.move.id or was.throw.faces == now.throw.faces)
        if same and len(fresh.thrown) == len(self.thrown):
            return replace(self, position=fresh.position, throws=(), last_thrown=time)
        known = {e.rest: e for e in (*in_sight, *self.stray, *self.thrown, *self.kept) if e.rest}
        lying, kept = list(known.values()), []
        for die in fresh.kept:
            kept.append(next((each for each in reversed(lying) if each.face == die.face), die))
            lying = [each for each in lying if each is not kept[-1]]
        return replace(
            fresh, weight=self.weight, kept=tuple(kept), stray=tuple(lying), last_thrown=time
        )
