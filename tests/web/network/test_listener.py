import errno
import socket
from contextlib import closing
from http import client

import pytest
from cheroot.server import HTTPConnection

from tests.support.client import Client
from tests.support.waiting import until
from web.network.listener import Listener, listen


@pytest.fixture
def closed(monkeypatch):
    """The connections that the listener has finished with."""
    connections, close = [], HTTPConnection.close

    def noting(connection):
        try:
            close(connection)
        finally:
            connections.append(connection)

    monkeypatch.setattr(HTTPConnection, "close", noting)
    return connections


@pytest.fixture
def listener():
    def app(environ, start):
        start("200 OK", [])
        yield b"hello"
        while environ["PATH_INFO"] == "/stream":
            yield b"more"

    listener = Listener(app, "127.0.0.1", 0)
    yield listener
    listener.stop()


def test_a_port_opens_again_at_once_though_a_client_was_still_connected(listener):
    with closing(client.HTTPConnection("127.0.0.1", listener.port)) as lingering:
        lingering.request("GET", "/")
        lingering.getresponse().read()
        listener.stop()
        again = listen(lambda *_: [], "127.0.0.1", [listener.port])
        again.stop()
    assert again.port == listener.port


def test_an_error_on_closing_a_connection_stops_nothing(listener, closed, monkeypatch):
    def fail(*_):
        raise OSError(errno.EINVAL, "as Windows and macOS can")

    monkeypatch.setattr(socket.socket, "shutdown", fail)
    for count in (1, 2, 3):
        assert Client(listener.port).ask("/").content == b"hello"
        until(lambda count=count: len(closed) == count and closed[-1].socket.fileno() == -1)


def test_a_closed_tab_leaves_nothing_to_fail_later(listener, closed):
    with socket.create_connection(("127.0.0.1", listener.port)) as tab:
        tab.sendall(b"GET /stream HTTP/1.1\r\nHost: here\r\n\r\n")
        tab.recv(1)
    until(lambda: closed)
    closed[0].wfile.close()  # as collecting it does; from Python 3.13 an error there is printed


def test_the_port_is_free_as_soon_as_it_has_stopped(closed, listener):
    assert Client(listener.port).ask("/").content == b"hello"
    until(lambda: closed)
    listener.stop()
    socket.create_server(("127.0.0.1", listener.port)).close()
