"""TVs that show a short code, and wait for the host to type it. They are held in memory only."""

import secrets
import threading
import time
from typing import NamedTuple

from scorekeeper.errors import Refused

MOST_WAITING = 20
LAPSES = 120  # seconds after a TV last asked
DIGITS = 4


class Waiting(NamedTuple):
    code: str
    token: str  # its cookie, which lets it in once the host approves
    asked: float


class Pairing:
    def __init__(self) -> None:
        self._lock, self._by_token = threading.Lock(), dict[str, Waiting]()

    def ask(self, token: str) -> Waiting:
        """The code of the TV with this cookie. Any other gets a new code and a new cookie."""
        with self._lock:
            waiting = self._waiting()
            if token not in waiting and len(waiting) >= MOST_WAITING:
                raise Refused("Too many screens are waiting to join. Try again in two minutes.")
            tv = waiting.get(token) or Waiting(self._unused_code(), secrets.token_urlsafe(24), 0)
            waiting[tv.token] = tv._replace(asked=time.monotonic())
            return tv

    def approve(self, code: str) -> str:
        """The cookie of the TV that shows this code, which then stops waiting."""
        with self._lock:
            for tv in self._waiting().values():
                if tv.code == "".join(code.split()):
                    return self._by_token.pop(tv.token).token
        raise Refused("No TV shows that code. Type the one that is on its screen now.")

    def _waiting(self) -> dict[str, Waiting]:
        since = time.monotonic() - LAPSES
        self._by_token = {token: tv for token, tv in self._by_token.items() if tv.asked > since}
        return self._by_token

    def _unused_code(self) -> str:
        used = {tv.code for tv in self._by_token.values()}
        while (code := f"{secrets.randbelow(10**DIGITS):0{DIGITS}}") in used:
            pass
        return code
