"""What is in view and uncovered, for two, seven and twelve players at each size."""

from playwright.sync_api import expect

from scorekeeper.game.moves import Throw
from tests.scorekeeper.games import played
from tests.web.page.gestures import from_menu, press, shows_stake
from tests.web.page.states import CROWD
from web.camera.status import UNCLEAR, Status
from web.table.state import CameraState

SEVEN = "Mum, Dad, Charlotte, Kit, Alexander, Josie, Grandma Josephine"
ROUNDS = "score 650; farkle; score 500; score 1350; score 1100; farkle; score 800;" * 4
SIZES = (320, 568), (390, 664), (960, 568), (1366, 768)
TOGETHER = ".last .die-button, .keeps button, .keypad button"
HIDDEN = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const isOnTop = (y) => each.contains(document.elementFromPoint((left + right) / 2, y));
  return left < 0 || right > innerWidth || !isOnTop(top + 2) || !isOnTop(bottom - 2)
    || (!each.matches(".die-button, .die") && each.scrollWidth > each.clientWidth + 1);
}).map((each) => each.className + each.textContent)"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")]
  .filter((each) => each.offsetWidth && !each.children.length && each.textContent.trim())
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""

LARGER_THAN_TOTALS = """() => {
  const size = (each) => parseFloat(getComputedStyle(each).fontSize);
  const least = Math.min(...[...document.querySelectorAll(".total, .heading h2")].map(size));
  return [...document.querySelectorAll("main *:not(.total, .heading h2, .heading bdi)")]
    .filter((each) => each.offsetWidth && !each.children.length && size(each) > least)
    .map((each) => each.textContent).filter(Boolean);
}"""


def at_each_size(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")
        yield width, height


def test_the_throw_its_keeps_bank_and_every_total_are_in_view_together(server, visit):
    page = visit(server.url, reduced_motion="reduce")
    for players, throw, stake in (
        ("Ann, Bob", "152366", "150"),
        (SEVEN, "111556", "1,100"),
        (CROWD, "222156", "350"),
    ):
        server.table.start(played(f"{ROUNDS} roll {throw}", players=players))
        shows_stake(page, stake)
        for size in at_each_size(page):
            scrolls = players == CROWD and size == (960, 568)
            totals = "" if scrolls else ", .total" + ", .cell" * (size == (1366, 768))
            assert page.evaluate(HIDDEN, f"{TOGETHER}, .banner{totals}") == [], size
            assert page.evaluate(SMALLEST_TEXT) >= 12
            assert players == CROWD or page.evaluate(LARGER_THAN_TOTALS) == [], size
            expect(page.locator(".pad")).to_have_count(1)


def test_a_questions_answers_and_every_total_are_in_view(server, visit):
    unsure = Throw((2, 3, 3, 4, 6, 6)).unsure_of(((1, "cocked"),))
    server.table.start(played(ROUNDS, players=SEVEN).add(unsure))
    page = visit(server.url, reduced_motion="reduce")
    page.locator(".question").wait_for()
    for size in at_each_size(page):
        assert page.evaluate(HIDDEN, ".question button, .total, .heading h2") == [], size


def test_the_tv_ranks_everyone_and_gives_each_event_its_moment(server, host, visit):
    server.table.start(played(ROUNDS, players=SEVEN))
    page = visit(f"{server.url}tv", 1920, 1080, reduced_motion="reduce")
    expect(page.locator(".name").first).to_have_text("Kit")
    expect(page.locator("[aria-current] .name")).to_have_text("Mum")
    for do, given, moment in (
        ("throw", {"faces": [1, 2, 3, 4, 5, 6]}, "Hot dice for Mum!"),
        ("throw", {"faces": [2, 2, 3, 3, 4, 6]}, "Farkle! Mum loses this turn's 1,000"),
        ("total", {"points": 500}, "Dad is on the board!"),
        ("total", {"points": 5000}, "Charlotte takes the lead!"),
    ):
        host.tap(do, **given)
        expect(page.locator(".highlight")).to_have_text(moment)
        assert (
            page.evaluate(HIDDEN, ".name, .total, .rounds, .last .die, .stake:not([hidden])") == []
        )
    expect(page.locator(".name").first).to_have_text("Charlotte")
    host.tap("bank dice", faces=[1, 1, 1, 5, 5])
    expect(page.locator(".highlight")).to_have_text("Alexander: take Kit's 1,100 with one die?")
    unsure = Throw((1, 1, 1, 2, 3, 4)).unsure_of(((3, "cocked"),))
    with server.table.playing() as play:
        play.enter(play.saved.game.add(unsure), "photo")
    expect(page.locator(".question")).to_contain_text("Answer on the computer or a phone.")
    assert page.evaluate(HIDDEN, ".question p, .total") == []
    host.tap("undo")
    host.tap("total", points=6000)
    expect(page.locator(".finals li")).to_have_count(7)
    assert page.evaluate(HIDDEN, ".total") == []
    assert page.locator(".felt").bounding_box()["width"] > 1800


def test_looking_back_and_an_old_form_leave_the_live_game_alone(server, host, visit):
    server.table.start(played("score 10000", players="Mum, Kit"))
    live = host.start()["id"]
    page = visit(server.url)
    from_menu(page, "Past games")
    page.locator(".past", has_text="Mum won").get_by_text("Open").click()
    expect(page.locator("dialog .portraits")).to_contain_text("Kit had no turn.")
    with page.expect_download() as picture:
        press(page, "Share a picture")
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")
    assert host.game["id"] == live
    press(page, "Close")
    press(page, "Close")
    from_menu(page, "New game")
    page.locator(".start").wait_for()
    newer = host.start()["id"]
    press(page, "Start the game")
    expect(page.locator(".toast")).to_contain_text("Another game has been started")
    assert host.game["id"] == newer


def test_the_games_news_never_hides_that_the_dice_are_hard_to_read(
    server, host, visit, monkeypatch
):
    monkeypatch.setattr(server.watcher, "_follow", lambda: None)  # or it says that it is off
    host.start()
    host.tap("total", points=500)
    host.tap("undo")
    page = visit(server.url)
    expect(page.locator(".banner.changes")).to_be_visible()
    server.table.show(CameraState(Status.WAITING, advice=(UNCLEAR,)))
    expect(page.locator(".banner")).to_have_text(UNCLEAR)
