"""Ordinary slips, with two screens and slow replies."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game.moves import Throw
from tests.scorekeeper.games import played
from tests.web.page.gestures import (
    from_menu,
    press,
    shows_banner,
    shows_error,
    shows_stake,
    shows_totals,
    shows_turn,
)

SLOW_REPLIES = """
  const usual = fetch;
  window.fetch = (...how) =>
    usual(...how).then((reply) => new Promise((later) => setTimeout(later, 300, reply)));
"""
FIRST_REPLY_LOST = """
  const usual = fetch;
  let lost = 0;
  window.fetch = async (path, how) => {
    const reply = await usual(path, how);
    if (path === "/api/tap" && !lost++) throw new TypeError("lost");
    return reply;
  };
"""
HELD_REPLIES = """
  const usual = fetch;
  const held = [];
  window.fetch = async (path, how) => {
    const hold = how.method && new Promise((release) => held.push(release));
    return (await Promise.all([usual(path, how), hold]))[0];
  };
  window.release = () => held.shift()();
"""
NO_TIME_TO_LOOK = "performance.now = () => 0;"
PLACES = "(all) => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"


def double_tap(page, name):
    button = page.get_by_role("button", name=name, exact=True).first
    button.wait_for()
    page.evaluate("lookFor(1000)")
    button.dblclick(delay=40)


def test_two_screens_enter_the_same_turn_and_it_counts_once(server, visit):
    server.table.start(played())
    one, other = visit(server.url), visit(server.url, script=SLOW_REPLIES)
    for page in (one, other):
        press(page, "6")
        press(page, "50")
    press(one, "Bank 650")
    shows_error(other, "650 was not entered")
    other.keyboard.press("Enter")
    shows_error(other, "Ann's turn is on the scorepad already")
    shows_totals(one, "650", "0")


def test_a_retry_after_a_lost_reply_counts_once(server, visit):
    server.table.start(played())
    page = visit(server.url, script=FIRST_REPLY_LOST)
    for name in ("6", "50", "Bank 650"):
        press(page, name)
    shows_totals(page, "650", "0")
    page.keyboard.press("Enter")
    expect(page.locator("#bank")).to_be_disabled()
    assert len(server.table.now.shown.moves) == 1


def test_a_sheet_left_open_follows_play_but_never_edits_the_next_game(server, host, visit):
    server.table.start(played("score 500"))
    page = visit(server.url)
    press(page, "Ann, round 1: 500")
    host.tap("total", points=700)
    press(page, "Farkle")
    shows_totals(page, "0", "700")
    press(page, "Bob, round 1: 700")
    page.get_by_role("dialog", name="Bob, round 1").wait_for()
    server.table.start(played("score 500; score 500"))
    press(page, "Farkle")
    shows_error(page, "another game")
    shows_totals(page, "500", "500")


def test_bank_pressed_as_the_next_players_dice_land_banks_nobody_else(server, host, visit):
    server.table.start(played("score 500; score 500; roll 111234"))
    page = visit(server.url, script=NO_TIME_TO_LOOK)
    shows_stake(page, "1,000")
    host.tap("throw", faces=[5, 5, 5, 2, 3, 4])
    shows_turn(page, "Bob")
    with page.expect_response("**/api/tap") as reply:
        page.locator("#bank").click()
    assert (reply.value.status, host.game["turn"]["points"]) == (200, 500)


@pytest.mark.parametrize("script", ["", SLOW_REPLIES], ids=["quick", "slow"])
@pytest.mark.parametrize("name", ["Bank 1,000", "Farkle"])
def test_a_double_tap_ends_one_turn(server, visit, name, script):
    server.table.start(played("roll 111234", players="Ann, Bob, Cy"))
    page = visit(server.url, script=script)
    double_tap(page, name)
    shows_turn(page, "Bob")
    page.evaluate("lookFor(1000)")
    page.keyboard.type("500")
    expect(page.locator("#bank")).to_have_text("Bank 500")
    shows_turn(page, "Bob")


def test_a_double_tap_stores_one_rematch_and_deletes_one_game(server, host, visit):
    server.table.start(played("score 10000"))
    page = visit(server.url, script=SLOW_REPLIES)
    page.get_by_text("Bob had no turn.").wait_for()  # the review, which redraws the result
    double_tap(page, "Rematch")
    shows_turn(page, "Bob")
    from_menu(page, "Past games")
    double_tap(page, "Delete")
    expect(page.get_by_role("button", name="Bring back")).to_have_count(1)
    assert [each["deleted"] for each in host.ask("/api/games").json["games"]] == [True, False]


def test_enter_does_not_press_the_button_that_was_clicked_last(server, visit):
    server.table.start(played())
    page = visit(server.url)
    press(page, "Farkle")  # which keeps the focus
    shows_turn(page, "Bob")
    page.evaluate("lookFor(1000)")
    page.keyboard.type("1050\n")
    shows_totals(page, "0", "1,050")


def test_a_tap_may_follow_one_whose_result_is_shown_before_its_reply_comes(server, visit):
    server.table.start(played("score 10000"))
    page = visit(server.url, script=HELD_REPLIES + NO_TIME_TO_LOOK)
    press(page, "Rematch")
    shows_turn(page, "Bob")
    page.keyboard.type("1000")
    page.evaluate("release()")
    expect(page.locator("#bank")).to_have_text("Bank 1,000")
    page.keyboard.press("Space")
    page.evaluate("release()")
    shows_turn(page, "Ann")
    page.keyboard.press("z")
    page.evaluate("release()")
    shows_banner(page, "Undone: Bob's total of 1,000")


def test_the_main_buttons_and_the_focus_stay_put(server, host, visit):
    server.table.start(played("score 500; score 500"))
    page = visit(server.url, width=390, height=800)
    press(page, "Type the dice")
    steady = page.locator(".actions > button, .keypad .picker button, nav button")
    page.get_by_role("button", name="Menu").focus()
    places = steady.evaluate_all(PLACES)
    for faces, stake in (([1, 2, 3, 4, 5, 6], "1,000"), ([1, 1, 5, 5, 5, 2], "1,700"), ([3], "0")):
        host.tap("throw", faces=faces)
        shows_stake(page, stake)
        assert steady.evaluate_all(PLACES) == places
    expect(page.get_by_role("button", name="Menu")).to_be_focused()


def test_a_tap_on_a_name_says_who_would_be_skipped(server, visit):
    server.table.start(played(players="Ann, Bob, Cy"))
    page = visit(server.url)
    page.locator(".standing", has_text="Cy").click()
    shows_turn(page, "Ann")
    press(page, "Cy is next, skipping Ann and Bob")
    shows_turn(page, "Cy")


def test_a_bank_can_be_taken_back_from_its_banner_once_undo_no_longer_would(server, host, visit):
    server.table.start(played("roll 111234"))
    page = visit(server.url)
    host.tap("bank")
    shows_banner(page, "Ann banks 1,000")
    expect(page.locator(".banner button")).to_have_count(0)
    host.tap("throw", faces=[5, 2, 3, 4, 6, 6])
    shows_stake(page, "50")
    shows_banner(page, "Ann banks 1,000")
    expect(page.locator(".banner button")).to_have_text("Ann didn't stop")


def test_a_question_about_an_old_turn_names_the_player_the_round_and_the_dice(server, host, visit):
    server.table.start(played("score 500").add(Throw((1, 1, 1, 2, 3, 4)).unsure_of(((3, ""),))))
    host.tap("bank")
    page = visit(server.url)
    expect(page.locator(".question")).to_contain_text("Bob, round 1: 1 1 1 2 3 4")


def test_two_switches_of_a_profile_at_once_both_count(server, host, visit):
    server.table.start(played())
    page = visit(server.url, script=SLOW_REPLIES)
    from_menu(page, "Players")
    press(page, "Profile of Ann")
    page.get_by_label("The coach").wait_for()
    page.locator("dialog [type=checkbox]").evaluate_all("(all) => all.forEach((e) => e.click())")
    expect(page.locator("dialog [data-busy]")).to_have_count(0)
    assert [(e["coached"], e["far"]) for e in host.game["players"]] == [
        (True, True),
        (False, False),
    ]


def test_turns_that_are_typed_before_the_last_reply_has_come_all_go_in(server, visit):
    server.table.start(played(players="Ann, Bob, Cy"))
    page = visit(server.url, script=HELD_REPLIES)
    for keys in (("6", "00"), ("7", "50")):
        for key in (*(f'[data-key="{each}"]' for each in keys), "#bank"):
            page.evaluate("lookFor(1000)")
            page.locator(key).click(force=True)
        shows_turn(page, "Bob")
    page.evaluate("release()")
    shows_totals(page, "600", "750", "0")
