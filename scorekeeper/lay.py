"""The dice of one throw as they lie, and which of them were seen to be kept."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorekeeper.game import Game
from scorekeeper.scoring import Faces
from scorekeeper.sighting import SeenDie, Sighting
from scorekeeper.turn import Scored

MOST_STAGES = 50


class Stage(NamedTuple):
    """One step in the clearing of a throw, by the dice's places in it."""

    gone: frozenset[int]
    clear: bool  # nothing hid the others


@dataclass
class Lay:
    move: int
    dice: list[SeenDie]  # in the order of the throw's faces
    landed: float
    stages: list[Stage] = field(default_factory=list)
    in_sight: frozenset[int] = frozenset()
    gone: frozenset[int] = frozenset()

    def watch(self, sighting: Sighting) -> None:
        table = {die.id: die for die in sighting.dice}
        found = [table.get(die.id) for die in self.dice]
        self.gone = frozenset(i for i, die in enumerate(found) if die is None)
        self.in_sight = frozenset(i for i, die in enumerate(found) if die and not die.hidden)
        stage = Stage(self.gone, len(self.gone | self.in_sight) == len(found))
        if self.gone and len(self.gone) < len(found) and stage not in self.stages:
            self.stages = [*self.stages[1 - MOST_STAGES :], stage]

    def accounts_for(self, game: Game, thrown: int) -> bool:
        """Whether every die of this throw either lies in sight or is among so many thrown again."""
        last = game.turn.throws[-1] if game.turn.throws else None
        own = last is not None and last.move.id == self.move
        return own and len(self.in_sight) + thrown == len(self.dice)

    def with_keep(self, game: Game, thrown: int) -> Game:
        """The game with the keep that was seen, now that so many dice are thrown after it."""
        turn = game.turn if game.turn.throws else game.last_ended
        last = turn.throws[-1] if turn and turn.throws else None
        if last is None or last.move.id != self.move or last.throw.kept_by == "chosen":
            return game
        throw = replace(last.throw, kept=None, kept_by="assumed", set_aside=())
        if len(throw.seen) == len(self.dice):  # else the camera has not had the whole throw in view
            throw = replace(throw, set_aside=self._set_aside(last))
            # After hot dice or a bank the best keep stands, however the dice were tidied.
            goes_on = turn is not None and not turn.ending and thrown < game.rules.dice
            if goes_on and (kept := self._kept(last, thrown)):
                throw = replace(throw, kept=kept, kept_by="seen")
        return game if throw == last.throw else game.change(self.move, throw)

    def _set_aside(self, last: Scored) -> tuple[Faces, ...]:
        """Kept dice stay in the picture, or leave it before the others, or after them."""
        every = frozenset(range(len(self.dice)))
        before = [stage.gone | self.in_sight for stage in self.stages]
        after = [every - stage.gone for stage in self.stages if stage.clear]
        found = _keeps(last, self.in_sight) + _keeps(last, *before, *after)
        return tuple({len(keep): keep for keep in reversed(found)}.values())  # one of each size

    def _kept(self, last: Scored, thrown: int) -> Faces | None:
        size = len(last.throw.faces) - thrown
        if fitting := [keep for keep in self._set_aside(last) if len(keep) == size]:
            return fitting[0]
        # A keep that was seen plainly still stands, and the count is asked about.
        if self.in_sight:
            return next(iter(_keeps(last, self.in_sight)), None)
        plain = [stage.gone for stage in self.stages if stage.clear][-1:]
        return next((keep for keep in _keeps(last, *plain) if len(keep) < size), None)


def _keeps(scored: Scored, *groups: frozenset[int]) -> list[Faces]:
    """Those of these groups of dice that are legal keeps, the best first."""
    found = {tuple(sorted(scored.throw.faces[i] for i in group)) for group in groups}
    return [keep.faces for keep in scored.legal if keep.faces in found]
