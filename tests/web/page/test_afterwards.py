"""Notes during a game, the portraits after it, and records that come from elsewhere."""

from random import Random

from playwright.sync_api import expect

from scorekeeper import write_sheet
from tests.scorekeeper.games import played
from tests.scorekeeper.storage.test_store import FROZEN
from tests.support.scripted import at_points, played_by
from tests.web.page.gestures import from_menu, press, shows_totals
from web.records import past_games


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


def test_a_sheet_that_may_be_a_stored_game_is_asked_about(server, visit):
    server.table.start(played("score 500; score 650; score 700; score 900; score 8800"))
    sheet = write_sheet(server.table.now.shown).replace("900", "950").encode()
    page = visit(server.url)
    from_menu(page, "Past games")
    with page.expect_file_chooser() as chooser:
        press(page, "Import a scoresheet")
    chooser.value.set_files({"name": "game.txt", "mimeType": "text/plain", "buffer": sheet})
    press(page, "Yes, use this sheet's scores")
    shows_totals(page, "10,000", "1,600")
    assert len(past_games.history(server.table)) == 1


def test_the_first_screen_offers_the_people_who_have_just_been_loaded(server, host, visit):
    page = visit(server.url)
    expect(page.get_by_label("Player 1", exact=True)).to_be_visible()
    host.ask("/api/host/everything", (FROZEN / "backup-1.zip").read_bytes())
    for name in ("Kit", "Ours"):
        expect(page.get_by_role("button", name=name, exact=True)).to_be_visible()


def test_a_phone_that_is_no_longer_the_familys_closes_its_notes(server, host, invitation, visit):
    server.table.start(played("score 500"))
    host.ask("/api/notes", {"player": "Ann", "game": host.game["id"], "text": "Private"})
    phone = visit(invitation)
    shows_totals(phone, "500", "0")
    marking = f"/api/host/phones/{server.table.now.settings.phones[0].id}"
    host.ask(marking, {"family": True})
    phone.locator(".standing", has_text="Ann").click()
    press(phone, "A note about Ann")
    expect(phone.get_by_text("Private")).to_be_visible()
    host.ask(marking, {"family": False})
    expect(phone.get_by_text("Private")).to_have_count(0)
