"""Hears evidence, and says what the game is. docs/following.md has the whole design."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import NO_MOVE, MoveId
from scorekeeper.game.moves import Bank
from scorekeeper.referee import doubts
from scorekeeper.referee import probabilities as p
from scorekeeper.referee.banks import COUNTDOWN, Banks
from scorekeeper.referee.deliberation import Deliberation
from scorekeeper.referee.doubts import Mark
from scorekeeper.referee.evidence import Arm, Evidence, Exit, Gap, Rest
from scorekeeper.referee.explanation import Call, Explanation
from scorekeeper.referee.gaps import Gaps
from scorekeeper.referee.scene import Landing, Scene
from scorekeeper.rules.scoring import UNSEEN

# In seconds.
SECOND_THOUGHTS = 1.2  # an unsure throw waits so long for more evidence before it is shown
# A question waits too, for as long as the next moments of play may well answer it.
PATIENCE = {
    Query.ROLLED_OUT: 10.0,
    Query.NO_THROW: 8.0,
    Query.PUT_DOWN: 8.0,
    Query.DICE: 8.0,
    Query.COUNT: 4.0,
}
LEAST_PATIENCE = 1.5
SETTLED = 0.95  # agreement, beyond which waiting tells nothing
REOPENS = 60.0  # after the last bank, a further throw is still part of the game


class Outlook(NamedTuple):
    """What the referee has to say besides the game. None of it is stored."""

    after_gap: bool = False  # play may have gone unseen
    waiting: frozenset[MoveId] = frozenset()  # moves whose questions may yet answer themselves
    banking: bool = False  # the next player has picked up the dice
    countdown: int | None = None  # seconds until the bank that ends the game
    press_bank: bool = False  # arms tell nothing at this table


class Referee:
    def __init__(self, game: Game) -> None:
        self.game, self.outlook = game, Outlook(after_gap=bool(game.turns))
        self._scene = Scene()
        self._deliberation = Deliberation(game, self._scene)
        self._gaps = Gaps(self._scene, blind=bool(game.turns))
        self._shown: Explanation | None = None
        self._shown_at = self._weighed_at = -math.inf
        self._due = False  # the explanations have changed since the game was last shown
        self._standing: list[Mark] = []  # on throws that are no longer weighed
        self._raised: dict[MoveId, float] = {}  # when each move came into question
        self._banks = Banks(self._scene, self._deliberation.approaches)
        self._declared: float | None = None  # when the last bank was entered

    @property
    def now(self) -> float:
        return self._scene.now

    def hear(self, time: float, evidence: Iterable[Evidence] = ()) -> None:
        """Brings `game` and `outlook` up to this time."""
        self._scene.now = max(self.now, time)
        for line in evidence:
            self._note(line)
            self._banks.news = True
        self._due |= self._gaps.check(self.now)
        if doubts.agreement(self._deliberation.beam) < SETTLED:
            self._due |= self._deliberation.think_again()
        if self._due:
            self._consider()
        self._look_ahead()

    def obey(self, game: Game, settles: bool = False) -> None:
        """Takes the game as the players have made it. One that `settles` says who is next."""
        shown = self._shown
        if shown:
            self._gaps.forget(shown.calls)
        if settles:
            self._gaps.tapped(self.now)
        if self._declared is not None and not game.standing.winner:
            self.take_back_bank()
        self._deliberation.obey(game, shown, self._shown_at - 0.5 if self._due else math.inf)
        self.game, self._standing, self._raised = game, [], {}
        self._shown, self._declared = None, None
        self._banks.begin_again()
        self._due = bool(self._deliberation.landings)
        self._look_ahead()

    def take_back_bank(self) -> None:
        """The players say that the last throw was not banked."""
        self._banks.deny(self._deliberation.beam[0])
        self.outlook = self.outlook._replace(banking=False, countdown=None)

    def look_away(self) -> None:
        """A gap has begun."""
        if self.game.turns:
            self._gaps.begin()
        self._look_ahead()

    def read_now(self) -> None:
        """The players say that a throw lies there."""
        self.game.refuse_if_won()
        rests = [rest.id for rest in self._scene.in_sight]
        if not any(rest.real > 0.5 for rest in self._scene.in_sight):
            raise Refused("The camera sees no dice at rest. Throw again, or enter them by hand.")
        self._show()
        before = self.game
        self.obey(before)
        self._deliberation.begin(
            Landing(self.now, self.now, NO_MOVE, rests=rests[-14:], insisted=True)
        )
        if not self._deliberation.beam[0].calls:
            self._deliberation.withdraw()
            raise Refused("Those dice are on the scorepad already. Tap a die to correct it.")
        self._show()
        self._look_ahead()

    def finish(self) -> None:
        """Nothing more will be seen."""
        self._gaps.check(math.inf)
        self._show()
        best = self._deliberation.beam[0]
        self._banks.follow(best, self.game)
        banked, ends = best.position.banked, self._banks.ends
        if ends and banked and banked.standing.winner == best.game.turn.player:
            self.hear(ends)
        if self.outlook.after_gap and best.position.last:
            self.game = Mark(best.position.last.move.id, Query.GAP).on(self.game)
        self.outlook = Outlook()

    def rests_of(self, move: MoveId) -> tuple[int, ...]:
        """The dice of a recent throw."""
        calls = self._shown.calls if self._shown else ()
        return next((call.rests for call in calls if call.move == move), ())

    def lying(self) -> tuple[list[int], list[int]]:
        """The rests of the last throw's dice, wherever they are now, and of those kept before."""
        best = self._deliberation.beam[0]
        return [die.rest for die in best.thrown], [die.rest for die in best.kept]

    def _note(self, line: Evidence) -> None:
        scene = self._scene
        match line:
            case Rest():
                was, scene.rests[line.id] = scene.rests.get(line.id), line
                self._due |= self._deliberation.note(line, was)
                self._weighed_at = self._weighed_at if was else self.now
            case Arm():
                scene.arms.append(line)
            case Exit():
                scene.exits.append(line.time)
            case Gap():
                scene.gaps.append(line)
                if line.cause != "slow":
                    self._gaps.end(line, bool(self.game.turns))
                if line.cause == "restart":  # the new tracker will find them again
                    for rest in scene.in_sight:
                        scene.rests[rest.id] = structs.replace(
                            rest, seen=line.began, ending="hidden"
                        )

    def _consider(self) -> None:
        beam = self._deliberation.beam
        sure = doubts.agreement(beam) >= p.SURE_ENOUGH and not beam[0].missing
        if sure or self.now - self._weighed_at >= SECOND_THOUGHTS:
            self._show()

    def _show(self) -> None:
        beam = self._deliberation.beam
        best, game = beam[0], beam[0].game
        marks = [*self._gaps.marks(best.calls), *doubts.marks(beam, self._scene)]
        if self._shown and _counted(best) != _counted(self._shown):
            self._declared = None
            self._banks.begin_again()
        for mark in (*self._standing, *marks):
            game = mark.on(game)
        game = replace(game, next_id=max(game.next_id, self.game.next_id))
        if self._declared is None and game.turns != self.game.turns:
            self.game = game
        open_ = [mark.move for mark in marks]
        open_ += [call.move for call in best.calls if UNSEEN in call.faces or not call.counts]
        self._raised = {move: self._raised.get(move, self.now) for move in open_}
        first = self._deliberation.close(self.now)
        self._standing += [mark for mark in marks if mark.move < first]
        self._gaps.forget([call for call in best.calls if call.move < first])
        self._scene.forget()
        self._shown, self._shown_at, self._due = self._deliberation.beam[0], self.now, False

    def _look_ahead(self) -> None:
        if self._declared is not None and self.now - self._declared > REOPENS:
            self.obey(self.game)
        banks, countdown = self._banks, None
        if not self._due:
            banks.follow(self._deliberation.beam[0], self.game)
        if banks.ends is not None and self._declared is None and not self._due:
            if self.now >= banks.ends:
                self.game, self._declared = self.game.add(Bank(inferred=True)), self.now
                self._deliberation.skip_id(self.game.next_id)
            elif banks.ends - self.now <= COUNTDOWN:
                countdown = math.ceil(banks.ends - self.now)
        self.outlook = Outlook(
            self._gaps.unsettled(self._shown.calls if self._shown else ()),
            frozenset(move for move, since in self._raised.items() if self._patient(move, since)),
            banks.banking and not self.game.turn.why_not_bank,
            countdown,
            banks.press_bank,
        )

    def _patient(self, move: MoveId, since: float) -> bool:
        if self.now - since > max(PATIENCE.values()) or not (throw := self.game.throw(move)):
            return False
        return self.now - since < PATIENCE.get(throw.doubts.query, LEAST_PATIENCE)


def _counted(explanation: Explanation) -> Call | None:
    """The last throw that is on the scorepad."""
    game = explanation.game
    return next((c for c in reversed(explanation.calls) if c.counts and game.throw(c.move)), None)
