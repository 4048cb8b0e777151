"""Who may do what. The host is whoever is on the plain loopback listener; the rest are guests."""

import hmac
import ipaddress
from urllib.parse import urlsplit

from flask import Response, abort, request

from web.live.table import Table

GUEST = "farklecam.guest"  # set in the WSGI environment by the HTTPS listener
COOKIE = "__Host-farklecam"
DOOR = "/api/enter"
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


def is_host() -> bool:
    return not request.environ.get(GUEST)


def is_secret(given: str, table: Table) -> bool:
    secret = table.now.settings.secret
    return bool(secret) and hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def check(table: Table) -> None:
    if not _is_our_name(request.headers.get("Host", "")):
        abort(403, "Open farklecam by the address that it printed.")
    if not request.path.startswith("/api/"):
        return  # the page itself holds nothing of the game
    ours = f"{'http' if is_host() else 'https'}://{request.headers['Host']}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    if request.headers.get("Origin", ours) != ours or site not in ("same-origin", "none"):
        abort(403, "Other websites may not use farklecam.")
    if is_host() or request.path == DOOR:
        return
    if not is_secret(request.cookies.get(COOKIE, ""), table):
        abort(401, SCAN)
    if request.path.startswith("/api/host/"):
        abort(403, "Only the host can do that, on the computer that runs farklecam.")
    if request.method not in ("GET", "HEAD") and table.now.settings.guests_watch_only:
        abort(403, "The host lets phones watch only.")


def seal(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers["Cache-Control"] = (
        "no-store" if request.path.startswith("/api/") else "no-cache"
    )
    return response


def _is_our_name(host: str) -> bool:
    """Another site can point its own name at this computer, but never a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ipaddress.ip_address(name).is_loopback or not is_host()
    except ValueError:
        return False
