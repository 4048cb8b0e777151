"""Takes the camera's evidence, and keeps the game up to date. See docs/following.md."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import NO_MOVE, MoveId, PlayerId
from scorekeeper.game.moves import Bank
from scorekeeper.referee import doubts, lost
from scorekeeper.referee.banks import Banks
from scorekeeper.referee.doubts import Doubt, Mark
from scorekeeper.referee.evidence import Evidence, Gap, Rest
from scorekeeper.referee.gaps import Gaps
from scorekeeper.referee.hypothesis import Hypothesis
from scorekeeper.referee.priors import Habits
from scorekeeper.referee.scene import Landing, Scene
from scorekeeper.referee.window import Window
from scorekeeper.rules.scoring import UNSEEN

# In seconds.
TICK = 0.2  # time passes in these steps, so the rulings depend on the evidence alone
LONGEST_WAIT = 40.0  # after which nothing is left for time alone to change
UNSURE_DELAY = 1.2  # an unsure throw waits so long for more evidence before it is shown
WINNING_DELAY = 3.0  # and one that ends the game, which is never taken back
# A question waits too, for as long as the next moments of play may well answer it.
PATIENCE = {
    Query.ROLLED_OUT: 10.0,
    Query.PUT_DOWN: 8.0,
    Query.TURN: 8.0,
    Query.COUNT: 4.0,
}
LEAST_PATIENCE = 1.5
SURE_ENOUGH = 0.8  # agreement, at which a throw is shown with no waiting
SETTLED = 0.95  # agreement, beyond which waiting tells nothing


class Outlook(NamedTuple):
    """What the page shows of the referee's state, besides the game. None of it is stored."""

    after_gap: bool = False  # play may have gone unseen
    waiting: frozenset[MoveId] = frozenset()  # moves whose questions may yet answer themselves
    banking: bool = False  # the next player has picked up the dice
    countdown: int | None = None  # seconds until the bank that ends the game
    press_bank: bool = False  # arms tell nothing at this table


