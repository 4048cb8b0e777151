import re
from unittest.mock import Mock

import pytest

from scorekeeper import Refused
from solver import computer
from tests.scorekeeper.games import played
from tests.scorekeeper.referee.watched_table import WatchedTable
from tests.support.client import Client
from tests.support.waiting import until
from web import background_solver
from web.table import computers

ROBOT = {"rules": "greed", "players": ["Ann", "Robot"], "computers": {"Robot": "easy"}}


@pytest.mark.slow
def test_chances_are_off_until_asked_for_and_then_give_way_to_the_exact_ones(
    serve, tmp_path, monkeypatch
):
    monkeypatch.setattr(background_solver, "NICENESS", 0)  # or the other tests would starve it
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
    ("moves", "headline", "banked"),
    [
        ("target: 1000; finish: exactly; score 900; farkle; roll 153346", "Keep the 1 and", 100),
        ("after a set: must roll; stake 5000 leaving 4; roll 2221", "Keep the 1 and bank", 5100),
    ],
)
def test_one_press_of_bank_does_what_the_coach_says(server, host, moves, headline, banked):
    server.table.start(played(moves))
    host.ask("/api/profile", {"name": "Ann", "coached": True})
    turn = until(lambda: (its := host.game["turn"])["advice"] and its)
    assert headline in turn["advice"]["headline"]
    assert turn["bank_label"] == f"Bank {banked:,}"
    host.tap("bank", kept=turn["bank_keeps"])
    assert server.table.now.shown.last_ended.recorded == banked


def test_a_computer_whose_solver_fails_plays_on_and_says_so(server, host, monkeypatch):
    monkeypatch.setattr(computers, "BEFORE_A_TURN", 0)
    monkeypatch.setattr(computer, "best_plays", Mock(side_effect=MemoryError))
    server.table.start(played("computer plays Bob: hard; score 500"))
    assert "could not work out its best play" in until(lambda: host.game["changes"])[0]


def test_the_camera_follows_the_house_rules():
    felt = WatchedTable(played("meld: 0; four twos: farkle; after a set: must roll"))
    for faces in ("222215", "444236"):
        felt.clear()
        dice = felt.throw(faces, then=3)
    felt.set_aside(dice[:3])
    felt.take(dice[3:])
    felt.throw("523")
    assert [(e.ending, e.points) for e in felt.game.turns] == [("farkle", 0), (None, 450)]


def test_a_note_is_tied_to_a_turn_and_is_shown_to_nobody_until_it_is_revealed(server, host):
    server.table.start(played("score 500; score 500; score 600"))
    game = host.game["id"]
    for player, text in ("Ann", "She counted it herself."), ("Bob", "He sulked."):
        (note,) = host.ask("/api/notes", {"player": player, "game": game, "text": text}).json[
            "notes"
        ]
    assert (note["round"], note["move"]) == (1, 2)
    assert host.ask(f"/api/games/{game}/reveal", {"player": 1}).status == 409
    host.tap("end")
    assert "counted" not in str(host.state) + str(host.ask(f"/api/games/{game}/review").json)
    host.ask(f"/api/games/{game}/reveal", {"player": 1})
    assert host.game["revealed"] == {"player": 1, "notes": ["She counted it herself."]}
    host.tap("undo")
    assert host.game["revealed"] is None
