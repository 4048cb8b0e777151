"""The dice of one throw as they lie, and which of them were seen to be kept."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorekeeper.game import Game
from scorekeeper.scoring import Faces
from scorekeeper.sighting import SeenDie, Sighting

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
        last = game.turn.throws[-1] if game.turn.throws else None
        if last is None or last.move.id != self.move or last.throw.kept_by == "chosen":
            return game
        faces = last.throw.faces
        legal = [keep.faces for keep in last.legal]
        # After hot dice or a bank the best keep stands, however the dice were tidied.
        telling = thrown < game.rules.dice and len(last.throw.seen) >= len(self.dice)
        kept = self._kept(faces, legal, thrown) if telling else None
        throw = replace(last.throw, kept=kept, kept_by="seen" if kept else "assumed")
        return game if throw == last.throw else game.change(self.move, throw)

    def _kept(self, faces: Faces, legal: list[Faces], thrown: int) -> Faces | None:
        def keeps(*groups: frozenset[int]) -> list[Faces]:
            found = {tuple(sorted(faces[i] for i in group)) for group in groups}
            return [keep for keep in legal if keep in found]

        # Kept dice stay in the picture, or leave it before the others, or after them.
        every, stayed = frozenset(range(len(self.dice))), self.in_sight
        first = [stage.gone | stayed for stage in self.stages]
        last = [every - stage.gone for stage in self.stages if stage.clear]
        for groups in ([stayed], first + last):
            for keep in keeps(*groups):
                if len(keep) == len(faces) - thrown:
                    return keep
        # No keep that was seen fits the count. One seen plainly still stands, and the count is asked.
        if stayed:
            return next(iter(keeps(stayed)), None)
        plain = [stage.gone for stage in self.stages if stage.clear][-1:]
        return next((keep for keep in keeps(*plain) if len(keep) < len(faces) - thrown), None)
