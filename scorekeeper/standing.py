"""How the game stands between two turns: totals, melds, who is next and who has won."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorekeeper.setup import Setup
from scorekeeper.turn import Offer, Turn


@dataclass(frozen=True)
class Standing:
    setup: Setup
    totals: Mapping[int, int]
    due: int  # whose turn comes next
    on_board: frozenset[int] = frozenset()
    offer: Offer | None = None
    leader: int | None = None  # who holds the score to beat, once the target is reached
    last_turns: frozenset[int] = frozenset()  # who has yet to try

    @classmethod
    def start(cls, setup: Setup) -> "Standing":
        return cls(setup, {player.id: 0 for player in setup.players}, setup.players[0].id)

    @property
    def winner(self) -> int | None:
        return None if self.last_turns else self.leader

    def open_turn(self, player: int) -> Turn:
        on_board = player in self.on_board
        offer = self.offer if on_board and player == self.due else None
        turn = Turn(self.setup.rules, player, on_board, offer)
        return replace(turn, ending="too late") if self.winner else turn

    def after(self, turn: Turn) -> "Standing":
        if turn.ending in (None, "too late"):
            return self
        rules, player = self.setup.rules, turn.player
        total = self.totals[player] + turn.recorded
        leader, last_turns = self.leader, self.last_turns - {player}
        if leader is None and total >= rules.target:
            leader = player
            last_turns = frozenset(self.totals.keys() - {player} if rules.last_round else ())
        elif leader is not None and total > self.totals[leader]:
            leader = player
        waiting = [each for each in self.setup.after(player) if each in last_turns or not last_turns]
        return replace(
            self,
            totals={**self.totals, player: total},
            due=waiting[0],
            on_board=self.on_board | {player} if turn.recorded else self.on_board,
            offer=turn.leaves_offer,
            leader=leader,
            last_turns=last_turns,
        )
