"""The HTTPS listener for the phones at the table."""

import ipaddress
import secrets
import threading
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import ifaddr

from scorekeeper.errors import Refused
from web.access import GUEST
from web.listener import Listener
from web.table import Table

VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "utun", "tun", "wg", "vethernet")


def addresses() -> list[str]:
    """This computer's addresses, the likeliest to be the home network's first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), not ip.startswith("192.168."), ip)
        for adapter in ifaddr.get_adapters()
        for ip in (each.ip for each in adapter.ips)
        if isinstance(ip, str)
        and not (ipaddress.ip_address(ip).is_loopback or ipaddress.ip_address(ip).is_link_local)
    ]
    return [ip for *_, ip in sorted(found)]


class Lan:
    def __init__(self, table: Table, folder: Path) -> None:
        self._table, self._folder = table, folder
        self._lock = threading.Lock()
        self._listener: Listener | None = None
        self._app: WSGIApplication | None = None
        self._port = 0

    def attach(self, app: WSGIApplication, port: int) -> None:
        self._app, self._port = app, port

    @property
    def is_open(self) -> bool:
        return self._listener is not None

    def urls(self) -> list[str]:
        """The secret is in the fragment, which browsers keep out of requests and logs."""
        listener, secret = self._listener, self._table.now.settings.secret
        return [f"https://{ip}:{listener.port}/#{secret}" for ip in addresses()] if listener else []

    @property
    def port(self) -> int | None:
        return self._listener.port if self._listener else None

    def open(self) -> None:
        from web.certificate import certificate  # slow to load, and most games need none

        with self._lock:
            if self._listener:
                return
            if not self._table.now.settings.secret:
                self.new_secret()
            try:
                tls = certificate(self._folder, addresses())
                try:
                    self._listener = Listener(self._as_guest, "0.0.0.0", self._port, tls)
                except OSError:
                    self._listener = Listener(self._as_guest, "0.0.0.0", 0, tls)
            except OSError as error:
                why = f"{error.strerror or error}. Check that {self._folder} can be written to."
                raise Refused(f"Phones cannot be let in: {why}") from None

    def new_secret(self) -> None:
        """Shuts out every phone that has scanned the old one."""
        self._table.remember(secret=secrets.token_urlsafe(16))

    def close(self) -> None:
        with self._lock:
            listener, self._listener = self._listener, None
        if listener:
            listener.stop()

    def _as_guest(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        assert self._app
        return self._app(environ | {GUEST: True}, start)
