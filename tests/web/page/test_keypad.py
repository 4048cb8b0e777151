"""Dice typed by hand. The cases share one page, and each has a game of its own."""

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

    def begin(self, moves="", stake="0"):
        self.server.table.start(played("score 10000"))
        self.page.locator(".victory").wait_for()
        self.server.table.start(played(moves))
        shows_stake(self.page, stake)
        self.type("")

    def type(self, keys, every=0):
        """Having looked at the page, with so many milliseconds between keys."""
        self.page.evaluate("lookFor(1000)")
        for key in keys:
            self.page.keyboard.press(key)
            self.page.evaluate("(time) => lookFor(time)", every)

    def shows_typed(self, count):
        expect(self.page.locator(".typed .die")).to_have_count(count)

    @property
    def throws(self):
        turns = self.server.table.now.shown.turns
        return [["".join(map(str, e.throw.faces)) for e in turn.throws] for turn in turns]


@pytest.fixture(scope="module")
def table(open_page, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("keypad"), "none", 0)
    with open_page() as visit:
        yield Table(server, visit(server.url, reduced_motion="reduce"))
    server.stop()


@pytest.mark.parametrize("every", [0, 1000])
def test_the_dice_typed_decide_the_keep_at_any_pace(table, every):
    table.begin("roll 421232", "300")
    table.type("3415512", every)
    table.page.keyboard.press("Enter")
    shows_stake(table.page, "400")
    assert table.throws == [["421232", "34155", "12"]]


def test_fewer_dice_wait_for_enter_and_say_what_they_would_keep(table):
    table.begin("roll 421232", "300")
    table.type("34")
    expect(table.page.locator(".outlook")).to_contain_text("That keeps 1 2 2 2")
    assert table.throws == [["421232"]]
    press(table.page, "Enter")
    shows_turn(table.page, "Bob")


def test_two_throws_with_a_pause_and_no_enter_between_them_are_not_joined(table):
    table.begin("roll 421232", "300")
    table.type("15")
    table.shows_typed(2)
    table.page.evaluate("lookFor(5000)")
    table.type("123")
    shows_error(table.page, "If 1 5 was one")
    assert table.throws == [["421232"]]


@pytest.mark.parametrize("tapped", ["", "; keep 22215"])
def test_the_coachs_risk_is_for_its_keep_and_its_advice_can_be_followed(table, tapped):
    table.begin(f"roll 222156{tapped}", "350")
    table.host.ask("/api/coach", {"player": 1, "on": True})
    expect(table.page.locator(".outlook")).to_contain_text("1 and roll 5 dice. Farkle risk 8%")
    expect(table.page.locator(".keep").first).to_have_accessible_name("Keep 1 for 100")
    table.type("34665")
    shows_stake(table.page, "150")
    table.host.ask("/api/coach", {"player": 1, "on": False})


def test_half_typed_dice_stay_with_their_turn(table):
    table.begin()
    table.type("123")
    table.shows_typed(3)
    table.host.tap("total", points=500)
    shows_error(table.page, "1 2 3 was not entered")
    table.shows_typed(0)


def test_a_double_tap_on_a_farkles_last_die_goes_to_nobody(table):
    table.begin()
    table.type("22334")
    table.shows_typed(5)
    table.page.locator('.keypad [data-face="6"]').evaluate("(six) => (six.click(), six.click())")
    shows_error(table.page, "counts once")
    shows_turn(table.page, "Bob")
    table.shows_typed(0)


def test_farkle_after_a_typed_farkle_asks_first(table):
    table.begin()
    table.type("223346f", every=1000)
    press(table.page, "No")
    assert table.throws == [["223346"]]
    press(table.page, "Farkle")
    press(table.page, "Yes, another farkle")
    shows_turn(table.page, "Ann")


@pytest.mark.parametrize(
    ("moves", "stake", "button", "rest", "then"),
    [
        ("roll 152366", "150", "Keep 5 for 50", "2346", "150"),
        (OFFER, "0", "Springboard 1,000 with 3 dice", "23", "1,100"),
    ],
)
def test_a_players_own_tap_leaves_their_dice_good(table, moves, stake, button, rest, then):
    table.begin(moves, stake)
    table.type("1")
    press(table.page, button)
    table.type(rest)
    expect(table.page.locator(".last .worth")).to_have_text("+100")
    shows_stake(table.page, then)


def test_dice_that_get_no_answer_stay_to_be_sent_again(table):
    table.begin()
    table.page.route("**/api/tap", lambda route: route.abort(), times=1)
    table.type("111234")
    shows_error(table.page, "does not answer")
    table.shows_typed(6)
    press(table.page, "Enter")
    shows_stake(table.page, "1,000")


@pytest.mark.parametrize(("text", "total"), [("500.00", "500"), ("1.500", "1,500")])
def test_a_total_is_read_as_it_was_meant(table, text, total):
    table.begin()
    press(table.page, "Total")
    field = table.page.get_by_label("Points for the whole turn")
    field.fill("50.5")
    assert not field.evaluate("(input) => input.checkValidity()")
    field.fill(text)
    press(table.page, "Write it in")
    shows_totals(table.page, total, "0")


def test_a_dimmed_button_says_why_and_a_springboard_takes_a_total(table):
    table.begin(f"{OFFER}; springboard", "1,000")
    table.page.locator("#bank").click(force=True)
    shows_error(table.page, "nothing to bank")
    press(table.page, "Total")
    table.page.keyboard.type("1200\n")
    shows_totals(table.page, "1,500", "1,700")
