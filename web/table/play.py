"""One game in play. Taps and the referee's rulings become steps of its journal."""

from collections.abc import Callable, Iterator, Sequence

from scorekeeper.edits import taps
from scorekeeper.edits.splicing import moves_of
from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused, Stale
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Throw
from scorekeeper.game.turn import Turn
from scorekeeper.referee.decoding.priors import Habits
from scorekeeper.referee.decoding.requests import PhotoDie
from scorekeeper.referee.evidence import Clock, Evidence
from scorekeeper.referee.referee import Referee
from scorekeeper.referee.revisions import bank_seen, revisions, unpressed_bank
from scorekeeper.referee.ruling import MOST_OPEN_TURNS
from scorekeeper.storage.saved_game import SavedGame
from web.table.evidence_log import Entry, EvidenceLog
from web.table.stamps import MOVED_ON, Stamps
from web.table.state import Step

MOST_MOVES = 20_000  # a long game has 500
SAME_BANK = 2.5  # seconds after the camera has entered a bank, in which a press means that one

Landed = list[tuple[int, tuple[int, ...]]]  # throws by their moves, with the rests of their dice


class Play:
    """The game on the table, with its referee. The table's lock covers every call."""

    def __init__(
        self, saved: SavedGame, save: Callable[[SavedGame], SavedGame], last: "Play | None"
    ) -> None:
        """The players' habits carry over from the `last` game on the table."""
        self.saved, self.step, self.stamps = saved, Step(), Stamps()
        self.referee: Referee = Referee(saved.game, last.habits_in(saved.game) if last else None)
        self._save, self._log = save, EvidenceLog()
        self._ruled = 0  # the journal's revision after the referee's last step
        self._computed = 0  # and after a computer's
        self._banked_at = -SAME_BANK  # when the camera last entered a bank
        self._held = frozenset[MoveId]()  # in doubt as their turn ended, so that it was not called
        self.checked: MoveId | None = None  # the last throw that a child has counted
        if saved.game.turns:
            self._log.add_tap(0, saved.game)

    @property
    def evidence(self) -> list[Entry]:
        return [*self._log.entries, Clock(max(0, self.referee.now))]

    def habits_in(self, game: Game) -> Habits:
        """What this game has shown of the people who play that one."""
        seats = {each.id: game.setup.called(each.name) for each in self.saved.game.setup.players}
        return self.referee.habits.reseated({old: new.id for old, new in seats.items() if new})

    def tap(self, tap: Tap, revision: int, stamp: str | None) -> None:
        """Checks a tap against what its screen showed, applies it, and stores the result."""
        saved, game = self.saved, self.saved.game
        done = self._is_done_already(tap, revision, stamp)
        if isinstance(tap, taps.Bank) and (turn := self._bank_just_seen(done)):
            self._banked_at = -SAME_BANK
            self.step = Step(game, "bank", remarks=(bank_seen(game, turn),))
            self.referee.confirm_bank()
        elif isinstance(tap, taps.Undo | taps.Redo):
            stepped = saved.undone() if isinstance(tap, taps.Undo) else saved.redone()
            self._commit(stepped, Step(game, tap.do))
            self.referee.take(self.saved.game)
            self._log.add_tap(self.referee.now, self.saved.game)
        elif not done:
            mends = taps.move_of(tap) is not None
            if isinstance(tap, taps.Playing | taps.Total | taps.Farkle) and not mends:
                game.refuse_if_computers_turn()
            self.referee.tap(tap)
            self._store_by_hand(Step(game, tap.do, mends))

    def enter(self, game: Game, cause: str) -> None:
        """Takes a game that the players have made by other means than a tap."""
        self.saved.game.refuse_if_computers_turn()
        self.referee.take(game, settles=True)
        self._store_by_hand(Step(self.saved.game, cause))

    def enter_for_computer(self, game: Game, remark: str) -> None:
        """Stores a computer's step. Its whole turn is one step of Undo."""
        saved = self.saved
        again = saved.game.turn.begun and 0 < self._computed == saved.revision
        step = Step(saved.game, "computer", remarks=(remark,) if remark else ())
        self._commit((saved.undone() if again else saved).edited(game), step)
        self._computed = self.saved.revision
        self.referee.take(self.saved.game, settles=True)
        self._log.add_tap(self.referee.now, self.saved.game)

    def see(self, time: float, evidence: Sequence[Evidence]) -> Landed:
        """Gives evidence to the referee, stores its ruling, and gives the throws that changed."""
        self._log.add(evidence)
        return self._ruling(lambda: self.referee.see(time, evidence))

    def read_now(self) -> Landed:
        landed = self._ruling(self.referee.read_now)
        self._log.add_tap(self.referee.now, self.saved.game)
        return landed

    def read_photo(self, dice: Sequence[PhotoDie]) -> tuple[MoveId, dict[int, int]]:
        """Enters a photo's dice. Gives their throw, and which of them has each place in it."""
        found = self.referee.read_photo(dice)
        self._store_by_hand(Step(self.saved.game, "photo"))
        return found

    def finish(self) -> None:
        """Tells the referee that the recording has ended, and stores its last ruling."""
        self._ruling(self.referee.finish)

    def _is_done_already(self, tap: Tap, revision: int, stamp: str | None) -> bool:
        """Whether the tap's work is done. Raises `Stale` if what it is about has changed.

        With no stamp, any change to the game since its `revision` makes the tap stale.
        """
        if stamp is None and revision != self.saved.revision:
            raise Stale(MOVED_ON)
        if not stamp or stamp == str(self.saved.revision):
            return False
        return self.stamps.is_done_already(stamp, tap, self.saved.game)

    def _bank_just_seen(self, done: bool) -> Turn | None:
        """The turn that the camera has banked, if a press of Bank now can only mean that one."""
        game = self.saved.game
        lately = self.referee.now - self._banked_at < SAME_BANK and self._banked_at >= 0
        return unpressed_bank(game) if done or lately or not game.turn.begun else None

    def _store_by_hand(self, step: Step) -> None:
        """Stores what the players have just told the referee."""
        try:
            self._commit(self.saved.edited(self.referee.game), step)
        except Refused:
            self.referee.take(self.saved.game)
            raise
        self._log.add_tap(self.referee.now, self.saved.game)

    def _ruling(self, rule: Callable[[], None]) -> Landed:
        """Lets the referee rule, and stores what it has changed. Gives the throws among that."""
        referee, saved, was = self.referee, self.saved, self.referee.game
        rule()
        game = referee.game
        if game is was:
            return []
        known = {move.id for move in moves_of(was.turns[-2 * MOST_OPEN_TURNS :])}
        new = any(move.id not in known for move in moves_of(game.turns[-2:]))
        # A second thought about the last throw is part of the same step of Undo.
        again = not new and 0 < self._ruled == saved.revision
        self._commit((saved.undone() if again else saved).edited(game), self.step)
        self._ruled = self.saved.revision if self.saved is not saved else self._ruled
        revised = tuple(revisions(was, game)) or (() if new else self.step.remarks)
        self.step = Step(was, "camera", remarks=revised, held=self._held)
        ended = {move.id for move in moves_of(e for e in was.turns[-MOST_OPEN_TURNS:] if e.ending)}
        self._held = referee.outlook.waiting - (ended - self._held)
        if (turn := unpressed_bank(game)) and not was.has_ended(turn):
            self._banked_at = referee.now
        return [(move, referee.rests_of(move)) for move in _changed_throws(was, game)]

    def _commit(self, saved: SavedGame, step: Step) -> None:
        if saved is not self.saved:
            if len(saved.journal.moves) > max(MOST_MOVES, len(self.saved.journal.moves)):
                raise Refused(f"A game holds at most {MOST_MOVES:,} moves. Start a new one.")
            self.saved, self.step = self._save(saved), step


def _changed_throws(was: Game, now: Game) -> Iterator[MoveId]:
    """The recent throws that are new, or have other faces than they had."""
    for move in moves_of(now.turns[-MOST_OPEN_TURNS:]):
        if isinstance(move.action, Throw):
            old = was.throw(move.id)
            if not old or old.faces != move.action.faces:
                yield move.id
