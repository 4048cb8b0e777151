"""What is remembered of each person, and who may join or play on."""

from scorekeeper import read_sheet
from tests.scorekeeper.games import played
from web.people import People

KIT = {"name": "Kit", "meld": "100", "head_start": "1,000", "coached": True}


def start(host, *players):
    wish = {"rules": "greed", "players": players, "profiles": True}
    return host.ask("/api/games", wish).json["game"]


def test_a_childs_help_outlasts_a_game_without_them_and_a_rematch(host):
    host.ask("/api/profile", KIT)
    start(host, "Ann", "Bob")
    game = start(host, "Ann", "kit")
    again = host.ask(f"/api/games/{game['id']}/rematch", {}).json["game"]
    for kit in (game["players"][1], again["players"][0]):
        assert (kit["total"], kit["needs"], kit["coached"]) == (1000, "Not on the board", True)
    assert again["turn"]["goal"] == "Needs 100 to get on the board"


def test_a_stored_games_own_meld_becomes_the_profiles(server, host):
    server.table.start(played("meld for Bob: 100"))
    assert host.ask("/api/profile?name=Bob").json["summary"] == "on the board with 100"


def test_a_bad_profile_changes_nothing(host):
    refusal = host.ask("/api/profile", KIT | {"head_start": "75"})
    assert (refusal.status, "multiple of 50" in refusal.json["error"]) == (400, True)
    assert host.ask("/api/profile?name=Kit").json["summary"] == ""


def test_profiles_travel_in_save_everything(server, host):
    saved = host.ask("/api/profile", KIT | {"far": True}).json
    everything = host.ask("/api/host/everything").content
    server.table.remember(people=People())
    host.ask("/api/host/everything", everything)
    assert host.ask("/api/profile?name=Kit").json == saved


def test_a_late_joiners_seat_team_and_meld_survive_a_scoresheet(server, host):
    server.table.start(played("score 500", players="Ann, Bob, Cy"))
    host.tap("join", name="Di", after=2, teammate=1)
    host.tap("join", name="Kit", after=1, meld=100, points=1000)
    for _ in ("Kit", "Bob"):
        host.tap("farkle")
    game = host.tap("total", points=50).json["game"]
    seats = [(each["name"], each["total"]) for each in game["players"]]
    assert seats == [("Ann", 550), ("Kit", 1000), ("Bob", 0), ("Di", 550), ("Cy", 0)]
    read = read_sheet(host.ask(f"/api/games/{game['id']}/scoresheet").content)
    assert (read.setup, read.result) == (
        server.table.now.shown.setup,
        server.table.now.shown.result,
    )


def test_the_others_play_on_for_a_place_which_is_no_win(server, host):
    moves = "score 500; farkle; score 9000; score 9500"
    server.table.start(played(moves, players="Ann, Bob, Cy"))
    game = host.ask(f"/api/games/{host.game['id']}/play-on", {}).json["game"]
    seats = [(e["name"], e["total"], e["on_board"]) for e in game["players"]]
    assert seats == [("Bob", 0, False), ("Cy", 9000, True)]
    host.tap("farkle")
    game = host.tap("total", points=1000).json["game"]
    assert (game["result"], game["play_on"]) == ("Cy takes 2nd place!", None)
    assert read_sheet(host.ask(f"/api/games/{game['id']}/scoresheet").content).setup.for_place == 2
    wins = {each["name"]: each["wins"] for each in host.ask("/api/games").json["records"]}
    assert wins == {"Ann": 1, "Bob": 0, "Cy": 0}
    assert host.ask("/api/profile?name=Cy").json["meld"] is None
