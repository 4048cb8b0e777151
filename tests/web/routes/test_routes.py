import io
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from benchmarks.client import Client
from tests.places import PROJECT, SAMPLES
from web.app import create_app
from web.routes.play import MOST_STREAMS

SHEET = b"rules: greed\nplayers: Ann, Bob\nscore 500\nroll 111234\nbank\n"
PHOTO = (SAMPLES / "white-on-wood.jpg").read_bytes()


def totals(game):
    return [player["total"] for player in game["players"]]


def routes_of(server):
    rules = create_app(server.table, server.watcher, server.lan).url_map.iter_rules()
    api = (rule for rule in rules if rule.rule.startswith("/api/"))
    return [("POST" if "POST" in rule.methods else "GET", rule.rule) for rule in api]


def test_a_game_comes_back_after_a_restart_and_asks_whose_turn_it_is(server, host, serve):
    host.ask("/api/import", SHEET)
    before = host.tap("throw", faces=[1, 2, 3, 4, 6, 6]).json["game"]
    server.stop()
    after = Client(serve().port).game
    assert (after["turn"], totals(after)) == (before["turn"], [500, 1000])
    assert [answer["label"] for answer in after["whose"]] == ["Ann", "Bob"]


def test_two_people_pressing_bank_bank_once(host):
    host.start()
    seen = host.tap("throw", faces=[1, 1, 1, 2, 3, 4]).json["game"]
    with ThreadPoolExecutor() as pool:
        statuses = sorted(pool.map(lambda _: host.tap("bank", seen).status, range(6)))
    assert (statuses, totals(host.game)) == ([200] + [409] * 5, [1000, 0])


def test_a_tap_made_before_an_undo_is_stale(host):
    first = host.start()
    host.tap("total", points=500)
    host.tap("undo")
    assert host.tap("total", first, points=600).status == 409


def test_every_open_stream_gets_each_move(host):
    host.start()
    with closing(host.stream()) as one, closing(host.stream()) as other:
        next(one), next(other)
        host.tap("total", points=650)
        for stream in (one, other):
            assert totals(next(s["game"] for s in stream if s["game"]["revision"])) == [650, 0]


def test_streams_past_the_limit_are_refused_and_play_goes_on(host):
    host.start()
    with ExitStack() as stack:
        for _ in range(MOST_STREAMS):
            next(stack.enter_context(closing(host.stream())))
        with pytest.raises(ConnectionRefusedError, match="Close one"):
            next(host.stream())
        assert host.tap("total", points=500).status == 200


def test_a_correction_says_what_changed_and_only_the_new_total_is_called(host):
    host.start()
    game = host.tap("throw", faces=[4, 2, 1, 2, 3, 2]).json["game"]
    move = game["turn"]["throws"][0]["move"]
    assert game["call"] == "Three twos and a one, 300"
    game = host.tap("correct", move=move, die=0, face=1).json["game"]
    assert game["call"] == "Three twos and two ones, 400"
    host.tap("correct", move=move, die=4, face=1)
    assert host.tap("bank").json["game"]["call"] == "Ann banks 1,200 and is on the board"
    game = host.tap("correct", move=move, die=0, face=4).json["game"]
    assert game["changes"] == ["Ann: 1,200 is now 0", "Ann is no longer on the board"]


def test_the_coach_is_off_unless_switched_on_for_that_player(host):
    host.start()
    assert host.tap("throw", faces=[1, 2, 3, 4, 6, 6]).json["game"]["turn"]["advice"] is None
    host.ask("/api/coach", {"player": 1, "on": True})
    assert host.game["turn"]["advice"]["headline"] == "Keep the 1 and roll 5 dice."
    host.tap("farkle")
    assert host.tap("throw", faces=[1, 2, 3, 4, 6, 6]).json["game"]["turn"]["advice"] is None


def test_changing_a_saved_rule_set_never_changes_a_game_played(host):
    ours = {"called": "Ours", "three pairs": "750"}
    host.ask("/api/rule-sets", {"rules": "greed", "house": ours})
    first = host.start(**ours)
    host.tap("throw", faces=[2, 2, 3, 3, 4, 4])
    host.ask("/api/rule-sets", {"rules": "greed", "house": ours | {"three pairs": "1500"}})
    host.start()
    host.ask(f"/api/games/{first['id']}/open", {})
    assert host.game["turn"]["points"] == 750
    assert host.ask("/api/rule-sets").json["sets"][-1]["readings"]["three pairs"] == "1500"


def test_a_deleted_game_can_be_brought_back(host):
    host.ask("/api/import", SHEET)
    path = f"/api/host/games/{host.game['id']}"
    host.ask(path, {"deleted": True})
    assert (host.state["game"], host.ask("/api/games").json["records"]) == (None, [])
    host.ask(path, {"deleted": False})
    assert host.ask("/api/games").json["records"][0]["best_turn"] == 1000


