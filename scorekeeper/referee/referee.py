"""Takes the camera's evidence and the players' taps, and says when the game is to change.

Dice are shown at once. What ends a turn is entered only once it will stand. See docs/following.md.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, takewhile
from typing import NamedTuple

from scorekeeper.edits import taps
from scorekeeper.edits.splicing import play_of
from scorekeeper.errors import Refused
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import NO_MOVE, MoveId, PlayerId
from scorekeeper.game.moves import Bank
from scorekeeper.referee import lost, tapping
from scorekeeper.referee.asking import doubts
from scorekeeper.referee.asking.hints import Hint
from scorekeeper.referee.banks import Banks
from scorekeeper.referee.decoding import requests
from scorekeeper.referee.decoding.beam import Beam
from scorekeeper.referee.decoding.position import endings, throw_id
from scorekeeper.referee.decoding.priors import Habits
from scorekeeper.referee.decoding.requests import PhotoDie
from scorekeeper.referee.decoding.scene import MOST_IN_A_LANDING, Landing, Scene
from scorekeeper.referee.evidence import Evidence, Gap, Rest, Visit
from scorekeeper.referee.gaps import Gaps
from scorekeeper.referee.ruling import Ruling
from scorekeeper.rules.scoring import Faces

# In seconds.
TICK = 0.2  # time passes in these steps, so the rulings depend on the evidence alone
LONGEST_WAIT = 40.0  # after which nothing is left for time alone to change
UNSURE_DELAY = 1.2  # an unsure throw waits so long for more evidence before it is scored
ENDING_DELAY = 2.0  # and one that ends a turn
WINNING_DELAY = 3.0  # and one that ends the game
# Shares of the probability.
SURE_ENOUGH = 0.8  # at which a throw is scored with no waiting
STANDS = 0.99  # and a turn is ended
FIRST_PHOTO_REST = -(10**9)  # far from any tracker's ids


class Outlook(NamedTuple):
    """What the page shows of the referee's state, besides the game. None of it is stored."""

    after_gap: bool = False  # play may have gone unseen
    waiting: frozenset[MoveId] = frozenset()  # moves whose questions may yet answer themselves
    landed: tuple[MoveId, Faces] | None = None  # a throw that is not scored yet
    countdown: int | None = None  # seconds until the bank that ends the game
    press_bank: bool = False  # arms tell nothing at this table
    hint: Hint | None = None  # the habit that has caused most of the questions


