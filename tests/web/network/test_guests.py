import re
import socket
import sqlite3
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.support.client import Client
from tests.support.places import SAMPLES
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
        if path not in ("/api/enter", "/api/tv")
    }


def test_without_the_secret_nothing_is_seen_or_changed(server, stranger):
    assert statuses(stranger, routes_of(server)) == {401}
    assert stranger.ask("/api/enter", {"secret": "a guess"}).status == 401
    assert stranger.ask("/").status == 200


FOR_GUESTS = """
    GET state stream limits profile new-game rule-sets picture sight close-up/1/1 pictures/1
    GET games/ID/review games/ID/scoresheet games/ID/csv games/ID/turns/1 how-to-play
    POST enter tv profile games games/ID/rematch games/ID/play-on tap preview chances check
    POST pause placing read-now photo feed frame area draft how-to-play
"""
FOR_FAMILY = """
    GET games games/ID/scorepad nights player notes
    POST invitation games/ID/open games/ID/reveal import player notes notes/1 rule-sets
"""


def listed(routes):
    lines = map(str.split, routes.strip().splitlines())
    return {(how, f"/api/{path}") for how, *paths in lines for path in paths}


def answering(server, client):
    """Every route that does not turn this client away."""
    found = set()
    for how, rule in routes_of(server):
        path = re.sub("<.*?>", "1", rule.replace("<game_id>", "ID"))
        asked = path.replace("ID", server.table.now.saved.id)
        if path == "/api/stream":
            with closing(client.stream()) as stream:
                assert next(stream)["game"]
        elif client.ask(asked, {} if how == "POST" else None).status == 403:
            continue
        found.add((how, path))
    return found


def mark(host, **wish):
    phone = host.ask("/api/host/phones").json["phones"][0]
    assert host.ask(f"/api/host/phones/{phone['id']}", wish).status == 200


def next_day(server):
    now, table = datetime.now(UTC), server.table
    phones = [replace(each, until=now) for each in table.now.settings.phones]
    table.remember(secret_until=now, phones=phones)


def test_every_route_is_closed_to_phones_unless_it_is_listed_here(server, host, guest):
    assert guest.tap("total", points=500).status == 200
    assert answering(server, guest) == listed(FOR_GUESTS)
    mark(host, family=True)
    assert answering(server, guest) == listed(FOR_GUESTS) | listed(FOR_FAMILY)


def test_past_games_are_the_familys_and_deleted_ones_the_hosts(host, guest):
    path = f"/api/games/{host.game['id']}/scoresheet"
    sheet, ours = guest.ask(path).content, {"rules": "greed", "house": {"called": "Ours"}}
    host.ask("/api/rule-sets", ours)
    host.start()
    assert (guest.ask(path).status, guest.ask("/api/new-game").json["remembered"]) == (403, [])
    mark(host, family=True)
    assert guest.ask(path).status == 200
    host.ask(path.replace("/api", "/api/host").removesuffix("/scoresheet"), {"deleted": True})
    other = ours | {"rules": "farkle"}
    refused = guest.ask(path), guest.ask("/api/import", sheet), guest.ask("/api/rule-sets", other)
    assert [each.status for each in refused] == [403] * 3
    assert len(guest.ask("/api/games").json["games"]) == 1


def test_a_guest_reaches_only_the_profiles_at_the_table(host, guest):
    host.ask("/api/games", {"rules": "greed", "players": ["Ann", "Cy"]})
    wishes = {"name": "Ann"}, {"name": "Bob"}, {"name": "Ann", "look": {"colour": 1, "emblem": 1}}
    assert [guest.ask("/api/profile", each).status for each in wishes] == [200, 403, 403]


def test_a_family_phone_shows_a_code_that_works_on_a_later_evening(server, host, guest):
    mark(host, family=True)
    next_day(server)
    assert guest.ask("/api/invitation", {}).status == 200
    del guest.headers["Cookie"]
    assert guest.ask("/api/enter", {"secret": server.table.now.settings.secret}).status == 200


def test_a_phone_learns_no_path_and_sees_no_picture_during_pause(server, host, guest, tmp_path):
    mark(host, family=True)
    host.ask("/api/photo", (SAMPLES / "white-on-wood.jpg").read_bytes())
    other_program = sqlite3.connect(tmp_path / "data/games.sqlite")
    other_program.execute("BEGIN IMMEDIATE")
    host.ask("/api/pause", {"paused": True})
    told = guest.state["warnings"], guest.ask("/api/notes", {"player": "A", "text": "B"}).json
    assert all(told) and tmp_path.name not in str(told)
    assert tmp_path.name in host.state["warnings"][0]
    assert [each.ask("/api/sight").status for each in (host, guest)] == [200, 204]
    other_program.close()


