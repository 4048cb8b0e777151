"""Talks to a running table on this computer, as a page would."""

import json
import ssl
from collections.abc import Generator, Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPMessage, HTTPSConnection
from typing import Any, NamedTuple

Json = dict[str, Any]
PATIENCE = 30  # seconds


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    content: bytes

    @property
    def json(self) -> Json:
        return dict(json.loads(self.content))


class Client:
    """The host; or given the table's certificate, a guest."""

    def __init__(self, port: int, certificate: str | None = None) -> None:
        self.port, self.headers = port, dict[str, str]()
        self._tls = ssl.create_default_context(cafile=certificate) if certificate else None

    def ask(
        self, path: str, body: object = None, headers: Mapping[str, str] | None = None
    ) -> Answer:
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        sent = {"Content-Type": "application/json", **self.headers, **(headers or {})}
        with closing(self._connect()) as connection:
            connection.request("GET" if content is None else "POST", path, content, sent)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    @property
    def state(self) -> Json:
        return self.ask("/api/state").json

    @property
    def game(self) -> Json:
        return dict(self.state["game"])

    def start(self, rules: str = "greed", **house: str) -> Json:
        answer = self.ask("/api/games", {"rules": rules, "players": ["Ann", "Bob"], "house": house})
        return dict(answer.json["game"])

    def tap(self, do: str, seen: Json | None = None, **given: object) -> Answer:
        """Against the game as it was `seen`, or else as it is."""
        seen = seen or self.game
        at = {"game": seen["id"], "revision": seen["revision"]}
        return self.ask("/api/tap", {**at, "do": do, **given})

    def stream(self) -> Generator[Json, None, None]:
        with closing(self._connect()) as connection:
            connection.request("GET", "/api/stream", headers=self.headers)
            with connection.getresponse() as response:
                if response.status != 200:
                    raise ConnectionRefusedError(json.load(response)["error"])
                for line in response:
                    if line.startswith(b"data: {"):
                        yield json.loads(line[6:])

    def _connect(self) -> HTTPConnection:
        if self._tls:
            return HTTPSConnection("127.0.0.1", self.port, timeout=PATIENCE, context=self._tls)
        return HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
