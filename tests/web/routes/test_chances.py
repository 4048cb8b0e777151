import re

import pytest

from scorekeeper import Refused, write_sheet
from tests.scorekeeper.games import played
from tests.scorekeeper.referee.watched_table import WatchedTable
from tests.support.client import Client
from tests.support.waiting import until
from web.live import computers, solving

ROBOT = {"rules": "greed", "players": ["Ann", "Robot"], "computers": {"Robot": "easy"}}


@pytest.mark.slow
def test_chances_are_off_until_asked_for_and_then_give_way_to_the_exact_ones(
    serve, tmp_path, monkeypatch
):
    monkeypatch.setattr(solving, "NICENESS", 0)  # or the other tests would starve it
    server = serve(solves=True)
    host = Client(server.port)
    host.start(target="1000")
    assert (host.game["chances"], (tmp_path / "data/solutions").exists()) == (None, False)
    host.ask("/api/chances", {"on": True})
    exact = until(lambda: (its := host.game["chances"]) and its["exact"] and its)
    host.tap("throw", faces=[6, 6, 6, 2, 3, 4])
    until(lambda: host.game["chances"]["shares"]["1"] > exact["shares"]["1"])
    server.stop()
    host = Client(serve().port)  # which solves nothing, and finds it on disk
    assert until(lambda: host.game["chances"])["exact"]


def test_a_computer_plays_its_own_turn_and_undo_gets_it_no_other_dice(host, monkeypatch):
    def robots_turn():
        game = until(lambda: (its := host.game)["turn"]["player"] == 1 and its)
        return [[die["face"] for die in e["dice"]] for e in game["last_turn"]["throws"]]

    monkeypatch.setattr(computers, "BEFORE_A_TURN", 600)
    host.ask("/api/games", ROBOT)
    host.tap("total", points=500)
    for do, fields in ("throw", {"faces": [1] * 6}), ("farkle", {}), ("total", {"points": 900}):
        assert "Robot is a computer" in host.tap(do, **fields).json["error"]
    for wait in "BEFORE_A_TURN", "BETWEEN_STEPS":
        monkeypatch.setattr(computers, wait, 0)
    monkeypatch.setattr(computers, "AFTER_UNDO", 600)
    host.tap("rename", player=1, name="Anna")
    first = robots_turn()
    undone = host.tap("undo").json["game"]
    assert (undone["turn"]["name"], undone["turn"]["throws"]) == ("Robot", [])
    host.tap("rename", player=1, name="Ann")
    assert robots_turn() == first
    assert host.ask("/api/new-game").json["remembered"][1:] == []


def test_the_camera_scores_nothing_in_a_computers_turn(server, monkeypatch):
    monkeypatch.setattr(computers, "BEFORE_A_TURN", 600)
    server.table.start(played("computer plays Bob: easy; score 500"))
    with server.table.playing() as play:
        felt = WatchedTable(play.saved.game)
        felt.referee = play.referee
        felt.throw("111234")
        assert not felt.game.turn.begun
        with pytest.raises(Refused, match="Bob is a computer"):
            play.read_now()


def test_a_child_counts_first_and_is_then_coached_with_no_numbers(host):
    host.start()
    host.ask(
        "/api/profile", {"name": "Ann", "coached": True, "no_numbers": True, "counts_first": True}
    )
    game = host.tap("throw", faces=[1, 5, 2, 3, 6, 6]).json["game"]
    (thrown,) = game["turn"]["throws"]
    assert (game["turn"]["points"], thrown["keeps"], game["call"]) == (
        0,
        [],
        "Ann, count your dice.",
    )
    assert not any(die["kept"] or die["advised"] for die in thrown["dice"])
    host.ask("/api/check", {"move": game["turn"]["to_check"]})
    turn = until(lambda: (its := host.game["turn"])["advice"] and its)
    assert [die["face"] for die in turn["throws"][0]["dice"] if die["advised"]] == [1]
    assert turn["points"] == 150
    assert not re.search(r"\d", turn["odds"] + "".join(turn["advice"].values()))


@pytest.mark.parametrize(
    ("months", "told"),
    [((1,), "too few decisions, or too few months"), ((1, 2), "growing bolder")],
)
def test_a_players_page_tells_their_nerve_or_that_it_cannot(host, months, told):
    turns = {1: "roll 123466; bank; farkle;", 2: "roll 111123; roll 23; farkle;"}
    for month in months:
        moves = f"target: 3000; score 1000; score 50; {turns[month] * 9}"
        sheet = write_sheet(played(moves, "basic")).replace("\n", f"\ndate: 2026-0{month}-09\n", 1)
        host.ask("/api/import", sheet.encode())
    page = until(lambda: not (its := host.ask("/api/player?name=Ann").json)["waiting"] and its)
    ahead, behind, over_time = page["nerve"]
    assert ("too careful" in ahead, "too few decisions" in behind) == (True, True)
    assert told in over_time
