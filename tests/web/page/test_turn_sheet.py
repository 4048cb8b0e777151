"""A turn is checked against its pictures, and mended, on a small phone."""

from playwright.sync_api import expect

from scorekeeper.game.moves import Bank, Throw
from tests.scorekeeper.games import played
from tests.support.places import SAMPLES
from tests.web.page.gestures import press, shows_totals, unfold, write

PHONE = {"width": 320, "height": 568}
SEVEN = "Ann, Bob, Cy, Di, Ed, Flo, Kit"


def test_a_throw_is_shown_as_seen_and_its_turn_is_mended_in_place(server, host, visit):
    server.table.start(played("meld: 0"))
    host.ask("/api/photo", (SAMPLES / "white-on-wood.jpg").read_bytes())
    for do in ("bank", "farkle", "farkle"):
        host.tap(do)
    host.ask(f"/api/games/{host.game['id']}/open", {})  # it is still the game on the table
    page = visit(server.url, **PHONE)
    press(page, "Ann, round 1: 300")
    unfold(page)
    expect(page.get_by_role("dialog", name="Ann, round 1").locator(".ring.kept")).to_have_count(4)
    page.locator("dialog .throw").get_by_role("button", name="4").click()
    expect(page.get_by_role("img", name="The die, close up")).to_be_visible()
    expect(page.locator(".ring.asked")).to_have_count(1)
    press(page, "5")
    expect(page.locator(".changes")).to_have_text("Ann: 300 is now 350")
    for name in ("Add a missed throw", "1", "Add it"):
        press(page, name)
    shows_totals(page, "450", "0")
    expect(page.locator("dialog")).to_contain_text("Some throws have no picture")


def test_turns_are_removed_added_and_brought_back_with_the_totals_in_view(server, visit):
    server.table.start(played("score 500; turn Cy;" + "score 600;" * 8, players=SEVEN))
    page = visit(server.url, **PHONE)

    def says(words):
        expect(page.locator(".changes")).to_contain_text(words)
        expect(page.locator(".changes")).to_be_in_viewport(ratio=1)

    press(page, "Kit, round 1: 600")
    unfold(page)
    press(page, "Remove this turn")
    says("Kit: 600 is now 0")
    press(page, "Bob, round 1: add a missed turn")
    write(page, 550)
    says("Bob: 600 is now 1,150")
    press(page, "Kit, round 1: removed")
    press(page, "Bring it back")
    says("Kit: 0 is now 600")


def test_an_open_question_is_in_view_beside_the_winner(server, visit):
    unsure = Throw((1, 1, 1, 2, 3, 4)).unsure_of(((0, "cocked"),))
    server.table.start(played("score 9000; farkle").add(unsure).add(Bank()))
    page = visit(server.url, **PHONE)
    expect(page.get_by_text("A question is still open")).to_be_in_viewport()
    press(page, "Not a die")
    expect(page.locator(".victory")).to_have_count(0)
