"""Puts the parts together, starts them, and stops them in the right order."""

import errno
import tempfile
from contextlib import ExitStack
from pathlib import Path

from scorekeeper.errors import Refused
from web.app import create_app
from web.home import Claim
from web.live.autosave import Autosave
from web.live.awake import keep_awake
from web.live.camera_status import Status
from web.live.cameras import Cameras
from web.live.table import Table, Watching
from web.live.watcher import Watcher
from web.network.lan import Lan
from web.network.listener import Listener

USUAL_PORT = 8642  # and the next, for phones
LOOPBACK = "127.0.0.1"


class Server:
    """With no folder nothing is stored. With no port, the usual one is taken, or else any."""

    def __init__(
        self, folder: Path | None, camera: int | str | Path | None, port: int | None
    ) -> None:
        with ExitStack() as stack:
            claim = Claim(folder) if folder else None
            if claim:
                stack.callback(claim.release)
            self.table = Table(Autosave(folder))
            self.watcher = Watcher(self.table, Cameras(self.table, camera))
            scratch = folder or Path(stack.enter_context(tempfile.TemporaryDirectory()))
            self.lan = Lan(self.table, scratch)
            app = create_app(self.table, self.watcher, self.lan)
            try:
                try:
                    listener = Listener(app, LOOPBACK, USUAL_PORT if port is None else port)
                except OSError as error:
                    if port is not None:
                        raise Refused(_port_trouble(port, error)) from None
                    listener = Listener(app, LOOPBACK, 0)
                stack.callback(listener.stop)
                stack.callback(self.lan.close)
                self.watcher.cameras.open()
                self.table.show(Watching(Status.TROUBLE, source=self.watcher.cameras.kind))
                self.watcher.start()
                stack.callback(self.watcher.stop)
            finally:
                stack.callback(self.table.close)  # first, since that ends the open streams
            keep_awake(self.table)
            self.lan.attach(app, (listener.port + 1) % 65536, insist=bool(port))
            self.port, self.url = listener.port, f"http://{LOOPBACK}:{listener.port}/"
            if claim:
                claim.announce(self.url)
            self.stop = stack.pop_all().close


def _port_trouble(port: int, error: OSError) -> str:
    # Cheroot hands on only the text of the error.
    if f"Errno {errno.EACCES}]" in str(error):
        return f"You may not use port {port}. Choose one above 1024 with --port."
    return (
        f"Port {port} is in use. If that is farklecam, open http://{LOOPBACK}:{port}/ ; "
        "if not, choose another with --port."
    )
