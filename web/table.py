"""The one owner of the live game. One lock covers checking, storing and publishing a change."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper import taps
from scorekeeper.errors import Refused, Stale
from scorekeeper.game import Game
from scorekeeper.ledger import Ledger
from scorekeeper.referee import Referee
from scorekeeper.taps import Tap
from web.keeper import Keeper
from web.settings import Settings

MOST_MOVES = 20_000  # a long game has 500


@dataclass(frozen=True)
class Watching:
    """What the camera is doing."""

    status: str = "off"  # or: paused, placing, trouble, waiting, moving, read
    problem: str = ""
    advice: tuple[str, ...] = ()
    source: str = "none"  # or: camera, film, browser, phone


@dataclass(frozen=True)
class Moment:
    """All that a screen shows, at one time."""

    version: int
    settings: Settings
    ledger: Ledger | None = None
    earlier: Game | None = None  # before the last step, if that was in this game
    step: str = ""  # the tap that made it; or "camera", "undo" or "redo"
    mended: bool = False  # that tap changed an earlier move
    after_gap: bool = False
    unsaved: str = ""
    notice: str = ""
    watching: Watching = Watching()


class Table:
    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper
        self.closed = False
        self._changed = threading.Condition()
        self._referee = Referee()
        self.now = Moment(0, keeper.settings)
        with self._changing():
            self._lay_out(keeper.last_game())

    def wait(self, version: int, timeout: float) -> Moment:
        """The newest moment, as soon as it is not this one."""
        with self._changed:
            self._changed.wait_for(lambda: self.now.version != version or self.closed, timeout)
            return self.now

    def start(self, game: Game) -> None:
        with self._changing():
            self._lay_out(self.keeper.save(Ledger.begin(game.start).edited(game)))

    def reopen(self, game_id: str) -> None:
        with self._changing():
            self._lay_out(self.keeper.load(game_id))

    def game(self, game_id: str) -> Game:
        with self._changed:
            ledger = self.now.ledger
            return (ledger if ledger and ledger.id == game_id else self.keeper.load(game_id)).game

    def mark_deleted(self, game_id: str, deleted: bool) -> None:
        with self._changing():
            self.keeper.store.mark_deleted(game_id, deleted)
            if deleted and self.now.ledger and self.now.ledger.id == game_id:
                self._lay_out(None)

    def tap(self, game_id: str, revision: int, tap: Tap) -> None:
        with self._changing():
            ledger = self.now.ledger
            if ledger is None or (ledger.id, ledger.journal.revision) != (game_id, revision):
                raise Stale("The game has moved on since. Look at it again first.")
            if tap.do in ("undo", "redo"):
                self._step(ledger.undone() if tap.do == "undo" else ledger.redone(), tap.do)
            else:
                self._step(
                    ledger.edited(taps.apply(ledger.game, tap)), tap.do, tap.move is not None
                )
            if tap.move is None and tap.do not in ("undo", "redo", "rename", "join", "leave"):
                self._referee.after_gap = False  # someone has said where the game stands

    def judge(self, ruling: Callable[[Referee, Game], Game]) -> None:
        """Lets the referee rule on what the camera saw."""
        with self._changing():
            if ledger := self.now.ledger:
                game = ruling(self._referee, ledger.game)
                self._step(ledger if game is ledger.game else ledger.edited(game), "camera")

    def interrupt(self) -> None:
        """The camera has looked away."""
        with self._changing():
            self._referee.interrupt(gap=True)

    def remember(self, **settings: Any) -> None:
        with self._changing():
            self.keeper.remember(**settings)

    def show(self, watching: Watching) -> None:
        if watching != self.now.watching:
            with self._changing():
                self.now = replace(self.now, watching=watching)

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self.keeper.close()
            self._changed.notify_all()

    def _lay_out(self, ledger: Ledger | None) -> None:
        self.now = replace(self.now, ledger=ledger, earlier=None, step="")
        self._referee.interrupt(gap=bool(ledger and ledger.game.turns))
        if ledger and ledger.id != self.keeper.settings.game:
            self.keeper.remember(game=ledger.id)
        elif not ledger and self.keeper.settings.game and not self.keeper.notice:
            self.keeper.remember(game=None)

    def _step(self, ledger: Ledger, step: str, mended: bool = False) -> None:
        last = self.now.ledger
        if last and ledger is not last:
            if len(ledger.journal.moves) > max(MOST_MOVES, len(last.journal.moves)):
                raise Refused(f"A game holds at most {MOST_MOVES:,} moves. Start a new one.")
            saved = self.keeper.save(ledger)
            self.now = replace(self.now, ledger=saved, earlier=last.game, step=step, mended=mended)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._changed:
            before = self.now
            yield
            keeper = self.keeper
            after = replace(
                self.now,
                settings=keeper.settings,
                after_gap=self._referee.after_gap,
                unsaved=keeper.unsaved,
                notice=keeper.notice,
            )
            if after != before:
                self.now = replace(after, version=before.version + 1)
                self._changed.notify_all()
