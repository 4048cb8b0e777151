"""Edits through the routes: previews, stale screens, and what is said and exported."""

from random import Random

from scorekeeper import Refused, read_sheet
from scorekeeper.edits import pen, taps
from scorekeeper.game.moves import Throw
from scorekeeper.referee.referee import Referee
from tests.scorekeeper.edits.test_promises import EDITS, HOUSES, random_game, random_tap
from tests.scorekeeper.games import played, typed
from web.views.preview import preview
from web.views.turn_sheet import turn_sheet

THREE = "Ann, Bob, Cy"


def previewed(host, do, **given):
    game = host.game
    return host.ask("/api/preview", {"game": game["id"], "revision": 0, "do": do, **given}).json


def test_a_screen_that_is_turns_behind_cannot_carry_a_turn_on(server, host):
    server.table.start(played("roll 123456; bank; roll 555234", players=THREE))
    seen = host.game
    host.tap("bank")
    for _ in range(4):
        host.tap("total", points=700)
    before = host.game
    for do in ("carry on", "join turns"):
        assert host.tap(do, seen, stamp=seen["stamp"], move=2, onward=True).status == 409
    assert host.game == before


def test_only_an_edit_of_two_turns_is_shown_first_and_a_preview_changes_nothing(server, host):
    server.table.start(typed(played("score 500; roll 223346", players=THREE), "111234"))
    before = host.game
    assert not previewed(host, "total", move=1, points=600)["confirm"]
    assert previewed(host, "give turn", move=1, player=3)["versions"][0]["changes"] == [
        *("Ann: 500 is now 0", "Ann is no longer on the board", "Cy: 0 is now 500")
    ]
    onward, alone = previewed(host, "remove turn", move=2)["versions"]
    titles = [[each["title"] for each in version["turns"]] for version in (onward, alone)]
    assert titles == [["Bob, this turn"], ["Cy, this turn"]]
    assert (onward["label"], onward["tap"]["onward"]) == ("Yes, and it is Bob's turn", True)
    assert host.game == before


def test_a_teams_changed_total_is_said_once(server, host):
    server.table.start(played("teams: Ann + Cy; score 500; score 600", players=THREE))
    game = host.tap("total", move=2, points=700).json["game"]
    assert (game["changes"], game["call"]) == (["Bob: 600 is now 700"], "Bob: 600 is now 700.")
    assert host.tap("total", move=1, points=550).json["game"]["changes"] == [
        "Ann + Cy: 500 is now 550"
    ]


def test_an_open_question_is_in_both_exports_and_is_said_with_the_winner(server, host):
    game = played("score 9000; farkle").add(Throw((1, 1, 1, 2, 3, 4)).unsure_of(((0, "cocked"),)))
    server.table.start(game)
    won, warnings = host.tap("bank").json["game"], []
    assert won["call"] == "Ann wins with 10,000! But a question is still open."
    sheet, csv = (host.ask(f"/api/games/{won['id']}/{e}").content for e in ("scoresheet", "csv"))
    assert read_sheet(sheet, warnings.append).result["winner"] == "Ann"
    assert ["What does this die show?" in each for each in warnings] == [True]
    assert b'Open question,"Round 2, Ann: What does this die show? It is not lying flat.' in csv


def test_every_edit_that_a_turns_sheet_offers_can_be_previewed():
    for seed, house in enumerate(HOUSES):
        chance = Random(seed)
        game = random_game(house, chance, 20)
        for do in EDITS:
            try:
                game = pen.apply(game, random_tap(game, chance, do))
            except Refused:
                continue
        for sheet in (turn_sheet(game, turn) for turn in game.turns):
            offered = [*sheet.mends, *sheet.gives, *filter(None, [sheet.restore])]
            splits = (taps.HandOver(move) for move in sheet.splits)
            for tap in (*(choice.tap for choice in offered), *splits):
                assert preview(Referee(game), tap, 0, "").versions
