"""How the game stands between two turns: totals, melds, who is next and who has won."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Join, Leave, Rename
from scorekeeper.game.setup import Player, Setup
from scorekeeper.game.turn import Ending, Offer, Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import GameEnd


@dataclass(frozen=True)
class Standing:
    setup: Setup  # with everyone who has joined, under their latest names
    totals: Mapping[PlayerId, int]
    due: PlayerId  # whose turn comes next
    melded: frozenset[PlayerId] = frozenset()
    left: frozenset[PlayerId] = frozenset()
    farkles: Mapping[PlayerId, int] = field(default_factory=dict)  # in a row
    offer: Offer | None = None
    leader: PlayerId | None = None  # who holds the score to beat, once the target is reached
    last_turns: frozenset[PlayerId] = frozenset()  # who has yet to try

    @classmethod
    def start(cls, setup: Setup) -> "Standing":
        return cls(setup, {player.id: 0 for player in setup.players}, setup.players[0].id)

    @property
    def winner(self) -> PlayerId | None:
        return None if self.last_turns else self.leader

    @property
    def on_board(self) -> frozenset[PlayerId]:
        return self.melded if self.setup.rules.meld else frozenset(self.totals)

    def playing_from(self, player: PlayerId) -> list[PlayerId]:
        """Those who have not left, in playing order, from this player on."""
        *others, _ = self.setup.after(player)
        return [each for each in (player, *others) if each not in self.left]

    def to_beat_leader(self, player: PlayerId) -> int | None:
        """The least bank that takes the lead in the last round."""
        if self.leader is None or player not in self.last_turns:
            return None
        return self.totals[self.leader] - self.totals[player] + POINT_UNIT

    def farkle_costs(self, player: PlayerId) -> int:
        """The penalty, if this player's next turn is a farkle."""
        rules = self.setup.rules
        penalty = rules.third_farkle if self.farkles.get(player) == 2 else 0
        return penalty if rules.below_zero else min(penalty, self.totals[player])

    def open_turn(self, player: PlayerId) -> Turn:
        on_board = player in self.on_board
        offer = self.offer if on_board and player == self.due else None
        turn = Turn(self.setup.rules, player, on_board, offer)
        return replace(turn, ending=Ending.TOO_LATE) if self.winner else turn

    def after(self, turn: Turn) -> "Standing":
        standing = self
        for move in turn.moves:
            if isinstance(move.action, Join | Leave | Rename):
                standing = standing._reseated(move.action)
        if turn.ending in (None, Ending.TOO_LATE):
            return standing
        return standing._scored(turn)._ranked(turn.player)._passed(turn.player)

    def _reseated(self, change: Join | Leave | Rename) -> "Standing":
        player = change.player
        if isinstance(change, Leave):
            return replace(self, left=self.left | {player}, last_turns=self.last_turns - {player})
        setup = self.setup.seating(Player(player, change.name))
        if isinstance(change, Rename):
            return replace(self, setup=setup)
        newcomer = {player} if self.last_turns and player not in self.totals else set()
        return replace(
            self,
            setup=setup,
            totals={**self.totals, player: self.totals.get(player, 0)},
            left=self.left - {player},
            last_turns=self.last_turns | newcomer,
        )

    def _scored(self, turn: Turn) -> "Standing":
        player = turn.player
        total, farkles = self.totals[player] + turn.recorded, self.farkles.get(player, 0)
        if turn.ending == Ending.FARKLE:
            total, farkles = total - self.farkle_costs(player), (farkles + 1) % 3
        return replace(
            self,
            totals={**self.totals, player: total},
            melded=self.melded | {player} if turn.recorded else self.melded,
            farkles={**self.farkles, player: 0 if turn.recorded else farkles},
            offer=turn.leaves_offer,
        )

    def _ranked(self, player: PlayerId) -> "Standing":
        rules, total = self.setup.rules, self.totals[player]
        if self.leader is not None:
            leader = player if total > self.totals[self.leader] else self.leader
            return replace(self, leader=leader, last_turns=self.last_turns - {player})
        if total < rules.target:
            return self
        seats = [each.id for each in self.setup.players]
        others = {
            GameEnd.AT_ONCE: [],
            GameEnd.LAST_ROUND: seats,
            GameEnd.EQUAL_TURNS: seats[seats.index(player) :],
        }[rules.ending]
        return replace(self, leader=player, last_turns=frozenset(others) - self.left - {player})

    def _passed(self, player: PlayerId) -> "Standing":
        playing = self.last_turns or self.totals.keys() - self.left
        return replace(
            self, due=next((p for p in self.setup.after(player) if p in playing), player)
        )
