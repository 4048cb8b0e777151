import socket
from contextlib import ExitStack, closing

import pytest

from tests.support.client import Client
from tests.web.routes.test_routes import routes_of
from web.network.addresses import addresses
from web.network.certificate import FILE_NAME


@pytest.fixture
def stranger(server, host, tmp_path):
    host.start()
    host.ask("/api/host/phones", {"open": True})
    return Client(server.lan.port, str(tmp_path / "data" / FILE_NAME))


@pytest.fixture
def guest(server, stranger):
    answer = stranger.ask("/api/enter", {"secret": server.table.now.settings.secret})
    cookie, *flags = answer.headers["Set-Cookie"].split("; ")
    assert {"Secure", "HttpOnly", "SameSite=Strict"} <= set(flags)
    stranger.headers["Cookie"] = cookie
    return stranger


def statuses(client, routes, headers=None):
    return {
        client.ask(path.replace("<", "").replace(">", ""), {} if how == "POST" else None, headers)[
            0
        ]
        for how, path in routes
        if path != "/api/enter"
    }


def test_without_the_secret_nothing_is_seen_or_changed(server, stranger):
    assert statuses(stranger, routes_of(server)) == {401}
    assert stranger.ask("/api/enter", {"secret": "a guess"}).status == 401
    assert stranger.ask("/").status == 200


def test_a_guest_may_play_but_is_not_the_host(server, guest):
    assert guest.tap("total", points=500).status == 200
    assert statuses(guest, [each for each in routes_of(server) if "/host/" in each[1]]) == {403}


def test_the_host_can_make_guests_watch_only(server, host, guest):
    host.ask("/api/host/phones", {"watch_only": True})
    assert statuses(guest, [each for each in routes_of(server) if each[0] == "POST"]) == {403}
    assert guest.state["may_play"] is False


def test_a_new_secret_shuts_guests_out_and_closes_their_streams(host, guest):
    stream = guest.stream()
    next(stream)
    host.ask("/api/host/phones", {"new_secret": True})
    assert (list(stream), guest.ask("/api/state").status) == ([], 401)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "other.example"},
    ],
)
def test_other_websites_are_refused(server, host, guest, headers):
    for client in (host, guest):
        assert statuses(client, routes_of(server), headers) == {403}


def test_the_page_may_load_nothing_from_elsewhere(host):
    assert "default-src 'self'" in host.ask("/").headers["Content-Security-Policy"]


def test_a_phone_is_still_let_in_after_a_restart(server, guest, serve, monkeypatch):
    server.stop()
    with_a_new_adapter = [*addresses(), "172.29.80.1"] if addresses() else []
    monkeypatch.setattr("web.network.lan.addresses", lambda: with_a_new_adapter)
    serve()
    assert guest.ask("/api/state").status == 200  # by the same port, certificate and secret


def test_phones_that_were_shut_out_stay_out_after_a_restart(server, host, guest, serve):
    host.ask("/api/host/phones", {"open": False})
    server.stop()
    assert not serve().lan.is_open


def test_stuck_phones_hold_up_nobody_else(guest):
    with ExitStack() as stack:
        stuck = [socket.create_connection(("127.0.0.1", guest.port)) for _ in range(5)]
        for each in stuck:
            stack.enter_context(each).sendall(b"\x16")
        next(stack.enter_context(closing(guest.stream())))
        assert guest.tap("total", points=500).status == 200
        for (
            each
        ) in stuck:  # they are still being waited for, so the guest was not served after them
            each.setblocking(False)
            with pytest.raises(BlockingIOError):
                each.recv(1)


def test_only_one_source_feeds_the_game(host, guest):
    first = guest.ask("/api/feed", {}).json["ticket"]
    guest.ask("/api/feed", {})
    answer = guest.ask(f"/api/frame?ticket={first}&time=1", b"frame")
    assert (answer.status, host.ask("/api/host/cameras").json["chosen"]) == (409, "phone")
