"""How the game stands between two turns: totals, melds, who is next and who has won."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Adjust, Aside, End, Join, Leave, Rename
from scorekeeper.game.setup import Player, Setup
from scorekeeper.game.turn import Ending, Offer, Terms, Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import GameEnd


@dataclass(frozen=True)
class Standing:
    """Every way of ending is a `leader`, and the `last_turns` that others have to pass them."""

    setup: Setup  # with everyone who has joined, under their latest names
    totals: Mapping[PlayerId, int]  # in the order in which they were reached
    due: PlayerId  # whose turn comes next
    melded: frozenset[PlayerId] = frozenset()
    left: frozenset[PlayerId] = frozenset()
    farkles: Mapping[PlayerId, int] = field(default_factory=dict)  # in a row
    turns: Mapping[PlayerId, int] = field(default_factory=dict)  # that each has had
    offer: Offer | None = None
    leader: PlayerId | None = None
    last_turns: frozenset[PlayerId] = frozenset()
    playing_off: bool = False

    @classmethod
    def start(cls, setup: Setup) -> "Standing":
        return cls(setup, {player.id: 0 for player in setup.players}, setup.players[0].id)

    @property
    def winner(self) -> PlayerId | None:
        return None if self.last_turns else self.leader

    @property
    def winners(self) -> tuple[PlayerId, ...]:
        return self.setup.side(self.winner) if self.winner else ()

    @property
    def ahead(self) -> PlayerId:
        """Whoever got to the highest total first."""
        return max(self.totals, key=self.totals.__getitem__)

    def level_with(self, player: PlayerId) -> list[PlayerId]:
        """Those of other sides who have the same total."""
        others = (each for each in self.setup.after(player) if each not in self.setup.side(player))
        return [each for each in others if self.totals[each] == self.totals[player]]

    @property
    def on_board(self) -> frozenset[PlayerId]:
        return self.melded | {each for each in self.totals if not self.setup.meld(each)}

    @property
    def playing(self) -> frozenset[PlayerId]:
        return frozenset(self.totals) - self.left

    def playing_from(self, player: PlayerId) -> list[PlayerId]:
        """Those who have not left, in playing order, from this player on."""
        *others, _ = self.setup.after(player)
        return [each for each in (player, *others) if each not in self.left]

    @property
    def ceiling(self) -> int | None:
        rules = self.setup.rules
        exact = rules.finish_exactly and not (rules.rounds or self.playing_off)
        return rules.target if exact else None

    def to_beat_leader(self, player: PlayerId) -> int | None:
        """The least bank that takes the lead in the last round, or under a ceiling draws level."""
        if not self.leader or player not in self.last_turns - set(self.setup.side(self.leader)):
            return None
        passing = self.totals[self.leader] + POINT_UNIT
        return min(passing, self.ceiling or passing) - self.totals[player]

    def open_turn(self, player: PlayerId) -> Turn:
        setup = self.setup
        meld = 0 if player in self.melded else setup.meld(player)
        third = self.farkles.get(player) == 2
        terms = Terms(setup.side(player), self.totals[player], meld, third, self.ceiling)
        offer = self.offer if not meld and player == self.due else None
        turn = Turn(setup.rules, player, terms, offer)
        return replace(turn, ending=Ending.TOO_LATE) if self.winner else turn

    def after(self, turn: Turn) -> "Standing":
        standing, too_late = self, turn.ending == Ending.TOO_LATE
        asides = [move.action for move in turn.moves if isinstance(move.action, Aside)]
        for aside in asides:
            if isinstance(aside, Join | Leave | Rename):
                standing = standing._reseated(aside)
            elif isinstance(aside, Adjust) and not too_late:
                standing = standing._paid(aside.player, aside.points)
                standing = replace(standing, leader=standing.leader and standing.ahead)
        if too_late:
            return standing
        if turn.ending not in (None, Ending.CUT_SHORT):
            standing = standing._scored(turn)._ranked(turn)._passed(turn.player)
        if turn.ending == Ending.SIX_ONES or End() in asides:
            winner = turn.player if turn.ending == Ending.SIX_ONES else standing.ahead
            return replace(standing, leader=winner, last_turns=frozenset())
        return standing._played_off()

    def _reseated(self, change: Join | Leave | Rename) -> "Standing":
        player = change.player
        if isinstance(change, Leave):
            return replace(self, left=self.left | {player}, last_turns=self.last_turns - {player})
        setup = self.setup.seating(Player(player, change.name))
        if isinstance(change, Rename):
            return replace(self, setup=setup)
        newcomer = {player} if self.last_turns and player not in self.totals else set()
        whole_rounds = min((self.turns.get(each, 0) for each in self.playing), default=0)
        return replace(
            self,
            setup=setup,
            totals={**self.totals, player: self.totals.get(player, 0)},
            left=self.left - {player},
            turns={**self.turns, player: max(whole_rounds, self.turns.get(player, 0))},
            last_turns=self.last_turns | newcomer,
        )

    def _paid(self, player: PlayerId, points: int) -> "Standing":
        total = self.setup.rules.changed_by(self.totals[player], points)
        if total == self.totals[player]:
            return self
        side = self.setup.side(player)
        others = {each: its for each, its in self.totals.items() if each not in side}
        return replace(self, totals=others | dict.fromkeys(side, total))

    def _scored(self, turn: Turn) -> "Standing":
        player, untouched = turn.player, turn.ending == Ending.LEFT and not turn.throws
        farkles = (self.farkles.get(player, 0) + (turn.ending == Ending.FARKLE)) % 3
        return replace(
            self._paid(player, turn.recorded - turn.penalty),
            melded=self.melded.union(turn.terms.side) if turn.recorded else self.melded,
            farkles={**self.farkles, player: 0 if turn.recorded else farkles},
            turns={**self.turns, player: self.turns.get(player, 0) + (not untouched)},
            offer=self.offer if untouched else turn.leaves_offer,
        )

    def _ranked(self, turn: Turn) -> "Standing":
        rules, player, ahead = self.setup.rules, turn.player, self.ahead
        others = self.playing - {player}
        if rules.rounds and not self.playing_off:
            owed = {each for each in self.playing if self.turns.get(each, 0) < rules.rounds}
            if owed == self.playing and not self.leader:
                return self
            return replace(self, leader=ahead, last_turns=frozenset(owed))
        if self.leader:
            passed = ahead not in self.setup.side(self.leader) and not self.playing_off
            again = passed and rules.ending == GameEnd.UNTIL_UNBEATEN
            return replace(
                self, leader=ahead, last_turns=others if again else self.last_turns - {player}
            )
        if not turn.recorded or self.totals[player] < rules.target:
            return self
        if rules.ending == GameEnd.AT_ONCE:
            return replace(self, leader=player)
        seats = [each.id for each in self.setup.players]
        later = seats[seats.index(player) :] if rules.ending == GameEnd.EQUAL_TURNS else seats
        return replace(self, leader=ahead, last_turns=others.intersection(later))

    def _passed(self, player: PlayerId) -> "Standing":
        playing = self.last_turns or self.playing
        return replace(
            self, due=next((p for p in self.setup.after(player) if p in playing), player)
        )

    def _played_off(self) -> "Standing":
        if not (self.setup.rules.play_off and self.winner):
            return self
        level = self.playing.intersection((*self.winners, *self.level_with(self.winner)))
        if len(set(map(self.setup.side, level))) < 2:
            return self
        return replace(self, last_turns=level, due=min(level), offer=None, playing_off=True)
