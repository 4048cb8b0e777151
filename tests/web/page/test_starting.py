"""The first screen, and the form for a new game."""

from playwright.sync_api import expect

from tests.scorekeeper.games import played
from tests.support.waiting import until
from tests.web.page.gestures import from_menu, press, shows_totals, shows_turn, start, unfold


def test_the_game_comes_first_and_the_table_opens_at_its_top(server, visit):
    page = visit(server.url, 320, 568)
    expect(page.locator("legend")).to_have_text(
        ["Which game?", "Who is playing?", "Camera, or type the scores?"]
    )
    expect(page.locator(".start")).not_to_be_in_viewport()
    press(page, "Farkle")
    press(page, "How to play")
    expect(page.get_by_role("dialog", name="How to play Farkle")).to_contain_text("Three pairs")
    page.go_back()
    start(page, "Ann", "Bob", game="Farkle")
    expect(page.locator(".total").first).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


def test_back_closes_one_sheet_at_a_time_and_stays_on_the_page(server, visit):
    server.table.start(played("score 500"))
    page = visit(server.url)
    entries = page.evaluate("history.length")
    for name in ("Ann, round 1: 500", "Someone else's turn"):
        press(page, name)
    for titles in (["Ann, round 1"], []):
        page.wait_for_function("() => history.state?.sheet")
        page.go_back()
        expect(page.locator("#sheet-title")).to_have_text(titles)
    for name in ("Menu", "Close") * 2:
        press(page, name)
    page.wait_for_function("() => !history.state")
    assert page.evaluate("history.length") <= entries + 1
    shows_totals(page, "500", "0")


def test_a_family_that_types_its_scores_is_not_asked_about_a_camera(desk, serve, visit):
    desk.plug(0, "Laptop", "room")
    server = serve(None)
    page = visit(server.url)
    press(page, "Type the scores")
    start(page, "Ann", "Bob")
    expect(page.locator(".status")).to_have_text("No camera")
    expect(page.locator("dialog")).to_have_count(0)
    for name in ("Menu", "New game", "Use a camera", "Start the game"):
        press(page, name)
    expect(page.get_by_role("dialog", name="Place the camera")).to_contain_text("It sees no dice")


def test_watch_a_game_is_narrated_and_leads_back_to_the_first_screen(server, visit):
    page = visit(server.url)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Help").click()
    expect(opened.value.locator("h1")).to_have_text("Your first evening")
    opened.value.close()
    press(page, "Watch a game")
    until(lambda: (game := server.table.now.shown) and game.turns)
    expect(page.locator(".demo")).not_to_contain_text("Ann throws")
    press(page, "Play with your own dice")
    start(page, "Cy", "Di")


def test_the_last_games_teams_are_not_carried_over(server, visit):
    server.table.start(played("teams: Ann + Bob", players="Ann, Bob, Cy"))
    page = visit(server.url)
    expect(page.locator(".team")).to_have_count(2)
    from_menu(page, "New game")
    press(page, "Start the game")
    expect(page.locator(".team")).to_have_count(0)


def test_start_saves_named_rules_and_five_dice_wipe_no_value(server, visit):
    page = visit(server.url)
    for fold in ("House rules", "What the dice score", "How a turn goes"):
        unfold(page, fold)
    page.get_by_label("Three pairs", exact=True).fill("750")
    for dice in ("5", "6"):
        page.get_by_role("combobox", name="Dice", exact=True).select_option(dice)
    page.get_by_label("Save these rules as").fill("Ours")
    page.get_by_label("Player 1", exact=True).fill("Ann")
    press(page, "Start the game")
    shows_turn(page, "Ann")
    now = server.table.now
    assert now.settings.rule_sets == {"Ours": now.shown.rules}
    assert (now.shown.rules.name, now.shown.rules.three_pairs) == ("Ours", 750)
