"""One game in play. Taps and the referee's rulings become steps of its journal."""

from collections.abc import Callable, Iterator, Sequence

from scorekeeper.edits import taps
from scorekeeper.edits.splicing import moves_of
from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused, Stale
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Throw
from scorekeeper.referee.evidence import Clock, Evidence
from scorekeeper.referee.referee import Referee
from scorekeeper.referee.revisions import revisions
from scorekeeper.storage.saved_game import SavedGame
from web.live.evidence_log import Entry, EvidenceLog
from web.live.stamps import MOVED_ON, Stamps
from web.live.table_state import Step, shown_game, stamp_of

MOST_MOVES = 20_000  # a long game has 500
REVISED_TURNS = 2  # the referee changes only the turn in play and the one before
NO_PLAY = "undo", "redo", "rename", "join", "leave", "adjust"  # these do not say whose turn it is
PLAYING = "throw", "bank", "farkle", "springboard", "total"

Landed = list[tuple[int, tuple[int, ...]]]  # throws by their moves, with the rests of their dice


class Play:
    """The game on the table, with its referee. The table's lock covers every call."""

    def __init__(
        self, saved: SavedGame, save: Callable[[SavedGame], SavedGame], last: "Play | None"
    ) -> None:
        """The players' habits carry over from the `last` game on the table."""
        self.saved, self.step, self.stamps = saved, Step(), Stamps()
        self.referee: Referee = Referee(saved.game, last.referee.habits if last else None)
        self._save, self._log = save, EvidenceLog()
        self._ruled = 0  # the journal's revision after the referee's last step
        self._computed = 0  # and after a computer's
        self.checked: MoveId | None = None  # the last throw that a child has counted
        if saved.game.turns:
            self._log.add_tap(0, saved.game)

    @property
    def shown(self) -> Game:
        return shown_game(self.saved, self.referee.outlook)

    @property
    def evidence(self) -> list[Entry]:
        return [*self._log.entries, Clock(max(0, self.referee.now))]

    def tap(self, tap: Tap, revision: int, stamp: str | None) -> None:
        """Checks a tap against what its screen showed, applies it, and stores the result."""
        shown = self.shown
        if self._is_done_already(tap, revision, stamp):
            return
        if self.referee.takes(tap):
            if self.shown.turns != shown.turns:
                self.step = Step(shown, "undo")
            return
        self._commit(self._after(tap, shown), Step(shown, tap.do, tap.move is not None))
        self._tell_referee(settles=tap.move is None and tap.do not in NO_PLAY)

    def _is_done_already(self, tap: Tap, revision: int, stamp: str | None) -> bool:
        """Whether the tap's work is done. Raises `Stale` if what it is about has changed.

        With no stamp, any change to the game since its `revision` makes the tap stale.
        """
        if stamp is None and revision != self.saved.journal.revision:
            raise Stale(MOVED_ON)
        if not stamp or stamp == stamp_of(self.saved, self.referee.outlook):
            return False
        return self.stamps.is_done_already(stamp, tap, self.shown)

    def _after(self, tap: Tap, shown: Game) -> SavedGame:
        """The game after the tap. New play goes on from any bank that is shown but not stored."""
        if tap.do in PLAYING and tap.move is None:
            shown.refuse_if_computers_turn()
        if tap.do in ("undo", "redo"):
            return self.saved.undone() if tap.do == "undo" else self.saved.redone()
        goes_on = tap.move is None and tap.do not in ("bank", *NO_PLAY)
        return self.saved.edited(taps.apply(shown if goes_on else self.saved.game, tap))

    def enter(self, game: Game, cause: str) -> None:
        """Takes a game that the players have made by other means than a tap."""
        self.shown.refuse_if_computers_turn()
        self._commit(self.saved.edited(game), Step(self.shown, cause))
        self._tell_referee(settles=True)

    def enter_for_computer(self, game: Game) -> None:
        """Stores a computer's step. Its whole turn is one step of Undo."""
        saved = self.saved
        again = saved.game.turn.begun and 0 < self._computed == saved.journal.revision
        self._commit(
            (saved.undone() if again else saved).edited(game), Step(self.shown, "computer")
        )
        self._computed = self.saved.journal.revision
        self._tell_referee(settles=True)

    def see(self, time: float, evidence: Sequence[Evidence]) -> Landed:
        """Gives evidence to the referee, stores its ruling, and gives the throws that changed."""
        self._log.add(evidence)
        return self._ruling(lambda: self.referee.see(time, evidence))

    def read_now(self) -> Landed:
        landed = self._ruling(self.referee.read_now)
        self._tell_referee(settles=False)
        return landed

    def finish(self) -> None:
        """Tells the referee that the recording has ended, and stores its last ruling."""
        self._ruling(self.referee.finish)

    def _ruling(self, rule: Callable[[], None]) -> Landed:
        """Lets the referee rule, and stores what it has changed. Gives the throws among that."""
        referee, saved, shown = self.referee, self.saved, self.shown
        was, banking = referee.game, referee.outlook.banking
        rule()
        game = referee.game
        if game is was and referee.outlook.banking == banking:
            return []
        known = {move.id for move in saved.journal.moves}
        new = any(move.id not in known for move in moves_of(game.turns[-REVISED_TURNS:]))
        if game is not was:
            # A second thought about the last throw is part of the same step of Undo.
            again = not new and 0 < self._ruled == saved.journal.revision
            self._commit((saved.undone() if again else saved).edited(game), self.step)
            self._ruled = self.saved.journal.revision if self.saved is not saved else self._ruled
        revised = tuple(revisions(shown, self.shown)) or (() if new else self.step.revised)
        self.step = Step(shown, "camera", revised=revised)
        return [(move, referee.rests_of(move)) for move in _changed_throws(was, game)]

    def _commit(self, saved: SavedGame, step: Step) -> None:
        if saved is not self.saved:
            if len(saved.journal.moves) > max(MOST_MOVES, len(self.saved.journal.moves)):
                raise Refused(f"A game holds at most {MOST_MOVES:,} moves. Start a new one.")
            self.saved, self.step = self._save(saved), step

    def _tell_referee(self, settles: bool) -> None:
        self._log.add_tap(self.referee.now, self.saved.game)
        self.referee.restart_from(self.saved.game, settles)


def _changed_throws(was: Game, now: Game) -> Iterator[MoveId]:
    """The recent throws that are new, or have other faces than they had."""
    for move in moves_of(now.turns[-REVISED_TURNS - 1 :]):
        if isinstance(move.action, Throw):
            old = was.throw(move.id)
            if not old or old.faces != move.action.faces:
                yield move.id
