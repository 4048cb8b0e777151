"""Points and dice typed by hand. The cases share one page, and each has a game of its own."""

import pytest
from playwright.sync_api import expect

from tests.scorekeeper.games import played
from tests.support.client import Client
from tests.web.page.gestures import press, shows_error, shows_stake, shows_totals, shows_turn
from web.server import Server

OFFER = "score 500; score 500; roll 111234; bank"


class Table:
    def __init__(self, server, page):
        self.server, self.page, self.host = server, page, Client(server.port)

    def begin(self, typing, moves="", stake="0"):
        self.server.table.start(played("score 10000"))
        self.page.locator(".victory").wait_for()
        self.server.table.start(played(moves))
        shows_stake(self.page, stake)
        if not self.page.locator(f".by-{typing}").count():
            press(self.page, f"Type the {typing}")
        self.type("")

    def type(self, keys, every=0):
        """Having looked at the page, with so many milliseconds between keys."""
        self.page.evaluate("lookFor(1000)")
        for key in keys:
            self.page.keyboard.press(key)
            self.page.evaluate("(time) => lookFor(time)", every)

    def shows_typed(self, count):
        expect(self.page.locator(".typed .throw .die")).to_have_count(count)

    @property
    def throws(self):
        turns = self.server.table.now.shown.turns
        return [["".join(map(str, e.throw.seen)) for e in turn.throws] for turn in turns]


@pytest.fixture(scope="module")
def table(open_page, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("keypad"), "none", 0)
    with open_page() as visit:
        yield Table(server, visit(server.url, reduced_motion="reduce"))
    server.stop()


def test_points_go_in_at_any_speed(table):
    table.begin("points")
    table.type("650\n1200 350\n")
    shows_totals(table.page, "1,000", "1,200")


def test_points_that_are_refused_stay_to_be_mended(table):
    table.begin("points")
    table.type("655\n")
    shows_error(table.page, "multiple of 50")
    for name in ("Erase", "0", "Bank 650"):
        press(table.page, name)
    shows_totals(table.page, "650", "0")


@pytest.mark.parametrize("bank", ["score 1000", "roll 111234; bank"])
def test_a_springboard_is_offered_by_its_value(table, bank):
    table.begin("points", f"score 500; score 500; {bank}")
    for name in ("Springboard +1,000", "2", "00"):
        press(table.page, name)
    expect(table.page.get_by_label("Points")).to_have_text("1,000 + 200")
    press(table.page, "Bank 1,200")
    shows_totals(table.page, "1,500", "1,700")


def test_a_farkle_is_asked_about_only_where_the_first_throw_is_fined(table):
    table.begin("points", "first throw farkle: 100; score 500; score 500")
    for name in ("Farkle", "A farkle on a later throw", "Farkle", "A farkle on the first throw"):
        press(table.page, name)
    shows_totals(table.page, "500", "400")


@pytest.mark.parametrize("every", [0, 5000])
@pytest.mark.parametrize("keys", ["111523\n13\n5 ", "1115\n1\n5 "])
def test_a_throw_ends_only_with_a_tap_at_any_pace(table, keys, every):
    table.begin("dice")
    table.type(keys, every)
    shows_totals(table.page, "1,200", "0")


def test_a_forgotten_bank_loses_nothing(table):
    table.begin("dice")
    table.type("111234" + "2", every=3000)
    shows_error(table.page, "Tap Roll again, Bank or Farkle")
    press(table.page, "Bank 1,000")
    shows_totals(table.page, "1,000", "0")


def test_a_typed_farkle_waits_for_its_tap_and_the_next_needs_no_dice(table):
    table.begin("dice")
    table.type("223346")
    table.shows_typed(6)
    assert table.throws == []
    press(table.page, "Farkle")
    shows_turn(table.page, "Bob")
    press(table.page, "Farkle")
    shows_turn(table.page, "Ann")
    assert table.throws == [["223346"], []]


def test_typed_dice_are_coached_and_the_advice_can_be_followed(table):
    table.begin("dice")
    table.host.ask("/api/profile", {"name": "Ann", "coached": True})
    table.type("222156")
    shows_stake(table.page, "350")
    expect(table.page.locator(".outlook")).to_contain_text("1 and roll 5 dice")
    expect(table.page.locator(".outlook")).to_contain_text("Farkle risk 8%")
    press(table.page, "Keep 1 for 100")
    shows_stake(table.page, "100")
    table.type("\n34665")
    shows_stake(table.page, "150")
    table.host.ask("/api/profile", {"name": "Ann", "coached": False})


@pytest.mark.parametrize(("typing", "lost"), [("dice", "1 2 3"), ("points", "123")])
def test_what_is_half_typed_stays_with_its_turn(table, typing, lost):
    table.begin(typing)
    table.type("123")
    expect(table.page.locator("#bank")).to_be_enabled()
    table.host.tap("total", points=500)
    shows_error(table.page, f"{lost} was not entered")
    expect(table.page.locator("#bank")).to_be_disabled()


def test_a_springboard_is_taken_before_its_dice_are_typed(table):
    table.begin("dice", OFFER)
    press(table.page, "Springboard +1,000")
    table.type("1 ")
    shows_totals(table.page, "1,500", "1,600")


def test_dice_that_get_no_answer_stay_to_be_sent_again(table):
    table.begin("dice")
    table.page.route("**/api/tap", lambda route: route.abort(), times=1)
    table.type("111\n")
    shows_error(table.page, "does not answer")
    table.shows_typed(3)
    press(table.page, "Roll again")
    table.shows_typed(0)
    assert table.throws == [["111"]]


def test_a_dimmed_button_says_why(table):
    table.begin("points")
    table.page.locator("#bank").click(force=True)
    shows_error(table.page, "Type the points first")
