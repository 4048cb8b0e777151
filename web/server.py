"""Puts the parts together, starts them, and stops them in the right order."""

import errno
import tempfile
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from wsgiref.types import WSGIApplication

from scorekeeper import read_sheet
from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from web.app import create_app
from web.background_solver import BackgroundSolver
from web.camera.messages import Film
from web.camera.status import Status
from web.demo import DEMO, DULL
from web.home import FolderLock
from web.network.lan import Lan
from web.network.listener import Listener, listen
from web.records import past_games
from web.saving.autosave import Autosave
from web.table.awake import keep_awake
from web.table.computers import play_computers
from web.table.state import CameraState
from web.table.table import Table
from web.watching.cameras import Cameras
from web.watching.watcher import Watcher

USUAL_PORT = 8642  # and the next, for phones
LOOPBACK = "127.0.0.1"


class Server:
    """The running application. With no port it takes the usual one, or else any.

    A demo leaves the folder alone. If it `solves`, it works out exact chances in the background
    when they are needed.
    """

    def __init__(
        self,
        folder: Path | None,
        camera: int | str | Film | None,
        port: int | None,
        demo: bool = False,
        solves: bool = False,
    ) -> None:
        self._folder, self._port_given, self._lock = folder, bool(port), threading.Lock()
        self._own: Autosave | None = None  # the store, while the demo has the table
        self._camera: int | str | Film | None = None  # and the camera
        with ExitStack() as stack:
            self._folder_locks = stack.enter_context(ExitStack())
            stack.callback(lambda: self._own.close() if self._own else None)
            own = None if demo else folder
            folder_lock = (
                self._folder_locks.enter_context(closing(FolderLock(own))) if own else None
            )
            self.table = Table(Autosave(own), demo)
            self.watcher = Watcher(self.table, Cameras(self.table, camera))
            scratch = own or Path(stack.enter_context(tempfile.TemporaryDirectory()))
            self.lan = Lan(self.table, scratch)
            self.solver = BackgroundSolver(scratch, solves, self.table.refresh)
            stack.callback(self.solver.close)
            self.app = create_app(self.table, self.watcher, self.lan, self.solver, self)
            try:
                listener = _listener(self.app, port)
                stack.callback(listener.stop)
                stack.callback(self.lan.close)
                self.watcher.cameras.open()
                self.table.show(CameraState(Status.TROUBLE, source=self.watcher.cameras.kind))
                self.watcher.start()
                stack.callback(self.watcher.stop)
            finally:
                stack.callback(self.table.close)  # first, since that ends the open streams
            keep_awake(self.table)
            play_computers(self.table, self.solver)
            self.port, self.url = listener.port, f"http://{LOOPBACK}:{listener.port}/"
            self._announce(folder_lock)
            self.stop = stack.pop_all().close

    def _announce(self, folder_lock: FolderLock | None) -> None:
        self.lan.attach(self.app, (self.port + 1) % 65536, self._port_given)
        if folder_lock:
            folder_lock.announce(self.url)

    def show_demo(self) -> None:
        """Starts the demo's game afresh. The family's games and camera wait until it is left."""
        with self._lock:
            if not self.table.now.demo:
                if (game := self.table.now.shown) and not game.standing.over:
                    raise Refused("A game is being played. Watch the demo once it is over.")
                self.lan.close()
                self._own = self.table.move_to(Autosave(None), demo=True)
                self._camera = self.watcher.cameras.give(Film(DEMO / "game.mp4", hurried=DULL))
            with self.table.records():
                if last := self.table.now.saved:
                    past_games.mark_deleted(self.table, last.id, True)
                self.table.remember(paused=False)
                self.table.start(Game.of(read_sheet((DEMO / "game.txt").read_bytes()).start))

    def leave_demo(self) -> None:
        with self._lock:
            if not (self.table.now.demo and (self._own or self._folder)):
                return
            folder_lock = None
            if self._folder and not self._own:
                folder_lock = self._folder_locks.enter_context(closing(FolderLock(self._folder)))
                self.lan.folder = self._folder
                self.solver.move_to(self._folder)
            self.lan.close()
            own, self._own = self._own or Autosave(self._folder), None
            self.table.move_to(own, demo=False).close()
            self.watcher.cameras.give(self._camera)
            self._announce(folder_lock)


def _listener(app: WSGIApplication, port: int | None) -> Listener:
    if port is None:
        return listen(app, LOOPBACK, [USUAL_PORT])
    try:
        return Listener(app, LOOPBACK, port)
    except OSError as error:
        raise Refused(_port_trouble(port, error)) from None


def _port_trouble(port: int, error: OSError) -> str:
    # Cheroot hands on only the text of the error.
    if f"Errno {errno.EACCES}]" in str(error):
        return f"You may not use port {port}. Choose one above 1024 with --port."
    return (
        f"Port {port} is in use. If that is farklecam, open http://{LOOPBACK}:{port}/ ; "
        "if not, choose another with --port."
    )
