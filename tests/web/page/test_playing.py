import re

from playwright.sync_api import expect

from scorekeeper import read_sheet
from tests.scorekeeper.games import played
from tests.support.places import DEMO, SAMPLES
from tests.support.waiting import until
from tests.web.page.gestures import (
    from_menu,
    press,
    shows_banner,
    shows_error,
    shows_stake,
    shows_totals,
    shows_turn,
    start,
    unfold,
    write,
)

KEPT = re.compile(r"[: ]4 kept")
OUTER_HTML = "(all) => all.map((each) => each.outerHTML)"


def test_the_demo_is_corrected_and_watched_again_and_then_a_real_game_is_saved(serve, visit):
    server = serve(DEMO / "game.mp4", demo=True)
    server.show_demo()

    def pause_at_the_first_throw(step=server.watcher.step):  # or the film may outrun the test
        report = step()
        if server.table.now.shown.turns:
            server.table.remember(paused=True)
            server.watcher.step = step
        return report

    server.watcher.step = pause_at_the_first_throw
    page = visit(server.url)
    expect(page.get_by_role("img", name="What the camera sees")).to_have_accessible_name(KEPT)
    press(page, "2")
    press(page, "5")
    shows_stake(page, "450")
    press(page, "Undo")
    shows_banner(page, "Undone: a correction to Ann's turn")
    first = server.table.now.saved.id
    press(page, "Watch again")
    until(lambda: (saved := server.table.now.saved) and saved.id != first and saved.game.turns)
    assert sorted(server.table.now.shown.turns[0].throws[0].throw.faces) == [2, 3, 4, 4, 4, 6]
    press(page, "Play with your own dice")
    expect(page.locator(".demo")).to_have_count(0)
    press(page, "Type the scores")
    start(page, "Cy", "Di")
    server.stop()
    assert [each.name for each in serve().table.now.shown.setup.players] == ["Cy", "Di"]


def test_a_game_by_keyboard_alone(server, visit):
    page = visit(server.url)
    page.get_by_label("Player 1", exact=True).focus()
    page.keyboard.type("Ann\nBob\n\n")
    expect(page.locator(".heading")).to_contain_text("Needs 500 to get on the board")
    page.keyboard.type("1050 ")
    shows_totals(page, "1,050", "0")
    page.keyboard.press("z")
    shows_banner(page, "Undone: Ann's total of 1,050")
    shows_totals(page, "0", "0")
    page.keyboard.press("y")
    shows_totals(page, "1,050", "0")
    page.keyboard.press("?")
    expect(page.locator("dialog")).to_contain_text("Undo")


def test_names_are_shown_as_typed_and_survive_a_scoresheet(server, visit):
    names = ["<b>Zoë</b>", "O'Neil, Jr."]
    page = visit(server.url)
    start(page, *names)
    expect(page.locator(".name")).to_have_text(names)
    with page.expect_download() as saved:
        from_menu(page, "Save the scoresheet")
    assert list(read_sheet(saved.value.path().read_bytes()).result["scores"]) == names


def test_an_earlier_turn_is_corrected_from_the_scorepad(server, visit):
    server.table.start(played("roll 555234; bank; score 600; score 100"))
    page = visit(server.url)
    press(page, "Ann, round 1: 500")
    unfold(page)
    press(page, "5, kept")
    press(page, "6")
    shows_totals(page, "0", "600")
    expect(page.locator(".changes")).to_contain_text("Ann is no longer on the board")
    expect(page.get_by_role("dialog", name="Ann, round 1")).to_contain_text("they are gone")


def test_a_forgotten_bank_is_mended_once_its_result_has_been_shown(server, visit):
    server.table.start(played("score 500; score 500; roll 111234; roll 234"))
    page = visit(server.url)
    press(page, "Type the dice")
    press(page, "That was Bob's throw")
    expect(page.locator("dialog")).to_contain_text("Ann: 500 is now 1,500")
    shows_totals(page, "500", "500")
    press(page, "Make this change")
    shows_totals(page, "1,500", "500")


def test_another_keep_is_chosen_and_a_name_gives_the_turn(server, visit):
    server.table.start(played("roll 152366"))
    page = visit(server.url)
    press(page, "Keep other dice")
    press(page, "Keep 5 for 50")
    shows_stake(page, "50")
    page.locator(".standing", has_text="Bob").click()
    press(page, "These throws were Bob's")
    expect(page.locator(".heading h2")).to_contain_text("Bob")


def test_players_rename_join_and_leave_and_a_rematch_keeps_them(server, host, visit):
    server.table.start(played("score 9500"))
    page = visit(server.url)
    from_menu(page, "Players")
    page.get_by_label("Name of Ann").fill("Anna")
    page.keyboard.press("Enter")
    expect(page.locator(".name").first).to_have_text("Anna")
    page.get_by_label("Someone joins late").fill("Cy")
    press(page, "Join")
    expect(page.get_by_label("Name of Cy")).to_be_visible()
    press(page, "Leave: Bob")
    expect(page.locator(".heading h2")).to_contain_text("Cy")
    press(page, "Close")
    host.tap("total", points=10_000)
    expect(page.locator(".victory h2")).to_have_text("Cy wins with 10,000!")
    looks = page.locator(".standing:not(.left) .badge").evaluate_all(OUTER_HTML)
    press(page, "Rematch")
    shows_turn(page, "Cy")
    expect(page.locator(".name")).to_have_text(["Anna", "Cy"])
    assert page.locator(".standing .badge").evaluate_all(OUTER_HTML) == looks


