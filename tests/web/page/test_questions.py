"""The referee's doubts and changes of mind, from evidence to the page and back."""

from playwright.sync_api import expect

from scorekeeper.referee.evidence import Rest
from tests.scorekeeper.games import played, scores
from tests.scorekeeper.referee.watched_table import WatchedTable, odds
from tests.web.page.gestures import press, shows_banner, shows_stake, shows_turn, write

ON_BOARD = "score 500; score 500; score 500"


class SeenOnThePage(WatchedTable):
    def __init__(self, table, game):
        table.start(game)
        super().__init__(game)
        self.table, self.referee = table, table.play.referee

    def report(self, *lines):
        self.rests |= {line.id: line for line in lines if isinstance(line, Rest)}
        with self.table.playing() as play:
            play.see(self.time, lines)


def test_a_change_of_mind_a_doubt_and_being_lost_are_each_put_to_the_table(server, visit):
    table = SeenOnThePage(server.table, played(players="Ann, Bob, Cy"))
    table.wait(1)
    table.clear()
    page = visit(server.url, 390, 664)
    table.throw("152366")
    table.clear()
    table.throw("2346", then=2.5)
    table.put("5", then=3)
    shows_banner(page, "more dice came to rest")

    table = SeenOnThePage(server.table, played(ON_BOARD, players="Ann, Bob, Cy"))
    dice = table.throw("111234")
    table.set_aside(dice[:3])
    table.take(dice[3:])
    table.throw("555", then=10)
    expect(page.locator(".question")).to_contain_text("Who threw this?")
    press(page, "Other")
    press(page, "It doesn't count")
    shows_stake(page, "1,000")
    press(page, "Undo")
    page.locator(".question").get_by_role("button", name="Bob").click()
    shows_turn(page, "Bob")

    table = SeenOnThePage(server.table, played(ON_BOARD, players="Ann, Bob, Cy"))
    for faces in ("346", "152", "111234"):
        table.throw(faces, then=5)
        table.clear()
    expect(page.locator(".question")).to_contain_text("I have lost track")
    press(page, "Still Ann")
    write(page, 350)
    shows_stake(page, "350")
    table.throw("52")
    shows_stake(page, "400")


def test_a_score_is_asked_for_and_any_other_can_be_typed(server, visit):
    table = SeenOnThePage(server.table, played(ON_BOARD, players="Ann, Bob, Cy"))
    page = visit(server.url, 390, 664)
    table.throw("123446", doubts={1: {"faces": odds(2, 0.6, other=5), "doubt": "unclear"}})
    press(page, "Bank 100")
    expect(page.locator(".question button")).to_have_text(["100", "150", "Other", "Later"])
    press(page, "Other")
    write(page, 1250)
    expect(page.locator(".question")).to_have_count(0)
    assert scores(server.table.now.shown) == [1750, 500, 500]


def test_dice_show_at_once_and_a_bank_that_the_camera_saw_is_stored_and_said(server, visit):
    table = SeenOnThePage(server.table, played(ON_BOARD, players="Ann, Bob, Cy"))
    page = visit(server.url, 390, 664)
    table.seat = 90
    table.take(table.throw("152366"))
    table.throw("2346", then=0)
    expect(page.locator(".last .die")).to_have_count(4)
    assert (server.table.now.shown.turn.points, page.locator(".farkle").count()) == (150, 0)
    table.wait(3)
    shows_banner(page, "Farkle! Ann")

    for seat in (-150, -30, 90):
        table.seat = seat
        table.clear()
        table.throw("223466")
    table.seat = -150
    table.clear()
    table.throw("111234")
    table.seat = -30
    table.clear()
    table.wait(2)
    stored = server.table.autosave.load(server.table.now.saved.id).game
    assert scores(stored) == [500, 1500, 500]
    shows_turn(page, "Cy")
    page.evaluate("lookFor(1000)")
    page.keyboard.press("Space")
    expect(page.locator("main")).to_contain_text(
        "The camera saw Bob stop, and has written down 1,000"
    )
