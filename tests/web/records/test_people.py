"""A person outlasts a change of name, a merge, and a move to another computer."""

import shutil

import pytest

from tests.scorekeeper.games import played
from tests.scorekeeper.storage.test_store import FROZEN
from tests.support.client import Client
from tests.web.records.records import imported, load, notes


def start(host, *players):
    return host.ask("/api/games", {"rules": "greed", "players": players, "profiles": True})


def summary(host, name):
    return host.ask(f"/api/profile?name={name}").json["summary"]


def tallied(host):
    return sorted(each["name"] for each in host.ask("/api/games").json["records"])


def test_a_name_that_is_corrected_in_a_first_game_keeps_its_notes_and_is_free_again(host):
    start(host, "Ann", "Kitt")
    host.ask("/api/notes", {"player": "Kitt", "text": "Her first game"})
    host.ask("/api/profile", {"name": "Kitt", "coached": True})
    for tap, name, other in (
        ("rename", "Kit", "Kitt"),
        ("undo", "Kitt", "Kit"),
        ("redo", "Kit", "Kitt"),
    ):
        host.tap(tap, player=2, name="Kit")
        assert (notes(host, f"player={name}"), summary(host, name)) == (
            ["Her first game"],
            "coached",
        )
        assert (notes(host, f"player={other}"), summary(host, other)) == ([], "")
    assert start(host, "Kit", "Kitt").status == 200


def test_a_seat_that_is_renamed_later_goes_to_another_person(host):
    imported(host, "score 500; score 9000; farkle; score 1000")
    host.ask("/api/notes", {"player": "Bob", "text": "His"})
    start(host, "Ann", "Bob")
    host.tap("rename", player=2, name="Zoe")
    for _ in range(2):
        host.tap("farkle")
    assert (notes(host, "player=Bob"), notes(host, "player=Zoe")) == (["His"], [])
    assert tallied(host) == ["Ann", "Bob", "Zoe"]


def test_merged_names_keep_what_was_chosen_for_either(host):
    host.ask("/api/profile", {"name": "Sam", "coached": True})
    host.ask("/api/profile", {"name": "Sammy", "head_start": "1000"})
    host.ask("/api/player", {"name": "Sammy", "same_as": "Sam"})
    assert summary(host, "Sam") == "starts on 1,000, coached"


def test_a_coach_reaches_a_computer_on_which_the_child_has_played(host, elsewhere):
    host.ask("/api/profile", {"name": "Kit", "coached": True})
    start(elsewhere, "Ann", "Kit")
    load(elsewhere, host)
    assert summary(elsewhere, "Kit") == "coached"


def test_two_who_have_played_each_other_stay_two_whatever_a_file_says(server, host, elsewhere):
    server.table.start(played("score 500; score 10000", players="Sam, Sammy"))
    elsewhere.ask("/api/player", {"name": "Sammy", "same_as": "Sam"})
    assert "Sammy and Sam have played each other" in load(host, elsewhere)
    assert tallied(host) == ["Sam", "Sammy"]
    assert host.ask(f"/api/games/{host.game['id']}/rematch", {}).status == 200


@pytest.mark.parametrize(
    "frozen", ["version-3-people.sqlite", "backup-1.zip", "version-4.sqlite", "backup-2.zip"]
)
def test_the_people_of_a_frozen_store_or_backup_open_whole(serve, tmp_path, frozen):
    if frozen.endswith(".sqlite"):
        (tmp_path / "data").mkdir()
        shutil.copy(FROZEN / frozen, tmp_path / "data/games.sqlite")
    host = Client(serve().port)
    said = host.ask(
        "/api/host/everything",
        (FROZEN / "backup-1.zip" if frozen.endswith(".sqlite") else FROZEN / frozen).read_bytes(),
    ).json["said"]
    assert (said == "Nothing in it was new.") == frozen.endswith(".sqlite")
    games = host.ask("/api/games").json["games"]
    assert [(e["deleted"], [total for _, total in e["scores"]], e["notes"]) for e in games] == [
        (False, [650, 1300, 0], 1),
        (True, [1500, 0], 0),
        (False, [10000, 600], 0),
    ]
    assert tallied(host) == ["Ann", "Kit"]
    kit = host.ask("/api/profile?name=kit").json
    assert (kit["summary"], kit["no_numbers"], kit["look"]) == (
        "on the board with 100, starts on 1,000, coached",
        True,
        {"colour": 7, "emblem": 3},
    )
    assert (summary(host, "Gran"), notes(host)) == ("far away", ["Never takes a springboard."])
    assert host.ask("/api/rule-sets").json["sets"][-1]["readings"]["three pairs"] == "750"
    host.ask("/api/player", {"name": "Mum", "same_as": "Mum"})
    assert (tallied(host), notes(host)) == (["Ann", "Kit", "Mum"], [])
    host.ask(f"/api/games/{games[0]['id']}/open", {})
    assert host.tap("redo").json["game"]["turn"]["name"] == "Ann"
