from playwright.sync_api import expect

from scorekeeper import read_sheet
from tests.places import DEMO, SAMPLES
from tests.scorekeeper.games import played
from tests.web.page.gestures import from_menu, press, shows_banner, shows_stake, shows_totals, start

EAVESDROP = """
  window.said = [];
  speechSynthesis.speak = (utterance) => said.push(utterance.text);
  speechSynthesis.cancel = () => said.push("(hush)");
"""


def test_a_whole_game_through_the_camera_with_a_correction_and_an_undo(serve, visit):
    server = serve(DEMO / "game.mp4")
    page = visit(server.url)
    press(page, "Farkle")
    page.get_by_text("House rules").click()
    page.get_by_label("Points to win").fill("1500")
    for seat, name in enumerate(("Ann", "Bob"), 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    press(page, "Start the game")
    shows_stake(page, "300")
    press(page, "Pause")  # so that a slow machine is not overtaken by the film
    expect(page.locator(".status")).to_have_text("Paused")
    press(page, "4")
    press(page, "5")
    shows_stake(page, "350")
    press(page, "Undo")
    shows_stake(page, "300")
    expect(page.get_by_alt_text("What the camera sees")).to_be_visible()
    press(page, "Resume")
    shows_banner(page, "450 and rolling")
    shows_totals(page, "500", "0")
    shows_banner(page, "Last round: Bob needs 1,550")
    shows_banner(page, "Ann wins with 1,500!")
    expect(page.get_by_role("heading", name="The race")).to_be_visible()


def test_a_game_by_keyboard_alone(server, visit):
    page = visit(server.url)
    page.get_by_label("Player 1", exact=True).focus()
    page.keyboard.type("Ann\nBob\n\n")
    expect(page.locator(".heading")).to_contain_text("500 more to get on the board")
    page.keyboard.type("111234")
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.type("526\n")
    shows_stake(page, "1,050")
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.press("Space")
    shows_totals(page, "1,050", "0")
    page.keyboard.press("z")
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
    press(page, "5, kept")
    press(page, "6")
    shows_totals(page, "0", "600")
    expect(page.locator(".changes")).to_contain_text("Ann is no longer on the board")


def test_a_forgotten_bank_is_mended_with_one_tap(server, visit):
    server.table.start(played("score 500; score 500; roll 111234; roll 234"))
    page = visit(server.url)
    press(page, "That was Bob's throw")
    shows_totals(page, "1,500", "500")


def test_another_keep_is_one_tap_and_a_name_gives_the_turn(server, visit):
    server.table.start(played("roll 152366"))
    page = visit(server.url)
    press(page, "Keep 5 for 50")
    shows_stake(page, "50")
    press(page, "Bob: give the turn")
    press(page, "These throws were Bob's")
    expect(page.locator(".heading h2")).to_contain_text("Bob")


def test_players_rename_join_and_leave_and_a_rematch_keeps_them(server, host, visit):
    server.table.start(played("score 9500"))
    page = visit(server.url)
    from_menu(page, "Players and coach")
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
    press(page, "Rematch")
    expect(page.locator(".name")).to_have_text(["Cy", "Anna"])


def test_house_rules_are_checked_saved_and_shown_on_the_card(server, visit):
    page = visit(server.url)
    page.get_by_text("House rules").click()
    page.get_by_label("Save these rules as").fill("Ours")
    page.get_by_label("Full house").fill("625")
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("multiple of 50")
    page.get_by_label("Full house").fill("650")
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved as Ours")
    page.get_by_label("Player 1", exact=True).fill("Ann")
    press(page, "Start the game")
    press(page, "Rules")
    expect(page.get_by_role("dialog", name="The rules of Ours")).to_contain_text("Full house650")


def test_a_past_game_is_deleted_brought_back_and_resumed(server, visit):
    server.table.start(played("score 650"))
    page = visit(server.url)
    from_menu(page, "Past games")
    for name in ("Delete", "Bring back", "Resume"):
        press(page, name)
    shows_totals(page, "650", "0")


def test_a_photo_is_uploaded_as_a_throw(server, visit):
    server.table.start(played())
    page = visit(server.url)
    with page.expect_file_chooser() as chooser:
        press(page, "Read a photo")
    chooser.value.set_files(SAMPLES / "white-on-wood.jpg")
    shows_stake(page, "300")


def test_only_the_device_that_asked_speaks_and_never_a_stale_total(server, host, visit):
    host.start()
    page, silent = visit(server.url, script=EAVESDROP), visit(server.url, script=EAVESDROP)
    press(page, "Menu")
    page.get_by_label("Call the scores aloud").check()
    game = host.tap("throw", faces=[4, 2, 1, 2, 3, 2]).json["game"]
    shows_stake(page, "300")
    host.ask("/api/coach", {"player": 1, "on": True})
    host.tap("correct", move=game["turn"]["move"], die=2, face=6)
    shows_stake(page, "200")
    shows_stake(silent, "200")
    assert page.evaluate("said")[2:] == [
        *("(hush)", "Three twos and a one, 300"),
        *("(hush)", "Three twos, 200"),
    ]
    assert silent.evaluate("said") == []


def test_a_double_tap_on_farkle_costs_one_turn(server, visit):
    server.table.start(played())
    page = visit(server.url)
    page.get_by_role("button", name="Farkle", exact=True).evaluate("""async (farkle) => {
      farkle.click();
      await new Promise((later) => setTimeout(later, 200));
      farkle.click();
    }""")
    page.keyboard.type("111234")
    shows_stake(page, "1,000")
    expect(page.locator(".heading h2")).to_contain_text("Bob")


def test_the_new_game_form_keeps_its_choices_and_shows_house_rules(server, visit):
    server.table.start(played("target: 3000"))
    page = visit(server.url)
    from_menu(page, "New game")
    page.get_by_label("Who starts").select_option(label="Bob")
    press(page, "Add a player")
    page.keyboard.type("Cy")
    press(page, "Greed")
    expect(page.locator("summary")).to_contain_text("Points to win: 3000")
    press(page, "Start the game")
    expect(page.locator(".name")).to_have_text(["Bob", "Cy", "Ann"])


def test_a_scoresheet_is_imported_from_within_a_sheet(server, visit):
    page = visit(server.url)
    from_menu(page, "Past games")
    with page.expect_file_chooser() as chooser:
        press(page, "Import a scoresheet")
    chooser.value.set_files(DEMO / "game.txt")
    shows_totals(page, "1,500", "0")
