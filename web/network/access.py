"""Who may do what. The host is whoever is on the plain loopback listener; the rest are phones.

A route answers only the host, unless it is declared `open_to` others.
"""

import ipaddress
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Response, abort, current_app, g, request

from web.network.phones import evenings_end, phone_with
from web.settings import Phone
from web.table.table import Table

View = TypeVar("View", bound=Callable[..., object])

GUEST = "farklecam.guest"  # set in the WSGI environment by the HTTPS listener
COOKIE = "__Host-farklecam"
A_YEAR = timedelta(365)  # for a family phone's cookie, from each time that it connects
SCAN = "Scan the code on the host's page to join this table."
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Rank(IntEnum):
    """Each may do all that those before it may."""

    STRANGER = 0
    GUEST = 1
    FAMILY = 2
    HOST = 3


REFUSALS = {
    Rank.FAMILY: "That belongs to the family's records. The host can mark this phone as theirs.",
    Rank.HOST: "Only the host can do that, on the computer that runs farklecam.",
}


def open_to(least: Rank, watchers_too: bool = False) -> Callable[[View], View]:
    """Declares who may use a route. A guest may name only the game on the table in one.

    A phone that only watches may post to none but those for `watchers_too`.
    """

    def declare(view: View) -> View:
        vars(view).update(open_to=least, watchers_too=watchers_too)
        return view

    return declare


def is_host() -> bool:
    return not request.environ.get(GUEST)


def phone() -> Phone | None:
    """The phone that is asking, if it is let in."""
    asking: Phone | None = g.get("phone")
    return asking


def rank() -> Rank:
    if is_host():
        return Rank.HOST
    return Rank.STRANGER if not (its := phone()) else Rank.FAMILY if its.family else Rank.GUEST


def need(least: Rank) -> None:
    if rank() < least:
        abort(401, SCAN) if rank() == Rank.STRANGER else abort(403, REFUSALS[least])


def need_to_play() -> None:
    if (its := phone()) and not its.plays:
        abort(403, "The host lets this phone watch only.")


def check(table: Table) -> None:
    """Aborts a request whose Host, Origin or rank is not allowed. It runs before every route."""
    if not _is_our_name(request.headers.get("Host", "")):
        abort(403, "Open farklecam by the address that it printed.")
    if request.endpoint in ("page", "static"):
        return  # the page itself holds nothing of the game
    ours = f"{'http' if is_host() else 'https'}://{request.headers['Host']}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    if request.headers.get("Origin", ours) != ours or site not in ("same-origin", "none"):
        abort(403, "Other websites may not use farklecam.")
    if is_host():
        return
    g.phone = phone_with(request.cookies.get(COOKIE, ""), table.now.settings)
    view = current_app.view_functions.get(request.endpoint or "")
    need(least := getattr(view, "open_to", Rank.HOST))
    if least == Rank.STRANGER:
        return
    if request.method not in ("GET", "HEAD") and not getattr(view, "watchers_too", False):
        need_to_play()
    game_id, on_table = (request.view_args or {}).get("game_id"), table.now.saved
    if game_id and not (on_table and on_table.id == game_id):
        need(Rank.FAMILY)
        if table.autosave.store.is_deleted(game_id):
            need(Rank.HOST)


def give_cookie(response: Response, token: str, to: Phone | None) -> None:
    """Sets a phone's cookie. With no phone, it is for a TV that may be let in this evening."""
    until = to.until if to else evenings_end()
    lasts = A_YEAR if to and to.family else until - datetime.now(UTC)
    response.set_cookie(COOKIE, token, lasts, secure=True, httponly=True, samesite="Strict")


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if (its := phone()) and its.family and request.path in ("/api/state", "/api/stream"):
        give_cookie(response, request.cookies[COOKIE], its)
    response.headers["Cache-Control"] = (
        "no-store" if request.path.startswith("/api/") else "no-cache"
    )
    return response


def _is_our_name(host: str) -> bool:
    """Whether a Host header is localhost or an address, which no other site can point here."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ipaddress.ip_address(name).is_loopback or not is_host()
    except ValueError:
        return False
