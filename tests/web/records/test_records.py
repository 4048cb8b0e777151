import shutil
import sqlite3
import subprocess
import sys

import pytest

from scorekeeper.storage.copies import copies
from tests.support.client import Client
from tests.support.places import PROJECT, SAMPLES
from tests.support.program import COMMAND
from tests.web.records.records import TOP, imported, notes, totals

OURS = {"rules": "greed", "house": {"called": "Ours", "three pairs": "750"}}


def exported(host):
    return host.ask(f"/api/games/{host.game['id']}/scoresheet").content


def tonight(host):
    return {e["name"]: e["wins"] for e in host.ask("/api/nights?period=tonight").json["records"]}


@pytest.mark.parametrize("with_id", [True, False])
def test_a_sheet_from_mid_game_or_before_a_rename_is_the_same_game(host, with_id):
    game = imported(host, "score 500; score 600; roll 111234")
    early = exported(host) if with_id else exported(host).replace(b"id:", b"#")
    host.tap("bank")
    host.tap("rename", player=1, name="Anna")
    host.start()
    assert host.ask("/api/import", early).json["warnings"] == []
    assert (host.game["id"], totals(host)) == (game, [[0, 0], [1500, 600]])


def test_a_game_goes_to_another_computer_and_comes_back_further_on(host, elsewhere):
    game = imported(host, "score 500; score 600")
    elsewhere.ask("/api/import", exported(host))
    elsewhere.tap("total", points=700)
    elsewhere.tap("rename", player=2, name="Rob")
    host.ask("/api/import", exported(elsewhere))
    assert (host.game["id"], totals(host)) == (game, [[1200, 600]])
    assert host.game["players"][1]["name"] == "Rob"
    changed = host.ask("/api/import", exported(host).replace(b"score 500", b"score 900")).json
    assert ("take out its 'id:'" in changed["warnings"][0], totals(host)) == (True, [[1200, 600]])


def test_an_old_game_is_tonights_only_once_play_goes_on(host):
    imported(host, "date: 2020-03-01; score 9500; score 600")
    host.tap("rename", player=2, name="Rob")
    host.tap("total", move=2, points=700)
    assert (tonight(host), b"date: 2020-03-01 12:00" in exported(host)) == ({}, True)
    host.tap("total", points=500)
    assert tonight(host) == {"Ann": 1, "Rob": 0}


def test_undo_takes_an_import_back_a_move_at_a_time(server, host, serve):
    imported(host, "score 500; score 600; score 700")
    for _ in range(2):
        host.tap("undo")
    server.stop()
    again = Client(serve().port)
    assert totals(again) == [[500, 0]]
    for _ in range(2):
        again.tap("redo")
    assert totals(again) == [[1200, 600]]


@pytest.mark.slow
def test_everything_is_merged_on_another_computer_and_twice_changes_nothing(host, elsewhere):
    game = imported(host, "score 500; score 600")
    host.ask("/api/photo", (SAMPLES / "white-on-wood.jpg").read_bytes())
    host.ask("/api/rule-sets", OURS)
    host.ask("/api/notes", {"player": "Ann", "text": "Here"})
    host.ask("/api/notes", {"game": game, "text": "A close one"})
    imported(elsewhere, "score 900")
    elsewhere.ask("/api/rule-sets", OURS | {"house": {"called": "Ours", "meld": "0"}})
    elsewhere.ask("/api/notes", {"player": "Ann", "text": "There"})
    backup = host.ask("/api/host/everything").content
    said = [elsewhere.ask("/api/host/everything", backup).json["said"] for _ in range(2)]
    assert said[0].startswith("Loaded 1 game, 2 notes") and said[1] == "Nothing in it was new."
    assert sorted(totals(elsewhere)) == [[500, 600], [900, 0]]
    assert (notes(elsewhere), notes(elsewhere, f"game={game}")) == (
        ["There", "Here"],
        ["A close one"],
    )
    sets = elsewhere.ask("/api/rule-sets").json["sets"]
    assert [each["name"] for each in sets if each["saved"]] == ["Ours", "Ours 2"]
    assert elsewhere.state["camera"]["knows_dice"]
    assert "no backup" in elsewhere.ask("/api/host/everything", backup[:-30]).json["error"]


@pytest.mark.slow
def test_the_commands_save_and_load_everything(server, host, tmp_path):
    def run(*words):
        call = [*COMMAND, words[0], str(tmp_path / "all.zip"), "--data", str(tmp_path / words[1])]
        return subprocess.run(call, capture_output=True, text=True, cwd=PROJECT)

    imported(host, "score 500")
    server.stop()
    assert run("save", "data").returncode == 0
    assert "is there already" in run("save", "data").stderr
    assert run("load", "new").stdout.startswith("Loaded 1 game")


