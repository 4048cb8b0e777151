import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.page.gestures import press
from tests.web.page.states import STATES


def show(server, visit, state, **options):
    make, presses = STATES[state]
    if game := make():
        server.table.start(game)
    page = visit(server.url, reduced_motion="reduce", **options)
    page.locator({"welcome": ".start", "winner": ".race"}.get(state, ".stake")).wait_for()
    for name in presses:
        press(page, name)
    filled = {"new game": ".start", "history": ".past", "camera": "select", "phones": ".choice"}
    if presses:
        page.locator(f"dialog {filled.get(state, 'h2')}").first.wait_for()
    return page


@pytest.mark.parametrize("state", STATES)
def test_each_state_is_accessible_and_fits_a_phone(server, visit, state):
    page, asked = show(server, visit, state), []
    page.on("request", lambda request: asked.append(request.url))
    for summary in page.locator("summary").all():
        summary.click()
    for scheme, width in (("light", 1280), ("dark", 360)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 740})
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert all(server.url[:-1] in url for url in asked)


def test_only_the_scorepad_is_printed(server, visit):
    page = show(server, visit, "mid-turn")
    page.emulate_media(media="print")
    expect(page.locator("#felt")).to_be_hidden()
    expect(page.locator("caption")).to_be_visible()


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_dice_tumble_in_unless_motion_is_reduced(server, host, visit, motion, moves):
    host.start()
    page = visit(server.url, reduced_motion=motion)
    page.locator(".stake").wait_for()
    host.tap("throw", faces=[1, 2, 3, 4, 6, 6])
    name = page.locator(".landed .die").first.evaluate("(d) => getComputedStyle(d).animationName")
    assert (name != "none") == moves
