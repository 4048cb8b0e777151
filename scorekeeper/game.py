"""A game is its set-up and its moves. Everything else is worked out from those."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from scorekeeper.errors import IllegalMove, Refused
from scorekeeper.moves import Action, Move
from scorekeeper.setup import Setup
from scorekeeper.standing import Standing
from scorekeeper.turn import Turn


@dataclass(frozen=True)
class Game:
    setup: Setup
    turns: tuple[Turn, ...]  # the last may still be open
    before_last: Standing  # as the game stood when the last of them began
    next_id: int = 1

    @classmethod
    def of(cls, setup: Setup, moves: Iterable[Move] = (), next_id: int = 1) -> "Game":
        turns: list[Turn] = []
        standing = Standing.start(setup)
        for (_, player), its_moves in groupby(moves, lambda move: (move.turn, move.player)):
            if turns:
                turns[-1] = turns[-1].closed()
                standing = standing.after(turns[-1])
            turns.append(standing.open_turn(player))
            for move in its_moves:
                turns[-1] = turns[-1].then(move)
                next_id = max(next_id, move.id + 1)
        return cls(setup, tuple(turns), standing, next_id)

    @property
    def moves(self) -> list[Move]:
        return [move for turn in self.turns for move in turn.moves]

    @property
    def standing(self) -> Standing:
        return self.before_last.after(self.turns[-1]) if self.turns else self.before_last

    @property
    def turn(self) -> Turn:
        """The turn in play, which may have no moves yet."""
        if self.turns and not self.turns[-1].ending:
            return self.turns[-1]
        return self.standing.open_turn(self.standing.due)

    @property
    def last_ended(self) -> Turn | None:
        return next((t for t in reversed(self.turns) if t.ending not in (None, "too late")), None)

    def with_moves(self, moves: Iterable[Move]) -> "Game":
        return Game.of(self.setup, moves, self.next_id)

    def find(self, move_id: int) -> tuple[Turn, Move]:
        for turn in reversed(self.turns):
            for move in turn.moves:
                if move.id == move_id:
                    return turn, move
        raise Refused("That move is no longer in the game.")

    def play(self, action: Action) -> "Game":
        """The game after one more move, which must be legal."""
        if winner := self.standing.winner:
            raise IllegalMove(f"The game is over: {self.setup.name(winner)} has won.")
        game = self.add(action)
        if faults := game.turns[-1].faults[len(self.turn.faults) :]:
            raise IllegalMove(faults[0].reason)
        return game

    def add(self, action: Action, move_id: int | None = None, opener: int | None = None) -> "Game":
        """The game after one more move, legal or not. It begins a new turn for an `opener`."""
        turns, before, turn = self.turns, self.before_last, self.turn
        if turn.moves and opener is None:
            turns = turns[:-1]
        else:
            if turns:
                turns = (*turns[:-1], turns[-1].closed())
                before = before.after(turns[-1])
            turn = before.open_turn(opener or before.due)
        turn_id = turn.moves[0].turn if turn.moves else self.next_id
        move = Move(move_id or self.next_id, turn_id, turn.player, action)
        return Game(self.setup, (*turns, turn.then(move)), before, self.next_id + 1)

    def change(self, move_id: int, action: Action) -> "Game":
        """The game with one move changed. Every turn stays with its player."""
        return self.with_moves(
            replace(move, action=action) if move.id == move_id else move for move in self.moves
        )