def test_a_guest_and_the_code_lapse_and_the_listener_stays_shut(server, guest, serve):
    secret = server.table.now.settings.secret
    next_day(server)
    assert (
        guest.ask("/api/state").status == guest.ask("/api/enter", {"secret": secret}).status == 401
    )
    server.lan.lapse()
    assert not server.lan.is_open
    server.stop()
    assert not serve().lan.is_open


def test_a_family_phone_stays_in_but_only_on_its_network(server, host, guest, serve, monkeypatch):
    mark(host, family=True)
    next_day(server)
    server.stop()
    again = serve()
    assert "Max-Age=31536000" in guest.ask("/api/state").headers["Set-Cookie"]
    again.stop()
    monkeypatch.setattr("web.network.lan.addresses", lambda: ["192.0.2.7"])
    assert not serve().lan.is_open


def test_one_phone_watches_or_is_removed_while_another_plays(server, host, guest, tmp_path):
    other, code = (
        Client(guest.port, str(tmp_path / "data" / FILE_NAME)),
        {"secret": server.table.now.settings.secret},
    )
    other.headers["Cookie"] = other.ask("/api/enter", code).headers["Set-Cookie"].split(";")[0]
    mark(host, plays=False)
    guest.ask("/api/enter", code)
    assert [each.tap("farkle").status for each in (guest, other)] == [403, 200]
    mark(host, remove=True)
    assert guest.ask("/api/state").status == guest.ask("/api/enter", code).status == 401
    assert other.tap("farkle").status == 200


def test_the_host_can_make_guests_watch_only(server, host, guest):
    host.ask("/api/host/phones", {"watch_only": True})
    assert statuses(guest, [each for each in routes_of(server) if each[0] == "POST"]) == {403}
    assert guest.state["may_play"] is False


def test_a_new_secret_shuts_guests_out_and_closes_their_streams(host, guest):
    stream = guest.stream()
    next(stream)
    host.ask("/api/host/phones", {"new_secret": True})
    assert (list(stream), guest.ask("/api/state").status) == ([], 401)


@pytest.mark.slow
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


def test_phones_are_let_back_in_by_the_port_that_they_know(server, host):
    with socket.create_server(("127.0.0.1", 0)) as in_the_way:
        server.lan.attach(server.app, in_the_way.getsockname()[1], True)
        host.ask("/api/host/phones", {"open": True})
    known = server.lan.port
    host.ask("/api/host/phones", {"open": False})
    host.ask("/api/host/phones", {"open": True})
    assert server.lan.port == known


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


def test_a_page_on_another_port_of_this_computer_is_refused(host):
    assert host.ask("/api/state", None, {"Sec-Fetch-Site": "same-site"}).status == 403


def test_a_phone_that_comes_while_phones_only_watch_only_watches(server, host, stranger):
    host.ask("/api/host/phones", {"watch_only": True})
    answer = stranger.ask("/api/enter", {"secret": server.table.now.settings.secret})
    stranger.headers["Cookie"] = answer.headers["Set-Cookie"].split(";")[0]
    assert stranger.tap("farkle").status == 403


def test_the_old_code_lets_nobody_in_once_there_is_a_new_one(server, host, stranger):
    old = {"secret": server.table.now.settings.secret}
    host.ask("/api/host/phones", {"new_secret": True})
    assert stranger.ask("/api/enter", old).status == 401


def test_a_tv_that_has_stopped_asking_cannot_be_let_in(host, stranger, monkeypatch):
    code = stranger.ask("/api/tv", {}).json
    monkeypatch.setattr("web.network.pairing.LAPSES", 0)
    assert "No TV shows that code" in host.ask("/api/host/tv", code).json["error"]


def test_a_guest_learns_nothing_of_an_absent_player_by_seating_them(host, guest):
    host.ask("/api/profile", {"name": "Kit", "head_start": "1000"})
    wish = {"rules": "greed", "players": ["Ann", "Kit"], "profiles": True, "melds": {"Kit": "50"}}
    for _ in range(2):
        game = guest.ask("/api/games", wish).json["game"]
        assert (game["players"][1]["total"], guest.ask("/api/profile?name=Kit").status) == (0, 403)
    host.ask("/api/games", {"rules": "greed", "players": ["Ann", "Kit"]})
    assert guest.ask("/api/profile?name=Kit").json["summary"] == "starts on 1,000"


def test_a_guest_cannot_undo_the_win_of_a_game_from_a_sheet(host, guest):
    host.ask("/api/import", b"rules: greed\nplayers: Ann, Bob\nscore 500\nfarkle\nscore 9500")
    assert (guest.tap("undo").status, host.tap("undo").status) == (403, 200)


@pytest.mark.parametrize("plays", [True, False])
def test_watching_only_for_a_while_leaves_each_phone_as_it_was(host, guest, plays):
    (phone,) = host.ask("/api/host/phones").json["phones"]
    host.ask(f"/api/host/phones/{phone['id']}", {"plays": plays})
    for on in (True, True, False, False):
        host.ask("/api/host/phones", {"watch_only": on})
    assert guest.state["may_play"] == plays
