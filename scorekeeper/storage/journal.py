"""A game's history as edits to its list of moves. One edit is one step of Undo."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.game.ids import FIRST_MOVE, MoveId
from scorekeeper.game.moves import Move

Moves = tuple[Move, ...]


class Edit(NamedTuple):
    """Adds, replaces or removes moves: `removed` moves from `start` on give way to `added`."""

    start: int
    removed: int
    added: Moves

    @classmethod
    def between(cls, old: Moves, new: Moves) -> "Edit":
        shorter = min(len(old), len(new))
        start = next((i for i in range(shorter) if old[i] != new[i]), shorter)
        rest = shorter - start
        tail = next((i for i in range(rest) if old[-1 - i] != new[-1 - i]), rest)
        return cls(start, len(old) - start - tail, new[start : len(new) - tail])

    def apply(self, moves: Moves) -> tuple[Moves, "Edit"]:
        """The moves after this edit, and the edit that takes it back."""
        end = self.start + self.removed
        back = Edit(self.start, len(self.added), moves[self.start : end])
        return moves[: self.start] + self.added + moves[end:], back


Entry = Edit | Literal["undo", "redo", "undo move"]  # the last undoes one move of an import


@dataclass(frozen=True)
class Journal:
    """A game's moves, with its Undo and Redo. `then` gives it after one more entry."""

    moves: Moves = ()
    revision: int = 0  # rises with every entry, Undo too
    next_id: MoveId = FIRST_MOVE  # the id of a move that was undone is never used again
    undos: tuple[Edit, ...] = ()
    redos: tuple[Edit, ...] = ()

    def then(self, entry: Entry) -> "Journal":
        after = replace(self, revision=self.revision + 1)
        if isinstance(entry, Edit):
            moves, back = entry.apply(self.moves)
            next_id = max([self.next_id, *(max(move.id, move.turn) + 1 for move in entry.added)])
            return replace(
                after, moves=moves, next_id=MoveId(next_id), undos=(*self.undos, back), redos=()
            )
        if entry == "undo move":
            moves, back = Edit(len(self.moves) - 1, 1, ()).apply(self.moves)
            undos = (Edit(0, len(moves), ()),)
            return replace(after, moves=moves, undos=undos, redos=(*self.redos, back))
        if not (self.undos if entry == "undo" else self.redos):
            raise Refused(f"There is nothing to {entry}.")
        if entry == "undo":
            moves, back = self.undos[-1].apply(self.moves)
            return replace(after, moves=moves, undos=self.undos[:-1], redos=(*self.redos, back))
        moves, back = self.redos[-1].apply(self.moves)
        return replace(after, moves=moves, undos=(*self.undos, back), redos=self.redos[:-1])
