"""Whether this computer could serve a phone, found by connecting to itself."""

import ssl
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, closing
from http.client import HTTPException, HTTPSConnection
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from web.network.listener import TIMEOUT, Listener


def why_unreachable(address: str) -> str:
    """Listens there for a moment, with a certificate of its own. Gives "" if that answers."""
    try:
        from web.network.certificate import certificate

        with ExitStack() as stack:
            tls = certificate(Path(stack.enter_context(tempfile.TemporaryDirectory())), [address])
            listener = Listener(_nothing, address, 0, tls)
            stack.callback(listener.stop)
            trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            trust.load_verify_locations(tls)
            phone = HTTPSConnection(address, listener.port, timeout=TIMEOUT, context=trust)
            stack.enter_context(closing(phone)).request("GET", "/")
            phone.getresponse().close()
    except (ImportError, OSError, HTTPException) as error:
        return str(error)
    return ""


def _nothing(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    start("204 No Content", [])
    return []