def test_an_exported_scoresheet_imports_as_the_same_game_and_is_stored_once(host):
    host.ask("/api/import", SHEET)
    first = host.game
    host.ask("/api/import", SHEET.replace(b"111234", b"111236"))
    assert host.game["id"] != first["id"]
    host.ask("/api/import", host.ask(f"/api/games/{first['id']}/scoresheet").content)
    assert (host.game["id"], totals(host.game)) == (first["id"], [500, 1000])
    assert host.ask(f"/api/games/{first['id']}/csv").content.endswith(b"Total,500,1000\r\n")


def test_a_photo_is_a_throw_and_can_be_reported_as_misread(host, tmp_path):
    host.start()
    host.ask("/api/photo", PHOTO)
    assert host.game["turn"]["points"] == 300
    with zipfile.ZipFile(io.BytesIO(host.ask("/api/misread").content)) as report:
        assert b"\nroll " in report.read("scoresheet.txt")
        assert report.read("picture.jpg").startswith(b"\xff\xd8")
    assert not [path for path in tmp_path.rglob("*") if path.suffix in (".jpg", ".zip")]


@pytest.mark.parametrize(
    ("path", "body", "status", "why"),
    [
        ("/api/games", {"rules": "greed", "players": []}, 400, "1 to 12 players"),
        ("/api/games", {"rules": "greed", "players": ["A" * 41]}, 400, "over 40"),
        ("/api/games", {"rules": "greed", "players": [1]}, 400, "must be text"),
        ("/api/games", {"rules": "poker", "players": ["A"]}, 400, "no game called"),
        ("/api/games", b"[" * 9000, 400, "JSON object"),
        ("/api/games", b" " * 30_000, 413, "over the limit"),
        ("/api/games/none/open", {}, 404, "no such game"),
        ("/api/games/none/scoresheet", None, 404, "no such game"),
        ("/api/tap", {"game": "none", "revision": 0, "do": "bank"}, 409, "moved on"),
        ("/api/import", SHEET + b"bank", 400, "line 6"),
        ("/api/import", PHOTO, 400, "not a scoresheet"),
        ("/api/photo", PHOTO[:5000], 400, "cut short"),
        ("/api/photo", (SAMPLES / "no-dice.jpg").read_bytes(), 400, "No dice"),
        ("/api/frame?ticket=x&time=nan", PHOTO, 400, "'time'"),
        ("/api/area", {"area": [0, 0, 0.01, 1]}, 400, "too small"),
        ("/api/read-now", {}, 400, "not watching"),
        ("/api/host/cameras", {"camera": "film.mp4"}, 400, "no longer there"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_a_clear_error_and_changes_nothing(host, path, body, status, why):
    before = host.start()
    answer = host.ask(path, body)
    assert (answer.status, host.game) == (status, before)
    assert why in answer.json["error"]


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(host):
    host.start()
    assert host.ask("/api/photo", b"", {"Content-Length": "45000000"}).status == 413


def test_no_route_crashes_on_values_of_the_wrong_kind(server, host):
    host.ask("/api/import", SHEET)
    fields = ["rules", "players", "house", "move", "die", "face", "faces", "points", "player"]
    fields += ["name", "on", "paused", "area", "camera", "deleted", "secret", "watch_only"]
    odd = [None, "", "\ud800", -1, 0, 2, 10**30, 1.5, True, [], [[]], [0], {}, {"": 1}]
    for method, rule in routes_of(server):
        path = re.sub("<int:.*?>", "9" * 25, rule).replace("<game_id>", host.game["id"])
        for value in odd if method == "POST" else ():
            assert host.ask(path, dict.fromkeys(fields, value)).status < 500, (path, value)
        if method == "GET" and "stream" not in path:
            assert host.ask(path).status < 500, path
        host.ask("/api/import", SHEET)
    for do in ("correct", "keep", "total", "give turn", "join", "rename", "leave", "what"):
        usual = {"move": 2, "die": 0, "face": 1, "faces": [1], "player": 1, "name": "Cy"}
        for field in (*usual, "points"):
            for value in odd:
                assert host.tap(do, **usual | {field: value}).status < 500, (do, field, value)


def test_every_route_is_in_the_manual(server):
    manual = (PROJECT / "docs/commands.md").read_text("utf-8")
    listed = set(re.findall(r"`(GET|POST) (/api/[^`?]+)", manual))
    upper = {(method, re.sub(r"<.*?>", "_", rule)) for method, rule in routes_of(server)}
    assert {(method, re.sub("[A-Z]+", "_", path)) for method, path in listed} == upper
