"""The HTTPS listener for the phones at the table."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from scorekeeper.errors import Refused
from web.network import phones
from web.network.access import GUEST
from web.network.addresses import addresses
from web.network.listener import Listener, listen
from web.table.table import Table


class Lan:
    def __init__(self, table: Table, folder: Path) -> None:
        self._table, self.folder = table, folder
        self._lock = threading.Lock()
        self._listener: Listener | None = None
        self._app: WSGIApplication | None = None
        self._ports: list[int] = []

    def attach(self, app: WSGIApplication, port: int, prefer_given: bool) -> None:
        """Takes the app, and listens again if phones are still in and the network is the same.

        It tries the port that they know before `port`, unless `prefer_given`.
        """
        settings = self._table.now.settings
        known = settings.phone_port
        self._app = app
        self._ports = [each for each in ((port, known) if prefer_given else (known, port)) if each]
        if (
            known
            and phones.any_expected(settings)
            and settings.phone_address in (addresses() or [""])
        ):
            with suppress(Refused):  # the game can go on, and Phones will say why
                self._listen()

    @property
    def is_open(self) -> bool:
        return self._listener is not None

    def urls(self) -> list[str]:
        """The links for phones.

        The secret is in the fragment, which stays out of requests and logs.
        """
        listener, secret = self._listener, self._table.now.settings.secret
        return [f"https://{ip}:{listener.port}/#{secret}" for ip in addresses()] if listener else []

    @property
    def port(self) -> int | None:
        return self._listener.port if self._listener else None

    def open(self) -> None:
        """Lets phones in for this evening, by a new code if the last has lapsed."""
        self._table.update_settings(phones.inviting)
        self._listen()
        self._table.remember(phone_address=next(iter(addresses()), ""))

    def lapse(self) -> None:
        """Stops listening once the evening is over, unless the family has phones."""
        if self._listener and not phones.any_expected(self._table.now.settings):
            self.close()

    def _listen(self) -> None:
        from web.network.certificate import certificate  # slow to load, and most games need none

        with self._lock:
            if self._listener:
                return
            try:
                tls = certificate(self.folder, addresses())
                self._listener = listen(self._as_guest, "0.0.0.0", self._ports, tls)
            except OSError as error:
                why = f"{error.strerror or error}. Check that {self.folder} can be written to."
                raise Refused(f"Phones cannot be let in: {why}") from None
            self._ports = [self._listener.port]
            self._table.remember(phone_port=self._listener.port)

    def shut_out(self) -> None:
        """Stops listening and forgets the guests, even after a restart.

        Family phones stay known.
        """
        self._table.update_settings(phones.without_guests)
        self._table.remember(phone_port=0)
        self.close()

    def close(self) -> None:
        with self._lock:
            listener, self._listener = self._listener, None
        if listener:
            listener.stop()

    def _as_guest(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        assert self._app
        return self._app(environ | {GUEST: True}, start)
