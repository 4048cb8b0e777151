from datetime import date

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.page.gestures import press
from tests.web.page.states import STATES

FILLED = {"new game": ".start", "history": ".past", "camera": ".cameras", "phones": ".choice"}
FILLED |= {"nights": ".record", "past game": ".pad", "profile": ".look", "player": "textarea"}
CUT = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
  const [own, outer] = [each, each.parentElement].map((e) => e.getBoundingClientRect());
  return own.width && (each.scrollWidth > each.clientWidth + 1 || own.right > outer.right + 1);
}).map((each) => each.textContent)"""


def show(server, visit, state, path="", **options):
    make, presses = STATES[state]
    if game := make():
        server.table.start(game)
    page = visit(server.url + path, reduced_motion="reduce", **options)
    page.locator(".start, .awards li, .stake").first.wait_for()
    for name in presses:
        press(page, name)
    if presses:
        page.locator(f"dialog {FILLED.get(state, 'h2')}").first.wait_for()
    return page


def is_accessible(page):
    loaded = page.evaluate("'axe' in window")  # loading it costs as much as running it
    found = (Axe("") if loaded else Axe()).run(page)
    assert found.violations_count == 0, found.generate_report()


@pytest.mark.parametrize("state", STATES)
def test_each_state_is_accessible_fits_a_phone_and_asks_no_other_site(server, visit, state):
    page = show(server, visit, state)
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    for scheme, width in (("light", 1280), ("dark", 320)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 740})
        is_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(CUT, ".total, .latest, .cell, .actions button") == []
    asked = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert {url.split("/")[2] for url in asked} == {f"127.0.0.1:{server.port}"}


def test_all_of_the_cameras_buttons_fit_their_row(server, host, invitation, visit):
    host.start()
    host.ask("/api/host/cameras", {"camera": "phone"})
    camera, watcher = visit(invitation), visit(invitation)
    press(camera, "Be the camera")
    expect(watcher.locator(".tools button")).to_have_count(4)
    for width in (320, 390, 850, 1024):
        watcher.set_viewport_size({"width": width, "height": 740})
        assert watcher.evaluate(CUT, ".tools, .tools button") == []
        row = watcher.locator(".tools").bounding_box()
        for button in watcher.locator(".tools button").all():
            assert button.bounding_box()["height"] <= row["height"] + 1


def test_the_tv_view_has_no_controls_and_shows_everyone_at_once(server, visit):
    page = show(server, visit, "crowd", "?tv", width=1920, height=1080)
    expect(page.locator("button:enabled, input:visible")).to_have_count(0)
    expect(page.locator(".total").last).to_be_in_viewport(ratio=1)
    assert page.locator(".total").first.bounding_box()["height"] > 40
    is_accessible(page)


def test_twelve_players_are_printed_with_the_date_and_every_round(server, visit):
    page = show(server, visit, "crowd", width=720)
    page.emulate_media(media="print")
    expect(page.locator(".felt")).to_be_hidden()
    expect(page.locator(".date")).to_contain_text(str(date.today().year), use_inner_text=True)
    expect(page.locator(".cell:visible")).to_have_count(480)
    assert page.evaluate(CUT, ".pad th, .pad td") == []


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_dice_tumble_in_unless_motion_is_reduced(server, host, visit, motion, moves):
    host.start()
    page = visit(server.url, reduced_motion=motion)
    page.locator(".stake").wait_for()
    host.tap("throw", faces=[1, 2, 3, 4, 6, 6])
    name = page.locator(".last .die").first.evaluate("(d) => getComputedStyle(d).animationName")
    assert (name != "none") == moves
