import re

from playwright.sync_api import expect

from tests.scorekeeper.games import played
from tests.web.page.gestures import open_more, press, shows_stake
from tests.web.page.test_looks import is_accessible
from web.table import computers


def test_one_person_plays_a_computer_with_the_chances_and_opens_a_turning_point(
    server, host, visit, monkeypatch
):
    monkeypatch.setattr(computers, "BEFORE_A_TURN", 600)
    page = visit(server.url, 320, 640)
    page.get_by_label("Player 1", exact=True).fill("Ann")
    press(page, "Add a computer")
    page.get_by_label("Strength of Robot").select_option("hard")
    press(page, "Start the game")
    open_more(page)
    page.get_by_label("Show the chance of winning").check()
    page.keyboard.press("Escape")
    expect(page.locator(".chance")).to_have_text(
        [re.compile(r"5\d% to win"), re.compile(r"4\d% to win")]
    )
    host.ask("/api/profile", {"name": "Ann", "coached": True, "counts_first": True})
    host.tap("throw", faces=[1, 1, 1, 2, 3, 4])
    press(page, "Check")
    shows_stake(page, "1,000")
    expect(page.locator(".starred")).to_have_count(3)
    press(page, "Bank 1,000")
    expect(page.locator(".outlook")).to_contain_text("The computer is playing.")
    assert host.game["players"][1]["computer"] == "hard"
    is_accessible(page)

    server.table.start(played("target: 2000; score 500; roll 111123; roll 23; score 1500"))
    page.get_by_role("button", name="Bob rolled on with 1,100 and two dice").click()
    expect(page.locator("dialog h2")).to_have_text("Bob, round 1")
