"""One cheroot server, on threads that never hold the program open."""

import logging
import socket
import ssl
import sys
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from cheroot import errors, wsgi
from cheroot.server import HTTPConnection
from cheroot.ssl.builtin import BuiltinSSLAdapter

THREADS = 56  # a stream takes one for as long as it is open
TIMEOUT = 10  # seconds, for a client that has stopped sending or reading

log = logging.getLogger(__name__)
STOP_TIMEOUT = 0.5  # seconds; a client that lingers must not hold up Ctrl-C


class _Connection(HTTPConnection):
    def close(self) -> None:
        """Never fails, since cheroot takes an error here as the end of the whole server."""
        # What is still unsent would be tried again as the writer is collected, with a traceback.
        self.wfile.raw.close()
        with suppress(OSError), self.socket:
            super().close()


class _Server(wsgi.Server):
    ConnectionClass = _Connection
    max_request_header_size = 32_000
    keep_alive_conn_limit = 100
    expiration_interval = 0.05  # seconds; stopping waits for this, as on Windows each request may

    def prepare(self) -> None:
        super().prepare()
        # Cheroot leaves this off when it takes any port, which closed connections then keep shut.
        if self.socket and sys.platform != "win32":
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        # Phones that sleep or balk at the certificate are everyday events, not faults.
        log.debug(msg, exc_info=traceback)


class _Tls(BuiltinSSLAdapter):
    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, Any]]:
        """Shakes hands on a worker thread. Cheroot's way lets one idle client stall the rest."""
        try:
            wrapped = self.context.wrap_socket(
                sock, server_side=True, do_handshake_on_connect=False
            )
        except OSError as error:
            raise errors.FatalSSLAlert(*error.args) from error
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class Listener:
    def __init__(self, app: WSGIApplication, host: str, port: int, tls: Path | None = None) -> None:
        """Starts serving. Raises OSError if the port is taken."""
        self._server = _Server(
            (host, port), app, THREADS, request_queue_size=64, timeout=TIMEOUT, shutdown_timeout=1
        )
        if tls:
            self._server.ssl_adapter = _Tls(str(tls), str(tls))
        bound: Future[int] = Future()
        threading.Thread(target=self._serve, args=(bound,), name="listener", daemon=True).start()
        self.port = bound.result()

    def stop(self) -> None:
        """Frees the port, and then gives the open connections a moment to end."""
        stopping = threading.Thread(target=self._server.stop, daemon=True)
        stopping.start()
        while stopping.is_alive() and self._server.socket:
            stopping.join(0.01)
        stopping.join(STOP_TIMEOUT)

    def _serve(self, bound: Future[int]) -> None:
        try:
            self._server.prepare()
        except OSError as error:
            bound.set_exception(error)
            return
        bound.set_result(int(self._server.bind_addr[1]))
        self._server.serve()


def listen(
    app: WSGIApplication, host: str, ports: Iterable[int], tls: Path | None = None
) -> Listener:
    """Starts a listener on the first of these ports that is free, or else on any."""
    for port in ports:
        with suppress(OSError):
            return Listener(app, host, port, tls)
    return Listener(app, host, 0, tls)
