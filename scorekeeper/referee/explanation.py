"""An explanation: a game, and which rest each of its dice is now."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.referee import probabilities as p
from scorekeeper.referee.probabilities import Habit, Zone
from scorekeeper.referee.ways import Position
from scorekeeper.rules.scoring import UNSEEN, Faces

NOWHERE = 0  # the rest of a die that the camera has not seen


class Die(NamedTuple):
    face: int
    rest: int = NOWHERE  # where it lies, or last lay
    set_aside: bool = False  # a hand has moved it some way since it landed


class Call(NamedTuple):
    """What an explanation makes of one throw."""

    move: MoveId
    time: float
    player: PlayerId
    faces: Faces
    rests: tuple[int, ...]  # as they landed
    kept_before: Faces = ()  # from the throw before
    goes_on: bool = False
    counts: bool = True  # or else no rule fits it
    worth: tuple[int, int] = (0, 0)  # the points at stake before it, and after it

    @property
    def gist(self) -> object:
        return self.move, self.player, self.faces, self.kept_before, self.goes_on, self.counts


class Habits(NamedTuple):
    rolls_clear: Habit = p.ROLLS_CLEAR
    kept_in_sight: Habit = p.KEPT_IN_SIGHT
    left_lying: Habit = p.LEFT_LYING
    zone: Zone = Zone()


@dataclass(frozen=True)
class Explanation:
    position: Position
    weight: float = 1
    thrown: tuple[Die, ...] = ()  # the last throw's dice, in its order, less any that are missing
    landed: float = -1e9  # when
    accounted: float = -1e9  # when dice were last thrown, whether they count or not
    tidied: float = -1e9  # when a die was last moved that was not being kept
    kept: tuple[Die, ...] = ()  # from the throws before it
    stray: tuple[Die, ...] = ()  # dropped, put down, or spare
    calls: tuple[Call, ...] = ()  # the recent ones
    habits: Habits = field(default_factory=Habits)

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def missing(self) -> int:
        """How many dice of the last throw are yet to be seen."""
        last = self.position.last
        return last.throw.faces.count(UNSEEN) if last and self.game.turn.throws else 0

    @cached_property
    def scores(self) -> object:
        """All that the players would see on the scorepad, now or after a bank."""
        game, turn = self.game, self.game.turn
        return tuple(game.standing.totals.values()), turn.player, turn.points, self.missing

    @classmethod
    def of(cls, game: Game) -> "Explanation":
        """Of a game whose dice the camera has not seen."""
        position = Position(game)
        turn = game.find(position.last.move.id)[0] if position.last else None
        kept: list[int] = []
        for scored in turn.throws[:-1] if turn else ():
            hot = len(scored.keep.faces) == len(scored.throw.faces)
            kept = [] if hot else [*kept, *scored.keep.faces]
        thrown = position.last.throw.seen if position.last else ()
        return cls(position, thrown=tuple(map(Die, thrown)), kept=tuple(map(Die, kept)))

    def with_game(self, game: Game, in_sight: Sequence[Die], time: float) -> "Explanation":
        """With the game as the players have made it by hand."""
        fresh = Explanation.of(game)
        was, now = self.position.last, fresh.position.last
        same = was and now and (was.move.id == now.move.id or was.throw.faces == now.throw.faces)
        if same and len(fresh.thrown) == len(self.thrown):
            return replace(self, position=fresh.position, calls=(), accounted=time)
        lying = [die for die in (*self.stray, *self.thrown, *self.kept) if die.rest]
        known = {die.rest for die in lying}
        lying = [*(die for die in in_sight if die.rest not in known), *lying]
        kept = []
        for die in fresh.kept:
            kept.append(next((each for each in reversed(lying) if each.face == die.face), die))
            lying = [each for each in lying if each is not kept[-1]]
        return replace(
            fresh,
            weight=self.weight,
            kept=tuple(kept),
            stray=tuple(lying),
            habits=self.habits,
            accounted=time,
        )