class Referee:
    def __init__(self, game: Game, habits: Habits | None = None) -> None:
        """`habits` are what an earlier game has shown of these players."""
        self.outlook, self.scene = Outlook(), Scene()
        self._ruling = Ruling(game, self.scene, habits or Habits())
        self._gaps, self._banks = Gaps(self.scene), Banks(self.scene)
        self._landed_at = -math.inf
        self._due = False  # the hypotheses have changed since the game was last shown
        self._bank: tuple[object, MoveId] | None = None  # seen before the next throw: after what
        self._far: frozenset[PlayerId] = frozenset()
        self._photo_rests = count(FIRST_PHOTO_REST)

    @property
    def game(self) -> Game:
        return self._ruling.game

    @property
    def now(self) -> float:
        return self.scene.now

    @property
    def beam(self) -> Beam:
        return self._ruling.window.beam

    @property
    def habits(self) -> Habits:
        return self.beam[0].habits

    def seat_far(self, players: frozenset[PlayerId]) -> None:
        """These players' dice are never on the felt, so it is not scored during their turns."""
        if players != self._far:
            self._far = players
            self.take(self.game)

    def see(self, time: float, evidence: Sequence[Evidence] = ()) -> None:
        """Brings `game` and `outlook` up to this time, at which this evidence came."""
        until = min([time, *(line.began for line in evidence if isinstance(line, Gap))])
        if self.now > -math.inf:
            last = math.floor(min(until, self.now + LONGEST_WAIT) / TICK)
            for tick in range(math.floor(self.now / TICK + 1e-6) + 1, last + 1):
                self._advance(tick * TICK, ())
        if evidence:
            self._advance(time, evidence)

    def tap(self, tap: taps.Change) -> None:
        """Takes a tap as a fact. One that is refused changes nothing."""
        was, ruling, move = self.game, self._ruling, taps.move_of(tap)
        decoded = tapping.take_tap(ruling, tap, self._follows)
        if not isinstance(tap, taps.Seating | taps.Adjust):  # those say nothing about the dice
            self._after_edit(was, settles=move is None)
            if decoded or not self._due or self._is_ready():
                self._show(hurry=move is None)
        if move in self.scene.arm_behind:
            ruling.asker.learn(mended=endings(was) != endings(self.game))
        self._look_ahead()

    def tried(self, tap: taps.Change) -> Game:
        """The game as this tap would leave it."""
        ruling = self._ruling.copy()
        if tapping.take_tap(ruling, tap, self._follows):
            ruling.show(then=self._with_seen_bank)
        return ruling.game

    def take(self, game: Game, settles: bool = False) -> None:
        """Takes the game as Undo or a computer has made it. One that `settles` says who is next."""
        was = self.game
        tapping.take_game(self._ruling, game, self._follows(game))
        self._after_edit(was, settles)
        self._look_ahead()

    def confirm_bank(self) -> None:
        """Takes a press of Bank for a bank that is shown already."""
        tapping.confirm_bank(self._ruling)

    def read_now(self) -> None:
        """Scores the dice in sight as a throw, at the players' request."""
        self._refuse_unless_due()
        if (player := self.game.turn.player) in self._far:
            raise Refused(f"{self.game.setup.name(player)} is far away. Type their dice instead.")
        if not any(rest.real > 0.5 for rest in self.scene.in_sight):
            raise Refused("The camera sees no dice at rest. Throw again, or enter them by hand.")
        if not self.outlook.landed:
            self._request(self.scene.in_sight, "Tap a die to correct it.")
        self._show(hurry=True)
        self._look_ahead()

    def read_photo(self, dice: Sequence[PhotoDie]) -> tuple[MoveId, dict[int, int]]:
        """Scores a photo's dice. Gives their throw, and which of them has each place in it."""
        self._refuse_unless_due()
        time = self.scene.now = max(0, self.now)
        rests = [die.rest(next(self._photo_rests), i, time) for i, die in enumerate(dice)]
        self._request(rests, "If they came up again, type them.")
        self._show(hurry=True)
        self._look_ahead()
        ids, throws = [rest.id for rest in rests], reversed(self.beam[0].throws)
        throw = next((each for each in throws if set(each.rests) & set(ids)), None)
        places = enumerate(throw.rests if throw else ())
        return throw.move if throw else NO_MOVE, {i: ids.index(e) for i, e in places if e in ids}

    def finish(self) -> None:
        """Enters whatever was waiting for more evidence, at the end of a recording."""
        self._gaps.check(self.game, math.inf)
        self._show(hurry=True)
        if self._follows(self.game):
            self._banks.follow(self.beam)
            if self._banks.wins:
                self._enter_last_bank()
        if self._gaps.unmarked and (last := self.game.last_throw) and not last.throw.doubts.query:
            self._ruling.game = self.game.change(last.move.id, last.throw.queried(Query.GAP))
        self.outlook = Outlook(self._gaps.in_doubt)

    def rests_of(self, move: MoveId) -> tuple[int, ...]:
        """The dice of a recent throw, even one that only a rival hypothesis has."""
        beam = self._ruling.shown, *self.beam
        return next((e.rests for each in beam for e in each.throws if e.move == move), ())

    def lying(self, as_shown: bool = False) -> tuple[list[int], list[int]]:
        """The rests of the last throw's dice, wherever they are now, and of those kept before.

        `as_shown` leaves out a throw that is not on the scorepad yet.
        """
        best = self._ruling.shown if as_shown and self._due else self.beam[0]
        return [die.rest for die in best.thrown], [die.rest for die in best.kept]

    def _follows(self, game: Game) -> bool:
        return not (game.standing.over or game.lost or game.turn.player in self._far)

    def _advance(self, time: float, evidence: Sequence[Evidence]) -> None:
        self.scene.now = max(self.now, time)
        for line in evidence:
            self._note(line)
        self._due |= self._gaps.check(self.game, self.now)
        if self._follows(self.game):
            if self._is_ready() if self._due else self.now >= self._ruling.asker.due:
                self._show()
            if self.now - self._landed_at >= lost.PATIENCE and (given_up := lost.of(self.game)):
                self._ruling.restart(given_up, follows=False)
        self._look_ahead()

    def _note(self, line: Evidence) -> None:
        if isinstance(line, Gap):
            self._gaps.note(line, [rest for rests in self.lying() for rest in rests])
        was = self.scene.note(line)
        self._banks.stale = True
        if not self._follows(self.game):
            return
        if isinstance(line, Rest) and not isinstance(was, Visit):
            self._due |= self._ruling.window.note_rest(line, was)
            self._landed_at = self._landed_at if was else self.now
        elif isinstance(line, Visit) and not isinstance(was, Rest):
            self._due |= self._ruling.window.note_visit(line, was)

    def _is_ready(self) -> bool:
        beam, waited = self.beam, self.now - self._landed_at
        if beam[0].game.standing.over:
            return waited >= WINNING_DELAY
        if endings(self._with_seen_bank(beam[0].game)) != endings(self._ruling.open):
            return doubts.standing(beam) >= STANDS or waited >= ENDING_DELAY
        sure = doubts.agreement(beam) >= SURE_ENOUGH and not beam[0].missing
        return sure or waited >= UNSURE_DELAY

    def _show(self, hurry: bool = False) -> None:
        ruling, was, best = self._ruling, self.game, self.beam[0]
        hurry = hurry or not self._follows(best.game)  # no more evidence is coming
        ruling.show(self._gaps.marks(best), hurry, self._with_seen_bank)
        self._due = False
        if _play(was) != _play(self.game):
            self._banks.begin_again()
        known = {move.id for move in was.since(ruling.settled).moves}
        moves, seen = ruling.open.moves, {each.move for each in best.throws} - self.scene.requested
        far = (e for e in moves if e.player in self._far and e.id in seen - known)
        if first := next(far, None):  # that throw was on the felt, so it cannot have been theirs
            near = takewhile(lambda move: move.turn != first.turn, self.game.moves)
            ruling.restart(self.game.with_moves(near), follows=False)
        else:
            self._gaps.forget(best, ruling.settle())

    def _with_seen_bank(self, game: Game) -> Game:
        """The game with the bank that the next player's hand has shown, until they throw."""
        if self._bank and self._bank[0] == _play(game)[:2] and not game.turn.why_not_bank:
            return game.add(Bank(inferred=True), self._bank[1])
        return game

    def _after_edit(self, was: Game, settles: bool) -> None:
        if settles:
            self._gaps.answered()
        ended = was.last_ended
        last = play_of(ended)[-1] if ended and play_of(ended) and not was.turn.throws else None
        if last and last.inferred and last not in self.game.since(-2).moves:
            self._bank = None
            self._banks.deny(self.beam[0])
        self._banks.begin_again()
        self._due = self._due and self._follows(self.game)

    def _refuse_unless_due(self) -> None:
        self.game.refuse_if_won()
        if self.game.lost:
            raise Refused("Say first whose turn it is, and what is at stake.")
        self.game.refuse_if_computers_turn()

    def _request(self, rests: Sequence[Rest], way_out: str) -> None:
        rests = rests[-MOST_IN_A_LANDING:]
        if requests.are_scored(self.beam[0], rests):
            raise Refused(f"Those dice are on the scorepad already. {way_out}")
        self.confirm_bank()
        self.scene.rests |= {rest.id: rest for rest in rests}
        landing = Landing(self.now, self.now, NO_MOVE, rests=[e.id for e in rests], on_request=True)
        self._ruling.window.begin(landing)
        self.scene.requested.add(throw_id(landing.first_id))

    def _enter_last_bank(self) -> None:
        game = replace(self.game, next_id=self._ruling.window.next_id)
        tapping.take_game(self._ruling, game.add(Bank(inferred=True)), follows=False)
        self._show(hurry=True)

    def _look_ahead(self) -> None:
        banks, countdown = self._banks, None
        landed = self._unshown_dice() if self._due else None
        if not self._due and self._follows(self.game) and self.game.turn.throws:
            banks.follow(self.beam)
            countdown = None if self._gaps.in_doubt else banks.countdown
            if countdown == 0:
                self._enter_last_bank()
            elif banks.seen:
                self._bank = _play(self.game)[:2], self._ruling.window.reserve_ids(1)
                self._show()
        asker, press_bank = self._ruling.asker, banks.press_bank and self.game.turn.begun
        self.outlook = Outlook(
            self._gaps.in_doubt,
            asker.waiting,
            landed,
            countdown or None,
            press_bank,
            asker.hints.showing,
        )

    def _unshown_dice(self) -> tuple[MoveId, Faces] | None:
        last, shown = self.beam[0].position.last, self._ruling.shown.position.last
        if last is None or (shown and last.move.id < shown.move.id):
            return None
        same = shown and (shown.move.id, shown.throw.faces) == (last.move.id, last.throw.faces)
        return None if same else (last.move.id, last.throw.seen)


def _play(game: Game) -> tuple[int, ...]:
    """The last throw and what hangs on it, for telling whether play has gone on."""
    turn = next((each for each in reversed(game.turns[-2:]) if each.throws), None)
    return (turn.throws[-1].move.id, turn.player, turn.points) if turn else ()
