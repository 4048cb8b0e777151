import io
import itertools
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.support.client import Client
from tests.support.places import PROJECT, SAMPLES
from tests.support.waiting import until
from web.routes.play import MOST_STREAMS
from web.views import typescript

SHEET = b"rules: greed\nplayers: Ann, Bob\nscore 500\nroll 111234\nbank\n"
ODD = {"four alike": "500"}
PHOTO = (SAMPLES / "white-on-wood.jpg").read_bytes()


def totals(game):
    return [player["total"] for player in game["players"]]


def routes_of(server):
    rules = server.app.url_map.iter_rules()
    api = (rule for rule in rules if rule.rule.startswith("/api/"))
    return [("POST" if "POST" in rule.methods else "GET", rule.rule) for rule in api]


def test_a_game_comes_back_after_a_restart(server, host, serve):
    host.ask("/api/import", SHEET)
    before = host.tap("throw", faces=[1, 2, 3, 4, 6, 6]).json["game"]
    server.stop()
    after = Client(serve().port).game
    assert (after["turn"], totals(after)) == (before["turn"], [500, 1000])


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
    assert game["call"] == "Up to 300."
    game = host.tap("correct", move=move, die=0, face=1).json["game"]
    assert game["call"] == "Up to 400."
    host.tap("correct", move=move, die=4, face=1)
    assert (
        host.tap("bank").json["game"]["call"] == "Ann banks 1,200 and is on the board. Bob's turn."
    )
    game = host.tap("correct", move=move, die=0, face=4).json["game"]
    assert game["changes"] == ["Ann: 1,200 is now 0", "Ann is no longer on the board"]


def test_the_coach_is_off_unless_switched_on_for_that_player(host):
    host.start()
    assert host.tap("throw", faces=[1, 2, 3, 4, 6, 6]).json["game"]["turn"]["advice"] is None
    host.ask("/api/profile", {"name": "Ann", "coached": True})
    host.tap("rename", player=1, name="Anna")
    advice = until(lambda: host.game["turn"]["advice"])
    assert advice["headline"] == "Keep the 1 and roll 5 dice."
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
    host.ask("/api/import?as=new", SHEET.replace(b"111234", b"111236"))
    assert host.game["id"] != first["id"]
    host.ask("/api/import", host.ask(f"/api/games/{first['id']}/scoresheet").content)
    assert (host.game["id"], totals(host.game)) == (first["id"], [500, 1000])
    assert b"Total,500,1000\r\nDate,2" in host.ask(f"/api/games/{first['id']}/csv").content


def test_a_deleted_game_is_not_opened_and_its_export_brings_it_back_once(host):
    host.ask("/api/import", SHEET)
    first = host.game["id"]
    sheet = host.ask(f"/api/games/{first}/scoresheet").content
    host.ask(f"/api/host/games/{first}", {"deleted": True})
    assert "has been deleted" in host.ask(f"/api/games/{first}/open", {}).json["error"]
    host.ask("/api/import", sheet)
    assert [(e["id"], e["deleted"]) for e in host.ask("/api/games").json["games"]] == [
        (first, False)
    ]


def test_a_setting_that_makes_no_sense_is_skipped_and_named(server, serve):
    server.table.autosave.store.remember({"rule_sets": {"Ours": 7}})
    server.stop()
    again = Client(serve().port)
    assert "damaged, and are skipped: rule sets" in again.state["warnings"][0]
    assert len(again.ask("/api/rule-sets").json["sets"]) == 7


def test_close_ups_stay_with_their_dice_when_one_is_taken_out(host):
    host.start()
    host.ask("/api/photo", PHOTO)
    move = host.game["turn"]["move"]

    def close_ups(count):
        return [host.ask(f"/api/close-up/{move}/{die}").content for die in range(count)]

    six = close_ups(6)
    host.tap("correct", move=move, die=0)
    after = close_ups(5)
    host.tap("undo")
    assert (len(set(six)), after, close_ups(6)) == (6, six[1:], six)


def test_the_pages_types_are_those_of_what_it_is_sent():
    assert typescript.FILE.read_text("utf-8") == typescript.declarations()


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
        ("/api/games", {"rules": "greed", "players": [1]}, 400, "$.players[0]"),
        ("/api/games", {"rules": "poker", "players": ["A"]}, 400, "no game called"),
        ("/api/games", {"rules": "greed", "players": ["A"], "house": ODD}, 400, "than three 6s"),
        ("/api/player", {"name": "Ann", "same_as": "Bob"}, 400, "two people"),
        ("/api/notes", {"player": "Ann", "text": "x" * 4001}, 400, "at most 4,000"),
        ("/api/nights?period=ever", None, 400, "tonight"),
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


VALID = {
    "/api/games": {"rules": "greed", "players": ["A"], "house": {}, "teams": [], "melds": {}}
    | {"computers": {}},
    "/api/chances": {"on": False},
    "/api/check": {"move": 1},
    "/api/rule-sets": {"rules": "greed", "house": {"called": "Ours"}, "overwrite": True},
    "/api/host/rule-sets/remove": {"name": "Ours"},
    "/api/player": {"name": "A", "same_as": "Z", "look": {"colour": 1, "emblem": 1}},
    "/api/notes": {"text": "A note", "player": "A", "game": None, "id": "0123456789"},
    "/api/notes/0123456789": {"text": "Another", "edits": 0, "removed": False},
    "/api/pause": {"paused": False},
    "/api/placing": {"placing": False},
    "/api/area": {"area": [0, 0, 1, 1]},
    "/api/host/cameras": {"camera": "none"},
    "/api/host/phones": {"watch_only": False},
}


@pytest.mark.slow
def test_no_route_crashes_on_one_value_of_the_wrong_kind(server, host):
    odd = [None, "", "\ud800", -1, 0, 2, 10**30, 1.5, True, [], [[]], [0], {}, {"": 1}]
    host.ask("/api/import", SHEET)
    for path, valid in VALID.items():
        assert host.ask(path, valid).status == 200, path
        for field, value in itertools.product(valid, odd):
            assert host.ask(path, valid | {field: value}).status < 500, (path, field, value)
    host.ask("/api/import", SHEET)
    for method, rule in routes_of(server):
        path = re.sub("<int:.*?>", "9" * 25, rule).replace("<game_id>", host.game["id"])
        if "stream" not in path:
            assert host.ask(path, {} if method == "POST" else None).status < 500, path
    host.ask("/api/import", SHEET)
    seen = host.game
    for do in (
        "correct",
        "keep",
        "add turn",
        "give turn",
        "join",
        "rename",
        "leave",
        "adjust",
        "?",
    ):
        usual = {"move": 2, "die": 0, "face": 1, "faces": [1], "player": 1, "name": "Cy"}
        usual["points"] = 50
        for field in (*usual, "leaving", "stamp"):
            for value in odd:
                answer = host.tap(do, seen, **usual | {field: value})
                assert answer.status < 500, (do, field, value)
                seen = answer.json.get("game", seen)


def test_every_route_in_the_manual_is_served(server):
    manual = (PROJECT / "docs/commands.md").read_text("utf-8")
    listed = set(re.findall(r"`(GET|POST) (/api/[^`?]+)", manual))
    upper = {(method, re.sub(r"<.*?>", "_", rule)) for method, rule in routes_of(server)}
    assert {(method, re.sub("[A-Z]+", "_", path)) for method, path in listed} <= upper
    assert len(listed) > 30