# Windows lets nothing be moved over an open database.
@pytest.mark.parametrize("put", [shutil.copyfile] + [shutil.move] * (sys.platform != "win32"))
def test_a_file_replaced_while_running_is_merged(server, host, serve, elsewhere, tmp_path, put):
    imported(elsewhere, "score 900")
    elsewhere.ask("/api/rule-sets", OURS)
    shutil.copy(tmp_path / "other/games.sqlite", tmp_path / "theirs")
    imported(host, "score 500")
    host.ask("/api/notes", {"player": "Ann", "text": "Ours"})
    put(tmp_path / "theirs", tmp_path / "data/games.sqlite")
    assert "Another program" in host.tap("total", points=600).json["warnings"][0]
    server.stop()
    again = Client(serve().port)
    assert (totals(again), notes(again)) == ([[500, 600], [900, 0]], ["Ours"])
    assert again.game["revision"] == 2 and again.ask("/api/rule-sets").json["sets"][-1]["saved"]


def test_while_nothing_can_be_written_a_game_waits_and_a_note_is_refused(host, elsewhere, tmp_path):
    other_program = sqlite3.connect(tmp_path / "data/games.sqlite")
    other_program.execute("BEGIN IMMEDIATE")
    imported(host, "score 500; score 600")
    assert (totals(host), "not saved" in host.state["warnings"][0]) == ([[500, 600]], True)
    assert host.ask("/api/notes", {"player": "Ann", "text": "Later"}).status == 507
    elsewhere.ask("/api/host/everything", host.ask("/api/host/everything").content)
    other_program.close()
    assert (totals(host), totals(elsewhere), host.state["warnings"]) == ([[500, 600]],) * 2 + ([],)


def test_a_copy_is_made_when_a_game_ends(host, tmp_path):
    imported(host, "score 9500; score 600")
    assert copies(tmp_path / "data") == []
    host.tap("total", points=500)
    assert len(copies(tmp_path / "data")) == 1


def test_two_screens_and_a_retry_lose_no_note(host):
    first = {"player": "Ann", "text": "One", "id": "0123456789"}
    for note in (first, first, {"player": "ann", "text": "Two"}):
        host.ask("/api/notes", note)
    edits = [host.ask("/api/notes/0123456789", {"text": e, "edits": 0}).status for e in "AB"]
    assert (edits, notes(host)) == ([200, 409], ["Two", "A"])
    host.ask("/api/notes/0123456789", {"removed": True})
    assert notes(host) == ["Two"]
    host.ask("/api/notes/0123456789", {"removed": False})
    assert notes(host) == ["Two", "A"]


def test_merged_names_share_a_seat_and_a_coach_and_part_with_their_own_notes(host):
    for name in ("Mum", "Ann"):
        host.ask("/api/notes", {"player": name, "text": f"Of {name}"})
    host.ask("/api/player", {"name": "Mum", "same_as": "Ann"})
    both = host.ask("/api/games", {"rules": "greed", "players": ["Ann", "Mum"]})
    host.start()
    for refused in (both, host.tap("join", name="mum"), host.tap("rename", player=2, name="Mum")):
        assert "are one person" in refused.json["error"]
    host.ask("/api/profile", {"name": "Ann", "coached": True})
    imported(host, "", TOP.replace("Ann", "Mum"))
    assert (host.game["players"][0]["coached"], notes(host)) == (True, ["Of Ann", "Of Mum"])
    host.ask("/api/player", {"name": "Mum", "same_as": "Mum"})
    assert (notes(host), notes(host, "player=Mum")) == (["Of Ann"], ["Of Mum"])


@pytest.mark.slow
def test_a_removed_rule_set_and_forgotten_dice_come_back(server, host):
    host.start()
    host.ask("/api/photo", (SAMPLES / "white-on-wood.jpg").read_bytes())
    host.ask("/api/rule-sets", OURS)
    before = server.table.now.settings
    host.ask("/api/host/rule-sets/remove", {"name": "Ours"})
    for _ in range(2):
        host.ask("/api/host/forget-dice", {})
    assert not (server.table.now.settings.rule_sets or host.state["camera"]["knows_dice"])
    host.ask("/api/host/rule-sets/restore", {"name": "Ours"})
    host.ask("/api/host/restore-dice", {})
    assert before.dice.lessons and server.table.now.settings == before
