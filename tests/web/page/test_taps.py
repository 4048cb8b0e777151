"""How many taps a turn, a correction and an answer take, on a small phone."""

from random import Random

from playwright.sync_api import expect

from scorekeeper.game.doubts import Doubts, Query
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank, Throw
from tests.scorekeeper.games import played, scores
from tests.support import robots
from tests.web.page.gestures import keys_for, press, shows_totals, shows_turn, write

COUNTING = "window.taps = 0; addEventListener('click', () => taps++, true);"
SIX = "Mum, Dad, Ann, Bob, Cy, Di"
TURNS = 105


def test_a_game_of_105_turns_takes_at_most_330_taps(server, visit):
    start = played("target: 50000", players=SIX)
    true = next(e for e in robots.playing(Game.of(start.start), Random(3)) if len(e.turns) > TURNS)
    server.table.start(start)
    page = visit(server.url, 320, 568, COUNTING, reduced_motion="reduce")
    keys = {name: page.get_by_role("button", name=name, exact=True) for name in ["Farkle"]}
    keys |= {key: page.locator(f'[data-key="{key}"]') for key in (*"0123456789", "50", "00")}
    places = {name: key.bounding_box() for name, key in keys.items()}
    places["Bank"] = page.locator("#bank").bounding_box()
    for turn in true.turns[:TURNS]:
        shows_turn(page, true.setup.name(turn.player))
        page.evaluate("lookFor(1000)")
        # By where the keys first lay, since a thumb does not look.
        for name in [*keys_for(turn.recorded), "Bank"] if turn.recorded else ["Farkle"]:
            page.mouse.click(places[name]["x"] + 20, places[name]["y"] + 15)
    totals = [true.standings_before[TURNS].totals[each.id] for each in true.setup.players]
    shows_totals(page, *(f"{each:,}" for each in totals))
    print(page.evaluate("taps"), "taps")
    assert page.evaluate("taps") <= 330


def test_a_correction_is_one_tap_the_digits_and_one_more(server, visit):
    server.table.start(played("roll 111234; roll 523; bank; score 500", players=SIX))
    page = visit(server.url, 320, 568, COUNTING)
    press(page, "Mum, round 1: 1,050")
    for name in ("Farkle", "Someone else's turn", "Save"):
        expect(page.locator("dialog").get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    write(page, 1150)
    expect(page.locator(".changes")).to_be_in_viewport(ratio=1)
    assert (page.evaluate("taps"), scores(server.table.now.shown)[0]) == (1 + 3 + 1, 1150)


def test_an_answer_is_one_tap(server, visit):
    doubted = Throw((1, 1, 1, 2, 3, 4), doubts=Doubts(query=Query.TURN, scores=(1000, 1050)))
    server.table.start(played(players=SIX).add(doubted).add(Bank()))
    page = visit(server.url, 320, 568, COUNTING)
    press(page, "1,050")
    expect(page.locator(".question")).to_have_count(0)
    assert (page.evaluate("taps"), scores(server.table.now.shown)[0]) == (1, 1050)
