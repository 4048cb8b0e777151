"""A game is its set-up and its moves. Everything else is worked out from those."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from scorekeeper.errors import IllegalMove, Refused
from scorekeeper.game.doubts import Query
from scorekeeper.game.ids import FIRST_MOVE, MoveId, PlayerId
from scorekeeper.game.moves import Action, Aside, Move, Throw, with_crossed_out
from scorekeeper.game.setup import Setup
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Ending, Scored, Turn
from scorekeeper.rules.rule_sets import Rules


@dataclass(frozen=True)
class Game:
    """An immutable game. Each method that changes it gives a new one."""

    start: Setup
    turns: tuple[Turn, ...] = ()  # the last may still be open
    standings_before: tuple[Standing, ...] = ()  # how the game stood when each of them began
    next_id: MoveId = FIRST_MOVE

    @classmethod
    def of(cls, setup: Setup, moves: Iterable[Move] = (), next_id: MoveId = FIRST_MOVE) -> "Game":
        return cls(setup, next_id=next_id).with_moves(moves)

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def setup(self) -> Setup:
        """The set-up with everyone who has joined, under their latest names."""
        return self.standing.setup

    @property
    def moves(self) -> list[Move]:
        return [move for turn in self.turns for move in turn.moves]

    @cached_property
    def standing(self) -> Standing:
        return (
            self.standings_before[-1].after(self.turns[-1])
            if self.turns
            else Standing.start(self.start)
        )

    @property
    def turn(self) -> Turn:
        """The turn in play, which may have no moves yet."""
        if self.turns and not self.turns[-1].ending:
            return self.turns[-1]
        return self.standing.open_turn(self.standing.due)

    @property
    def last_ended(self) -> Turn | None:
        unplayed = None, Ending.TOO_LATE, Ending.REMOVED
        return next((turn for turn in reversed(self.turns) if turn.ending not in unplayed), None)

    @property
    def last_throw(self) -> Scored | None:
        """The last throw that counts, if it is in this turn or the one before."""
        turn = self.turn
        turn = turn if turn.throws or turn.stake else self.last_ended or turn
        return turn.throws[-1] if turn.throws else None

    @property
    def lost(self) -> bool:
        """Whether the referee has lost track, and nothing has been played by hand since."""
        plays = (e.action for e in reversed(self.turn.moves) if not isinstance(e.action, Aside))
        last = next(plays, None)
        return isinstance(last, Throw) and last.doubts.query == Query.LOST

    @property
    def flaws(self) -> int:
        """The number of moves that corrections have made illegal, and of turns left unfinished."""
        return sum(len(turn.faults) + (turn.ending == Ending.UNFINISHED) for turn in self.turns)

    @property
    def result(self) -> dict[str, object]:
        """What `farklecam replay --json` prints."""
        standing, players, name = self.standing, self.setup.players, self.setup.name
        return {
            "scores": {each.name: standing.totals[each.id] for each in players},
            "on_board": {each.name: each.id in standing.on_board for each in players},
            "to_play": None if standing.over else name(self.turn.player),
            "winner": self.setup.side_name(standing.winner) if standing.winner else None,
        }

    def with_moves(self, moves: Iterable[Move]) -> "Game":
        """The game with these moves in place of all its own."""
        groups = [tuple(each) for _, each in groupby(moves, lambda move: (move.turn, move.player))]
        # Turns before the first change are not played again. The last of each list may be open.
        shared = max(0, min(len(groups), len(self.turns)) - 1)
        same = next((i for i in range(shared) if groups[i] != self.turns[i].moves), shared)
        return self._replayed(same, groups[same:])

    def since(self, place: int) -> "Game":
        """Only the turns from this place on. They are played as before, at a cost that is flat."""
        return replace(
            self, turns=self.turns[place:], standings_before=self.standings_before[place:]
        )

    def continued(self, place: int, later: "Game") -> "Game":
        """The turns before this place, and then those of a game that `since` has cut there."""
        turns, standings_before = (
            self.turns[:place] + later.turns,
            self.standings_before[:place] + later.standings_before,
        )
        return Game(self.start, turns, standings_before, max(self.next_id, later.next_id))

    def from_standing(self, standing: Standing) -> "Game":
        """A game that `since` has cut, played again from another standing."""
        return replace(self, standings_before=(standing,))._replayed(
            0, [each.moves for each in self.turns]
        )

    def _replayed(self, same: int, groups: Sequence[Sequence[Move]]) -> "Game":
        """The game with these turns' moves after its first `same` turns."""
        turns, standings_before, next_id = (
            list(self.turns[:same]),
            list(self.standings_before[:same]),
            self.next_id,
        )
        standing = self.standings_before[same] if self.turns else Standing.start(self.start)
        for number, group in enumerate(groups, 1):
            turn = standing.open_turn(group[0].player)
            for move in group:
                turn = standing.then(turn, move)
                next_id = MoveId(max(next_id, move.id + 1, move.turn + 1))
            turns.append(turn.closed() if number < len(groups) else turn)
            standings_before.append(standing)
            standing = standing.after(turns[-1])
        return Game(self.start, tuple(turns), tuple(standings_before), next_id)

    def find(self, move_id: MoveId) -> tuple[Turn, Move]:
        """A move and its turn. One that is crossed out is found too."""
        for turn in reversed(self.turns):
            for move in with_crossed_out(turn.moves):
                if move.id == move_id:
                    return turn, move
        raise Refused("That move is no longer in the game.")

    def has_ended(self, turn: Turn) -> bool:
        """Whether a turn of another version of the game has ended in this one, as its player's."""
        last = turn.throws[-1].move.id if turn.throws else turn.moves[0].id
        own = (e for e in reversed(self.turns) if any(move.id == last for move in e.moves))
        same = next(own, None)
        return same is not None and same.player == turn.player and same.ending is not None

    def place(self, turn: Turn) -> int:
        """The index of one of this game's turns."""
        return next(i for i in reversed(range(len(self.turns))) if self.turns[i] is turn)

    def throw(self, move_id: MoveId) -> Throw | None:
        """The throw with this id, or None if it has been undone or is another kind of move."""
        moves = (move for turn in reversed(self.turns) for move in turn.moves)
        action = next((move.action for move in moves if move.id == move_id), None)
        return action if isinstance(action, Throw) else None

    def refuse_if_won(self) -> None:
        if self.standing.over:
            winner = self.standing.winner
            name = self.setup.side_name(winner) if winner else "nobody"
            raise IllegalMove(f"The game is over: {name} won.")

    def refuse_if_computers_turn(self) -> None:
        if not self.standing.over and self.setup.strength(player := self.turn.player):
            name = self.setup.name(player)
            raise Refused(f"{name} is a computer, and plays its own turn. Wait for it to finish.")

    def play(self, action: Action) -> "Game":
        """The game after one more move, which must be legal."""
        self.refuse_if_won()
        game = self.add(action)
        if faults := game.turns[-1].faults[len(self.turn.faults) :]:
            raise IllegalMove(faults[0].reason)
        return game

    def add(
        self, action: Action, move_id: MoveId | None = None, opener: PlayerId | None = None
    ) -> "Game":
        """The game after one more move, legal or not. It begins a new turn for an `opener`."""
        turns, standings_before, turn = self.turns, self.standings_before, self.turn
        if turn.moves and opener is None:
            turns = turns[:-1]
        else:
            before = self.standing
            if turn.moves:
                turns, before = (
                    (*turns[:-1], turn.closed()),
                    standings_before[-1].after(turn.closed()),
                )
            standings_before, turn = (
                (*standings_before, before),
                before.open_turn(opener or before.due),
            )
        turn_id = turn.moves[0].turn if turn.moves else self.next_id
        move = Move(move_id or self.next_id, turn_id, turn.player, action)
        turn = standings_before[-1].then(turn, move)
        return Game(self.start, (*turns, turn), standings_before, MoveId(self.next_id + 1))

    def change(self, move_id: MoveId, action: Action) -> "Game":
        """The game with one move changed. Every turn stays with its player."""
        same = self.place(self.find(move_id)[0])
        groups = [
            [replace(move, action=action) if move.id == move_id else move for move in each.moves]
            for each in self.turns[same:]
        ]
        return self._replayed(same, groups)