def test_a_player_who_leaves_is_asked_about_the_points_at_stake(server, visit):
    server.table.start(played("roll 111234", players="Ann, Bob, Cy"))
    page = visit(server.url, 320, 568)
    from_menu(page, "Players")
    for name in ("Leave: Ann", "Bank them, and leave", "Close"):
        press(page, name)
    shows_totals(page, "1,000", "0", "0")
    expect(page.get_by_text("has left", exact=True)).to_be_visible()


def test_house_rules_are_checked_saved_and_shown_on_the_card(server, visit):
    page = visit(server.url)
    page.get_by_text("House rules").click()
    page.get_by_label("Save these rules as").fill("Ours")
    page.get_by_text("What the dice score").click()
    page.get_by_label("Full house: points").fill("625")
    press(page, "Save")
    shows_error(page, "multiple of 50")
    page.get_by_label("Full house: points").fill("650")
    expect(page.locator(".toast")).to_be_empty()
    press(page, "Save")
    shows_error(page, "Saved as Ours")
    press(page, "Farkle")
    expect(page.get_by_label("Save these rules as")).to_have_value("")
    page.get_by_label("Save these rules as").fill("ours")
    press(page, "Save")
    shows_error(page, "Other rules are saved as ours")
    press(page, "Ours")
    page.get_by_label("Player 1", exact=True).fill("Ann")
    press(page, "Start the game")
    from_menu(page, "How to play")
    expect(page.get_by_role("dialog", name="How to play Ours")).to_contain_text("Full house650")


def test_a_past_game_is_deleted_brought_back_and_resumed(server, visit):
    server.table.start(played("score 650"))
    page = visit(server.url)
    from_menu(page, "Past games")
    for name in ("Delete", "Bring back", "Open", "Resume it"):
        press(page, name)
    shows_totals(page, "650", "0")


def test_a_photo_is_uploaded_as_a_throw(server, visit):
    server.table.start(played())
    page = visit(server.url)
    with page.expect_file_chooser() as chooser:
        from_menu(page, "Read a photo")
    chooser.value.set_files(SAMPLES / "white-on-wood.jpg")
    shows_stake(page, "300")
    expect(page.get_by_role("img", name="1 kept")).to_be_visible()


def test_teams_a_childs_meld_a_head_start_and_bedtime(server, visit):
    server.table.start(played(players="Ann, Bob, Kit"))
    page = visit(server.url)
    from_menu(page, "New game")
    page.get_by_text("Teams", exact=True).click()
    for name in ("Ann", "Bob"):
        page.get_by_label(f"Team of {name}").select_option("1")
    press(page, "Profile of Kit")
    page.get_by_role("dialog", name="Kit's profile").get_by_label("on the board").fill("200")
    with page.expect_response("**/api/profile"):
        press(page, "Close")
    press(page, "Start the game")
    expect(page.locator(".team")).to_have_count(2)
    assert server.table.now.shown.setup.melds == ((3, 200),)
    page.locator(".standing").last.click()
    press(page, "Add or take off points")
    write(page, 1000)
    shows_totals(page, "0", "0", "1,000")
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.type("1000\n")
    shows_totals(page, "1,000", "1,000", "1,000")
    from_menu(page, "End the game now")
    press(page, "End it now")
    expect(page.locator(".victory h2")).to_contain_text("A tie with Ann + Bob: Kit got there")


def test_remembered_players_start_a_game_and_have_a_page_with_notes(server, visit):
    server.table.start(played("score 10000", players="Mum, Kit"))
    server.table.start(played("score 10000"))
    page = visit(server.url)
    press(page, "Tonight's tally")
    press(page, "Ann")
    page.get_by_label("A new note").fill("<b>Never</b> banks")
    page.get_by_text("Other names for the same person").click()
    page.get_by_label("Also played as").select_option("Mum")
    press(page, "Merge")
    expect(page.locator("dialog .facts")).to_contain_text("2 of 2")
    page.reload()
    press(page, "Tonight's tally")
    press(page, "Ann")
    press(page, "Add the note")  # what was typed has outlasted the reload
    expect(page.locator(".written")).to_have_text("<b>Never</b> banks")
    press(page, "Close")
    for name in ("New game", "Bob", "Kit", "Start the game"):
        press(page, name)
    expect(page.locator(".name")).to_have_text(["Kit", "Ann"])


def test_the_new_game_form_keeps_its_choices_and_shows_house_rules(server, visit):
    server.table.start(played("target: 3000"))
    page = visit(server.url)
    from_menu(page, "New game")
    page.get_by_label("Move Bob").drag_to(page.get_by_label("Move Ann"))
    press(page, "Add a player")
    page.keyboard.type("Cy")
    expect(page.get_by_label("Points to win")).to_have_value("3000")
    press(page, "Start the game")
    expect(page.locator(".name")).to_have_text(["Ann", "Cy", "Bob"])
    shows_turn(page, "Bob")
    assert server.table.now.shown.rules.target == 3000


def test_a_scoresheet_is_imported_from_within_a_sheet(server, visit):
    page = visit(server.url)
    from_menu(page, "Past games")
    with page.expect_file_chooser() as chooser:
        press(page, "Import a scoresheet")
    chooser.value.set_files(DEMO / "game.txt")
    shows_totals(page, "2,300", "600")
