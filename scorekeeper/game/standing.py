"""How the game stands between two turns: totals, melds, who is next and who has won."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Adjust, Aside, End, Join, Leave, Move, Rename
from scorekeeper.game.setup import Player, Setup
from scorekeeper.game.turn import Ending, Offer, Terms, Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import GameEnd


@dataclass(frozen=True)
class Standing:
    """The totals, melds and playing order between two turns.

    Every kind of ending is held as a `leader`, and the `last_turns` that others have to pass them.
    Both are worked out again whenever a total, a seat or the count of turns changes.
    """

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
    stopped: bool = False  # whatever the target, and perhaps with no leader
    began: PlayerId | None = None  # who took the first turn
    latest: PlayerId | None = None  # and the last so far

    @classmethod
    def start(cls, setup: Setup) -> "Standing":
        return cls(setup, {player.id: 0 for player in setup.players}, setup.players[0].id)

    @property
    def over(self) -> bool:
        """Whether the game has ended. If nobody has scored, it may have no winner."""
        return self.stopped or self.winner is not None

    @property
    def winner(self) -> PlayerId | None:
        return None if self.last_turns else self.leader

    @property
    def winners(self) -> tuple[PlayerId, ...]:
        return self.setup.side(self.winner) if self.winner else ()

    @property
    def ahead(self) -> PlayerId:
        """The player still in the game who got to the highest total first."""
        playing = (each for each in self.totals if each not in self.left)
        return max(playing, key=self.totals.__getitem__, default=self.due)

    def level_with(self, player: PlayerId) -> list[PlayerId]:
        """The players on other sides who are still in the game and have this player's total."""
        others = (e for e in self.playing_from(player) if e not in self.setup.side(player))
        return [each for each in others if self.totals[each] == self.totals[player]]

    @property
    def on_board(self) -> frozenset[PlayerId]:
        return self.melded | {each for each in self.totals if not self.setup.meld(each)}

    @property
    def playing(self) -> frozenset[PlayerId]:
        return frozenset(self.totals) - self.left

    def playing_from(self, player: PlayerId) -> list[PlayerId]:
        """The players who have not left, in playing order, from this one on."""
        *others, _ = self.setup.after(player)
        return [each for each in (player, *others) if each not in self.left]

    def there_for(self, turn: Turn) -> list[PlayerId]:
        """The players who were in the game for all of this turn, in playing order from its own."""
        actions = [move.action for move in turn.moves]
        return [each for each in self.playing_from(turn.player) if Leave(each) not in actions]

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
        terms = Terms(self.totals[player], meld, third, self.ceiling)
        offer = self.offer if not meld and player == self.due else None
        turn = Turn(setup.rules, player, terms, offer)
        return replace(turn, ending=Ending.TOO_LATE) if self.over else turn

    def after_asides(self, moves: Iterable[Move]) -> "Standing":
        """The standing once the asides among a turn's moves are made, before it is scored."""
        standing = self
        for aside in (move.action for move in moves if isinstance(move.action, Aside)):
            over = self.over or standing._decided().over
            if isinstance(aside, Join | Leave | Rename):
                standing = standing._reseated(aside)
                standing = standing if over else standing._ranked(aside.player)
            elif isinstance(aside, Adjust) and not over:
                standing = standing._adjusted(aside)._ranked(aside.player)
            elif isinstance(aside, End) and not over:
                standing = replace(standing, stopped=True)
        return standing

    def after(self, turn: Turn) -> "Standing":
        """The standing after a turn that began from this one."""
        standing = self.after_asides(turn.moves)
        if turn.ending == Ending.TOO_LATE:
            return standing
        if turn.ending not in (None, Ending.CUT_SHORT, Ending.REMOVED):
            standing = standing._scored(turn)._ranked(turn.player)._passed(turn.player)
        elif standing.due in standing.left:
            standing = standing._passed(standing.due)
        if turn.ending == Ending.ALL_ALIKE:
            return replace(standing, leader=turn.player, last_turns=frozenset())
        return standing._decided()

    def then(self, turn: Turn, move: Move) -> Turn:
        """A turn that began from this standing, after one more move.

        An aside may change its player's total, or end the game under them.
        """
        turn = turn.then(move)
        if turn.ending or not isinstance(move.action, Aside):
            return turn
        now = self.after_asides(turn.moves)
        terms = turn.terms._replace(total=now.totals[turn.player])
        return replace(turn, terms=terms, ending=Ending.CUT_SHORT if now._decided().over else None)

    def overshoots(self, adjust: Adjust) -> bool:
        """Whether an adjustment would take a total past a target that must be hit exactly."""
        total = self.totals[adjust.player] + adjust.points
        return adjust.points > 0 and total > (self.ceiling or total)

    def _adjusted(self, adjust: Adjust) -> "Standing":
        return self if self.overshoots(adjust) else self._paid(adjust.player, adjust.points)

    def _reseated(self, change: Join | Leave | Rename) -> "Standing":
        player = change.player
        if isinstance(change, Leave):
            return replace(self, left=self.left | {player}, last_turns=self.last_turns - {player})
        if isinstance(change, Rename):
            return replace(self, setup=self.setup.seating(Player(player, change.name)))
        setup, like = self.setup.seating(Player(player, change.name), change.after), player
        if change.teammate and change.teammate in self.totals and player not in self.totals:
            setup, like = setup.siding(player, change.teammate), change.teammate
        if change.meld is not None:
            setup = replace(setup, melds=(*setup.melds, (player, change.meld)))
        if change.computer:
            setup = setup.with_computer(change.name, change.computer)
        newcomer = {player} if self.last_turns and player not in self.totals else set()
        whole_rounds = min((self.turns.get(each, 0) for each in self.playing), default=0)
        return replace(
            self,
            setup=setup,
            totals={**self.totals, player: self.totals.get(like, 0)},
            melded=self.melded | {player} if like in self.melded else self.melded,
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
        player, side = turn.player, self.setup.side(turn.player)
        if turn.ending == Ending.LEFT and not turn.throws:
            return self
        farkles = (self.farkles.get(player, 0) + (turn.ending == Ending.FARKLE)) % 3
        return replace(
            self._paid(player, turn.recorded - turn.penalty),
            melded=self.melded.union(side) if turn.recorded else self.melded,
            farkles={**self.farkles, player: 0 if turn.recorded else farkles},
            turns={**self.turns, player: self.turns.get(player, 0) + 1},
            offer=turn.leaves_offer,
            last_turns=self.last_turns - {player},
            began=self.began or player,
            latest=player,
        )

    def _ranked(self, mover: PlayerId) -> "Standing":
        """The standing with its leader and last turns updated, after a change for `mover`."""
        rules, ahead = self.setup.rules, self.ahead
        leader = mover if mover in self.setup.side(ahead) and mover not in self.left else ahead
        if rules.rounds and not self.playing_off:
            owed = frozenset(e for e in self.playing if self.turns.get(e, 0) < rules.rounds)
            early = owed == self.playing and not self.leader
            return self if early else replace(self, leader=leader, last_turns=owed)
        if not rules.rounds and self.totals[leader] < rules.target:
            if self.leader:  # the last round is called off
                return replace(self, leader=None, last_turns=frozenset(), playing_off=False)
            return self
        passed = self.leader not in self.setup.side(leader) and not self.playing_off
        if self.leader and not (passed and rules.ending == GameEnd.UNTIL_UNBEATEN):
            return replace(self, leader=leader)
        return replace(self, leader=leader, last_turns=self._last_round(leader))

    def _last_round(self, leader: PlayerId) -> frozenset[PlayerId]:
        """Who gets another turn, once this player is at the target."""
        ending = self.setup.rules.ending
        if ending in (GameEnd.LAST_ROUND, GameEnd.UNTIL_UNBEATEN):
            return self.playing - {leader}
        if ending == GameEnd.EQUAL_TURNS and self.began and self.latest:
            following = self.setup.after(self.latest)
            return self.playing.intersection(following[: following.index(self.began)])
        return frozenset()

    def _passed(self, player: PlayerId) -> "Standing":
        playing = self.last_turns or self.playing
        return replace(
            self, due=next((p for p in self.setup.after(player) if p in playing), player)
        )

    def _decided(self) -> "Standing":
        """If no turn is left, the standing with its play-off begun or its winner settled."""
        if not self.over:
            return self
        first = self.ahead if self.stopped else self.winners[0]
        level = self.playing.intersection((*self.setup.side(first), *self.level_with(first)))
        if self.setup.rules.play_off and not self.stopped and self.level_with(first):
            return replace(self, last_turns=level, due=min(level), offer=None, playing_off=True)
        in_debt = any(self.totals[each] < 0 for each in self.playing)
        scored = self.totals[first] > 0 or (in_debt and bool(self.melded))
        leader = (first if self.stopped else self.leader) if scored else None
        return replace(
            self, leader=leader, last_turns=frozenset(), stopped=self.stopped or not scored
        )
