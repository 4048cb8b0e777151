"""The one owner of the live game. One lock covers checking, storing and publishing a change."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from scorekeeper.edits import taps
from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused, Stale
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Bank, Throw
from scorekeeper.referee.evidence import Evidence
from scorekeeper.referee.photo import PhotoDie, with_photo
from scorekeeper.referee.referee import Outlook
from scorekeeper.storage.saved_game import SavedGame
from web import people
from web.live.autosave import Autosave
from web.live.moment import Moment, Watching
from web.live.refereeing import Refereeing
from web.live.stamps import MOVED_ON, Stamps
from web.settings import Settings

MOST_MOVES = 20_000  # a long game has 500
SAME_BANK = 2.5  # seconds after the referee has seen a bank, in which a press means that one
NO_PLAY = (
    "undo",
    "redo",
    "rename",
    "join",
    "leave",
    "adjust",
)  # taps that do not say whose turn it is

Landed = tuple[int, tuple[int, ...]]  # a throw's move, and the rests of its dice


class Table:
    def __init__(self, autosave: Autosave, demo: bool = False) -> None:
        self.autosave = autosave
        self.closed = False
        self._changed = threading.Condition()
        self._refereeing: Refereeing | None = None
        self._bank_seen: float | None = None
        self._stamps = Stamps()
        self.now = Moment(0, autosave.settings, demo=demo)
        with self._changing():
            self._lay_out(autosave.last_game())

    def wait(self, version: int, timeout: float) -> Moment:
        """The newest moment, as soon as it is not this one."""
        with self._changed:
            self._changed.wait_for(lambda: self.now.version != version or self.closed, timeout)
            return self.now

    def leave_demo(self, autosave: Autosave) -> None:
        with self._changing():
            self.autosave.close()
            self.autosave, self.now = autosave, replace(self.now, demo=False)
            self._lay_out(autosave.last_game())

    def start(self, game: Game, after: str | None = None) -> None:
        """`after` names the game that this follows, so that two presses start only one."""
        with self._changing():
            if after and not (self.now.saved and self.now.saved.id == after):
                raise Stale("Another game has been started already.")
            self._lay_out(self.autosave.save(SavedGame.begin(game.start).edited(game)))

    def reopen(self, game_id: str) -> None:
        with self._changing():
            if self.autosave.store.is_deleted(game_id):
                raise Stale("That game has been deleted. Bring it back first.")
            self._lay_out(self.autosave.load(game_id))

    def game(self, game_id: str) -> Game:
        with self._changed:
            saved = self.now.saved
            return (saved if saved and saved.id == game_id else self.autosave.load(game_id)).game

    def mark_deleted(self, game_id: str, deleted: bool) -> None:
        with self._changing():
            self.autosave.store.mark_deleted(game_id, deleted)
            if deleted and self.now.saved and self.now.saved.id == game_id:
                self._lay_out(None)

    def tap(self, game_id: str, revision: int, tap: Tap, stamp: str | None = None) -> None:
        """With no stamp, any change to the game since its `revision` makes the tap stale."""
        with self._changing():
            saved = self.now.saved
            if saved is None or saved.id != game_id:
                raise Stale("The table has moved on to another game. Look at it again first.")
            assert self._refereeing and self.now.shown
            if stamp is None and revision != saved.journal.revision:
                raise Stale(MOVED_ON)
            earlier = stamp and stamp != self.now.stamp
            if stamp and earlier and self._stamps.is_done_already(stamp, tap, self.now.shown):
                return
            referee, shown = self._refereeing.referee, self.now.shown
            unstored = tap.move is not None and tap.move >= saved.game.next_id
            if referee.outlook.banking and (
                tap.do == "undo" or (tap.do == "carry on" and unstored)
            ):
                self.now = replace(self.now, earlier=shown, cause="undo")
                referee.take_back_bank()
                return
            seen, self._bank_seen = self._bank_seen, None
            if tap.do == "bank" and seen is not None and referee.now - seen < SAME_BANK:
                return
            if tap.do in ("undo", "redo"):
                self._commit(saved.undone() if tap.do == "undo" else saved.redone(), tap.do)
            else:
                goes_on = tap.move is None and tap.do not in ("bank", *NO_PLAY)
                game = taps.apply(shown if goes_on else saved.game, tap)
                if tap.do == "rename" and tap.player:
                    old, new = shown.setup.name(tap.player), game.setup.name(tap.player)
                    self.autosave.remember(**people.renaming(old, new, self.autosave.settings))
                self._commit(saved.edited(game), tap.do, tap.move is not None)
            self._meet()
            self._obey(settles=tap.move is None and tap.do not in NO_PLAY)

    def hear(self, time: float, evidence: Sequence[Evidence]) -> Landed | None:
        """Lets the referee rule on what the camera saw."""
        with self._changing():
            if self._refereeing is None:
                return None
            was = self._refereeing.referee.game
            self._refereeing.hear(time, evidence)
            return self._publish(was)

    def read_now(self) -> Landed | None:
        with self._changing():
            if self._refereeing is None:
                raise Refused("Start a game first.")
            was = self._refereeing.referee.game
            self._refereeing.referee.read_now()
            landed = self._publish(was)
            self._obey(settles=False)
            return landed

    def read_photo(self, dice: Sequence[PhotoDie]) -> MoveId:
        """Gives the throw's move."""
        with self._changing():
            if not (self.now.saved and self.now.shown):
                raise Refused("Start a game first.")
            game = with_photo(self.now.shown, dice)
            self._commit(self.now.saved.edited(game), "photo")
            self._obey(settles=True)
            moves = (move for turn in game.turns[-2:] for move in turn.moves)
            return max(move.id for move in moves if isinstance(move.action, Throw))

    def look_away(self) -> None:
        """The camera sees nothing from now on."""
        with self._changing():
            if self._refereeing:
                self._refereeing.referee.look_away()

    def restart_referee(self) -> None:
        """After a fault, which may have been the referee's own."""
        with self._changing():
            if self._refereeing and self.now.saved:
                self._refereeing.restart(self.now.saved.game)

    def evidence(self) -> list[Evidence | tuple[float, Game]]:
        with self._changed:
            return self._refereeing.record() if self._refereeing else []

    def remember(self, **settings: Any) -> None:
        with self._changing():
            self.autosave.remember(**settings)

    def reconsider(self, changes: Callable[[Settings], people.Changes]) -> None:
        """Remembers what depends on the settings as they are, so that two changes both count."""
        with self._changing():
            self.autosave.remember(**changes(self.autosave.settings))

    def refresh(self) -> None:
        """Has every screen sent the state again."""
        with self._changed:
            self.now = replace(self.now, version=self.now.version + 1)
            self._changed.notify_all()

    def lying(self) -> tuple[list[int], list[int]]:
        with self._changed:
            return self._refereeing.referee.lying() if self._refereeing else ([], [])

    def show(self, watching: Watching) -> None:
        if watching != self.now.watching:
            with self._changing():
                self.now = replace(self.now, watching=watching)

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self.autosave.close()
            self._changed.notify_all()

    def _lay_out(self, saved: SavedGame | None) -> None:
        self.now = replace(self.now, saved=saved, earlier=None, cause="")
        self._stamps = Stamps()
        self._new_referee()
        self._meet()
        if saved and saved.id != self.autosave.settings.game:
            self.autosave.remember(game=saved.id)
        elif not saved and self.autosave.settings.game and not self.autosave.notice:
            self.autosave.remember(game=None)

    def _meet(self) -> None:
        names = [each.name for each in self.now.saved.game.setup.players] if self.now.saved else []
        if new := people.meeting(names, self.autosave.settings):
            self.autosave.remember(**new)

    def _new_referee(self) -> None:
        saved, self._bank_seen = self.now.saved, None
        self._refereeing = Refereeing(saved.game) if saved else None
        self.now = replace(self.now, referee=self.now.referee + 1)

    def _obey(self, settles: bool) -> None:
        if self._refereeing and self.now.saved:
            self._refereeing.obey(self.now.saved.game, settles)

    def _publish(self, was: Game) -> Landed | None:
        """Stores what the referee has made of the game, which it had as `was`."""
        assert self._refereeing and self.now.saved
        referee, saved, shown = self._refereeing.referee, self.now.saved, self.now.shown
        if referee.outlook.banking != self.now.outlook.banking:
            self.now = replace(self.now, earlier=shown, cause="camera", mended=False)
        if referee.game is was:
            return None
        known, game = {move.id for move in saved.journal.moves}, referee.game
        new = [move for turn in game.turns[-2:] for move in turn.moves if move.id not in known]
        if any(move.action == Bank(inferred=True) for move in new):
            self._bank_seen = referee.now
        # A second thought about the last throw is part of the same step of Undo.
        again = not new and self.now.cause == "camera" and bool(saved.journal.undos)
        self._commit((saved.undone() if again else saved).edited(game), "camera")
        throws = [
            m.id for turn in game.turns[-1:] for m in turn.moves if isinstance(m.action, Throw)
        ]
        return (throws[-1], referee.rests_of(throws[-1])) if throws else None

    def _commit(self, saved: SavedGame, cause: str, mended: bool = False) -> None:
        last = self.now.saved
        if last and saved is not last:
            if len(saved.journal.moves) > max(MOST_MOVES, len(last.journal.moves)):
                raise Refused(f"A game holds at most {MOST_MOVES:,} moves. Start a new one.")
            saved = self.autosave.save(saved)
            self.now = replace(
                self.now, saved=saved, earlier=self.now.shown, cause=cause, mended=mended
            )

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._changed:
            before = self.now
            yield
            autosave = self.autosave
            after = replace(
                self.now,
                settings=autosave.settings,
                outlook=self._refereeing.referee.outlook if self._refereeing else Outlook(),
                unsaved=autosave.unsaved,
                notice=autosave.notice,
            )
            if after != before:
                self.now = replace(after, version=before.version + 1)
                if self.now.shown:
                    self._stamps.note(self.now.stamp, self.now.shown)
                self._changed.notify_all()
