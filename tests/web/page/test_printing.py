import re
from datetime import date

from playwright.sync_api import expect

from tests.scorekeeper.games import played
from tests.web.page.gestures import from_menu, press, shows_totals
from tests.web.page.states import crowd
from tests.web.page.test_looks import CUT


def pages(page):
    """As the browser's own Print makes them."""
    return len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))


def test_every_round_and_the_totals_are_printed_on_as_many_pages_as_it_takes(server, visit):
    server.table.start(crowd())
    page = visit(server.url, 720)
    page.locator(".total").first.wait_for()
    assert pages(page) == 2
    page.emulate_media(media="print")
    expect(page.locator(".felt")).to_be_hidden()
    expect(page.locator("#paper h2")).to_contain_text(str(date.today().year))
    expect(page.locator("#paper td:visible")).to_have_count(41 * 12)
    assert page.evaluate(CUT, "#paper th, #paper td") == []


def test_a_past_game_is_printed_while_another_is_on_the_table(server, visit):
    server.table.start(played("score 10000", players="Mum, Kit"))
    server.table.start(played("score 500"))
    page = visit(server.url)
    from_menu(page, "Past games")
    page.locator(".past", has_text="Mum won").get_by_text("Open").click()
    page.get_by_role("button", name="Print").wait_for()
    assert pages(page) == 1
    expect(page.locator("#paper .sums")).to_contain_text("10,000")
    press(page, "Close")
    pages(page)
    expect(page.locator("#paper .sums")).to_contain_text("500")
    shows_totals(page, "500", "0")