class Referee:
    def __init__(self, game: Game, habits: Habits | None = None) -> None:
        """`habits` are what an earlier game has shown of these players."""
        self.game, self.outlook = game, Outlook()
        self._scene = Scene()
        self._window = Window(game, self._scene, habits)
        self._gaps = Gaps(self._scene)
        self._banks = Banks(self._scene)
        self._shown: Hypothesis | None = None
        self._shown_at = self._landed_at = -math.inf
        self._due = False  # the hypotheses have changed since the game was last shown
        self._settled_marks: list[Mark] = []  # on throws that are no longer weighed
        self._raised: dict[MoveId, float] = {}  # when each move came into question
        self._far: frozenset[PlayerId] = frozenset()

    @property
    def now(self) -> float:
        return self._scene.now

    @property
    def doubts(self) -> tuple[Game, list[Doubt]]:
        """The likeliest game, and how sure each of its last turns is."""
        return self._window.beam[0].game, doubts.doubts(self._window.beam, self._scene)

    @property
    def habits(self) -> Habits:
        return self._window.beam[0].habits

    @property
    def _following(self) -> bool:
        game = self.game
        return not (game.standing.over or game.lost or game.turn.player in self._far)

    def seat_far(self, players: frozenset[PlayerId]) -> None:
        """These players' dice are never on the felt, so it is not scored during their turns."""
        if players != self._far:
            self._far = players
            self.restart_from(self.game)

    def see(self, time: float, evidence: Sequence[Evidence] = ()) -> None:
        """Brings `game` and `outlook` up to this time, at which this evidence came."""
        until = min([time, *(line.began for line in evidence if isinstance(line, Gap))])
        if self.now > -math.inf:
            last = math.floor(min(until, self.now + LONGEST_WAIT) / TICK)
            for tick in range(math.floor(self.now / TICK + 1e-6) + 1, last + 1):
                self._advance(tick * TICK, ())
        if evidence:
            self._advance(time, evidence)

    def restart_from(self, game: Game, settles: bool = False) -> None:
        """Takes the game as the players have made it. One that `settles` says who is next."""
        shown, reopened = self._shown, self.game.standing.over and not game.standing.over
        if shown:
            self._gaps.forget(shown.throws)
        if settles:
            self._gaps.answered()
        told = game.turn.stake and not game.turn.throws  # that takes in the dice that lie there
        unshown = self._shown_at - 0.5 if self._due and self._following and not told else math.inf
        self._window.restart_from(game, shown, unshown)
        self.game, self._shown, self._settled_marks, self._raised = game, None, [], {}
        self._due = self._following and bool(self._window.landings)
        self._banks.begin_again()
        if reopened:
            self._banks.deny(self._window.beam[0])
        self._look_ahead()

    def takes(self, tap: Tap) -> bool:
        """Whether a tap is only about a bank that the referee has seen, and so makes no move."""
        unstored = tap.move is not None and tap.move >= self.game.next_id
        if self.outlook.banking and (tap.do == "undo" or (tap.do == "carry on" and unstored)):
            self._banks.deny(self._window.beam[0])
            self._look_ahead()
            return True
        return self._banks.just_entered() and tap.do == "bank"

    def read_now(self) -> None:
        """Scores the dice in sight as a throw, at the players' request."""
        self.game.refuse_if_won()
        if self.game.lost:
            raise Refused("Say first whose turn it is, and what is at stake.")
        self.game.refuse_if_computers_turn()
        if (player := self.game.turn.player) in self._far:
            raise Refused(f"{self.game.setup.name(player)} is far away. Type their dice instead.")
        rests = [rest.id for rest in self._scene.in_sight]
        if not any(rest.real > 0.5 for rest in self._scene.in_sight):
            raise Refused("The camera sees no dice at rest. Throw again, or enter them by hand.")
        self._show()
        self.restart_from(self.game)
        self._window.begin(Landing(self.now, self.now, NO_MOVE, rests=rests[-14:], on_request=True))
        if not self._window.beam[0].throws:
            self._window.withdraw()
            raise Refused("Those dice are on the scorepad already. Tap a die to correct it.")
        self._show()
        self._look_ahead()

    def finish(self) -> None:
        """Enters whatever was waiting for more evidence, at the end of a recording."""
        self._gaps.check(self.game, math.inf)
        if self._following:
            self._show()
            self._banks.follow(self._window.beam[0], self.game)
            if self._banks.wins:
                self._enter_last_bank()
        if self._gaps.unmarked and (last := self._window.beam[0].position.last):
            self.game = Mark(last.move.id, Query.GAP).on(self.game)
        self.outlook = Outlook(self._gaps.in_doubt)

    def rests_of(self, move: MoveId) -> tuple[int, ...]:
        """The dice of a recent throw, even one that only a rival hypothesis has."""
        beam = [self._shown, *self._window.beam] if self._shown else []
        return next((e.rests for each in beam for e in each.throws if e.move == move), ())

    def lying(self, as_shown: bool = False) -> tuple[list[int], list[int]]:
        """The rests of the last throw's dice, wherever they are now, and of those kept before.

        `as_shown` leaves out a throw that is not on the scorepad yet.
        """
        best = self._shown if as_shown and self._due else self._window.beam[0]
        if best is None:
            return [], []
        return [die.rest for die in best.thrown], [die.rest for die in best.kept]

    def _advance(self, time: float, evidence: Sequence[Evidence]) -> None:
        self._scene.now = max(self.now, time)
        for line in evidence:
            self._note(line)
        self._due |= self._gaps.check(self.game, self.now)
        if self._following:
            if doubts.agreement(self._window.beam) < SETTLED:
                self._due |= self._window.reweigh()
            if self._due and self._is_ready():
                self._show()
            if self.now - self._landed_at >= lost.PATIENCE and (given_up := lost.of(self.game)):
                self.restart_from(given_up)
        self._look_ahead()

    def _note(self, line: Evidence) -> None:
        if isinstance(line, Gap):
            self._gaps.note(line, [rest for rests in self.lying() for rest in rests])
        was = self._scene.note(line)
        self._banks.stale = True
        if isinstance(line, Rest) and self._following:
            self._due |= self._window.note(line, was)
            self._landed_at = self._landed_at if was else self.now

    def _is_ready(self) -> bool:
        beam, waited = self._window.beam, self.now - self._landed_at
        if beam[0].game.standing.over:
            return waited >= WINNING_DELAY
        sure = doubts.agreement(beam) >= SURE_ENOUGH and not beam[0].missing
        return sure or waited >= UNSURE_DELAY

    def _show(self) -> None:
        best = self._window.beam[0]
        marks = self._marks()
        game = best.game
        for mark in (*self._settled_marks, *marks):
            game = mark.on(game)
        if self._far and (stopped := self._short_of_far_seat(game)):
            return self.restart_from(stopped)
        if game.turns != self.game.turns:
            self._banks.shown(self.game, game)
            self.game = replace(game, next_id=max(game.next_id, self.game.next_id))
        open_ = [mark.move for mark in marks]
        open_ += [throw.move for throw in best.throws if UNSEEN in throw.faces or not throw.counts]
        self._raised = {move: self._raised.get(move, self.now) for move in open_}
        if first := self._window.settle(self.now):
            self._gaps.forget([throw for throw in best.throws if throw.move < first])
            still_weighed = {mark.move for mark in self._marks()}
            self._settled_marks += [mark for mark in marks if mark.move not in still_weighed]
        self._scene.forget()
        self._shown, self._shown_at, self._due = self._window.beam[0], self.now, False
        return None

    def _short_of_far_seat(self, game: Game) -> Game | None:
        """If it gives a far seat a throw on the felt, the game up to that seat's turn."""
        known, moves = {move.id for move in self.game.moves}, game.moves
        near = list(takewhile(lambda e: e.player not in self._far or e.id in known, moves))
        return game.with_moves(near) if len(near) < len(moves) else None

    def _marks(self) -> list[Mark]:
        beam = self._window.beam
        return [*self._gaps.marks(beam[0].throws), *doubts.marks(beam, self._scene)]

    def _enter_last_bank(self) -> None:
        self.restart_from(self.game.add(Bank(inferred=True)))

    def _look_ahead(self) -> None:
        banks, countdown = self._banks, None
        if self._following and not self._due:
            banks.follow(self._window.beam[0], self.game)
            if (countdown := None if self._gaps.in_doubt else banks.countdown) == 0:
                return self._enter_last_bank()
        self.outlook = Outlook(
            self._gaps.in_doubt,
            frozenset(move for move, since in self._raised.items() if self._patient(move, since)),
            self._following and banks.banking and not self.game.turn.why_not_bank,
            countdown,
            banks.press_bank,
        )
        return None

    def _patient(self, move: MoveId, since: float) -> bool:
        if self.now - since > max(PATIENCE.values()) or not (throw := self.game.throw(move)):
            return False
        return self.now - since < PATIENCE.get(throw.doubts.query, LEAST_PATIENCE)
