"""Notes during a game, and the portraits after it."""

from random import Random

from playwright.sync_api import expect

from tests.scorekeeper.games import played
from tests.support.scripted import at_points, played_by
from tests.web.page.gestures import press


def test_a_note_from_the_table_reaches_the_tv_only_when_it_is_shown(server, host, visit):
    start = played(players="Mum, Jack, Emma")
    server.table.start(played_by(start, [*map(at_points, (600, 1200, 300))], Random(1)))
    host.tap("undo")
    page, tv = visit(server.url, 390, 664), visit(f"{server.url}tv", 1920, 1080)
    page.locator(".standing", has_text="Jack").click()
    press(page, "A note about Jack")
    page.get_by_label("A new note").fill("He blew on the dice <b>twice</b>.")
    press(page, "Add the note")
    expect(page.locator("dialog")).to_have_count(0)
    host.tap("redo")
    for screen in page, tv:
        expect(screen.locator(".family-line bdi")).to_have_text(["Emma", "Mum", "Jack"])
        expect(screen.locator("main")).not_to_contain_text("blew")
    expect(page.locator(".portraits")).to_contain_text("Jack usually stops at about")
    press(page, "Show each player")
    press(page, "Jack")
    expect(tv.locator(".revealed")).to_contain_text("A daredevil")
    expect(tv.get_by_text("He blew on the dice <b>twice</b>.")).to_be_in_viewport(ratio=1)
    press(page, "Emma")
    expect(tv.locator(".revealed")).not_to_contain_text("blew")
    press(page, "Close")
    expect(tv.locator(".victory")).to_be_visible()
