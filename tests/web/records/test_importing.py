"""A sheet counts once, and takes nothing away."""

import pytest

from tests.scorekeeper.games import played
from tests.web.records.records import imported, load, sent, totals

GAME = "score 500; score 650; farkle; score 700; score 1200; farkle; score 8300"


def test_a_sheet_that_comes_again_with_its_date_is_the_same_game(host):
    first = imported(host, GAME)
    again = sent(host, f"date: 2026-12-22; {GAME}").json
    assert (again["id"], "now has the sheet's date" in again["said"]) == (first, True)
    assert [e["played"][:10] for e in host.ask("/api/games").json["games"]] == ["2026-12-22"]


@pytest.mark.parametrize(
    ("answer", "after"), [("same", [[10000, 1400]]), ("new", [[10000, 1400], [10000, 1350]])]
)
def test_a_sheet_with_one_score_corrected_is_asked_about(host, answer, after):
    imported(host, GAME)
    corrected = GAME.replace("650", "700")
    asked = sent(host, corrected)
    assert (asked.status, "Is it the same game?" in asked.json["error"]) == (409, True)
    assert totals(host) == [[10000, 1350]]
    sent(host, corrected, query=f"?as={answer}")
    assert totals(host) == after


def test_a_sheet_that_two_computers_imported_counts_once_on_each(host, elsewhere):
    imported(host, GAME)
    imported(elsewhere, f"date: 2026-12-22; {GAME}")
    assert "imported on both computers" in load(host, elsewhere)
    load(elsewhere, host)
    assert totals(host) == totals(elsewhere) == [[10000, 1350]]


def test_two_farkles_do_not_make_a_sheet_an_old_game(server, host):
    server.table.start(played("farkle; farkle"))
    imported(host, f"farkle; farkle; {GAME}")
    assert sorted(totals(host)) == [[0, 0], [10000, 1350]]


def test_the_game_in_play_stays_and_a_deleted_one_is_said_to_be_back(server, host):
    old = imported(host, GAME)
    host.ask(f"/api/host/games/{old}", {"deleted": True})
    server.table.start(played("score 900"))
    live, said = host.game["id"], sent(host, GAME).json["said"]
    assert ("had been deleted, and is back" in said, "left alone" in said) == (True, True)
    assert (host.game["id"], len(totals(host))) == (live, 2)


def test_a_sheet_may_name_the_familys_own_rules(host):
    host.ask(
        "/api/rule-sets", {"rules": "greed", "house": {"called": "Ours", "three pairs": "750"}}
    )
    imported(host, "roll 223344; bank", "rules: ours\nplayers: Ann, Bob\n")
    assert (host.game["rules"]["name"], totals(host)) == ("Ours", [[750, 0]])


def test_a_first_step_that_was_no_import_is_undone_whole(server, host):
    server.table.start(played("roll 111234; roll 523; bank"))
    assert not host.tap("undo").json["game"]["can_undo"]
