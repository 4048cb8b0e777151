import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.page.gestures import press
from tests.web.page.states import STATES
from web.server import Server

FILLED = {"new game": ".start", "history": ".past", "camera": ".cameras", "phones": ".choice"}
FILLED |= {"nights": ".record", "past game": ".pad", "profile": ".look", "player": "textarea"}
CUT = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
  const [own, outer] = [each, each.parentElement].map((e) => e.getBoundingClientRect());
  return own.width && (each.scrollWidth > each.clientWidth + 1 || own.right > outer.right + 1);
}).map((each) => each.textContent)"""
SHOWS_GAME = """async (id) => {
  const { hasState, state } = await import("/page/core/state.js");
  while (!hasState() || state().game?.id !== id) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}"""
KEEP_EVERY_REQUEST = "performance.setResourceTimingBufferSize(1e6);"


def show(server, visit, state, path="", **options):
    server.table.start(STATES[state][0]())
    page = visit(server.url + path, reduced_motion="reduce", **options)
    page.locator(".heading").wait_for()
    return page


@pytest.fixture(scope="module")
def shared(open_page, tmp_path_factory):
    """One table and one page for all the states, since loading costs more than checking."""
    server = Server(tmp_path_factory.mktemp("data"), "none", 0)
    with open_page() as visit:
        yield server, visit(server.url, script=KEEP_EVERY_REQUEST, reduced_motion="reduce")
    server.stop()


def go_to(server, page, state):
    make, presses = STATES[state]
    page.set_viewport_size({"width": 1280, "height": 800})
    page.evaluate("import('/page/core/sheet.js').then((sheets) => sheets.closeSheets())")
    game, shown = make(), server.table.now.shown
    if not shown or (shown.setup, shown.moves) != (game.setup, game.moves):
        server.table.start(game)
    page.evaluate(SHOWS_GAME, server.table.now.saved.id)
    page.locator(".portrait, .family-line, .heading").first.wait_for()
    for name in presses:
        press(page, name)
    if presses and state != "typed dice":
        page.locator(f"dialog {FILLED.get(state, 'h2')}").first.wait_for()


def is_accessible(page):
    loaded = page.evaluate("'axe' in window")  # loading it costs as much as running it
    found = (Axe("") if loaded else Axe()).run(page, options={"reporter": "no-passes"})
    assert found.violations_count == 0, found.generate_report()


def is_sound(server, page):
    """It is accessible, fits a phone, and has asked no other site."""
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    for scheme, width in (("light", 1280), ("dark", 320)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 740})
        is_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(CUT, ".total, .cell, .keypad button, .beside button") == []
    asked = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert {url.split("/")[2] for url in asked} == {f"127.0.0.1:{server.port}"}


def test_the_welcome_is_accessible_fits_a_phone_and_asks_no_other_site(server, visit):
    page = visit(server.url, reduced_motion="reduce")
    page.locator(".start").wait_for()
    is_sound(server, page)


@pytest.mark.parametrize("state", STATES)
def test_each_state_is_accessible_fits_a_phone_and_asks_no_other_site(shared, state):
    go_to(*shared, state)
    is_sound(*shared)


def test_all_of_the_cameras_buttons_fit_their_row(server, host, invitation, visit):
    host.start()
    host.ask("/api/host/cameras", {"camera": "phone"})
    camera, watcher = visit(invitation), visit(invitation)
    press(camera, "Be the camera")
    expect(watcher.get_by_role("button", name="Score these dice")).to_be_visible()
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


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_dice_tumble_in_unless_motion_is_reduced(server, host, visit, motion, moves):
    host.start()
    page = visit(server.url, reduced_motion=motion)
    page.locator(".heading").wait_for()
    host.tap("throw", faces=[1, 2, 3, 4, 6, 6])
    name = page.locator(".last .die").first.evaluate("(d) => getComputedStyle(d).animationName")
    assert (name != "none") == moves
