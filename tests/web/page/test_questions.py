"""The referee's doubts and changes of mind, from evidence to the page and back."""

from playwright.sync_api import expect

from tests.scorekeeper.games import played
from tests.scorekeeper.referee.watched_table import WatchedTable
from tests.web.page.gestures import press, shows_banner, shows_stake, shows_turn

ON_BOARD = "score 500; score 500; score 500"


class SeenOnThePage(WatchedTable):
    def __init__(self, table, game):
        table.start(game)
        super().__init__(game)
        self.table, self.referee = table, table.play.referee

    def report(self, *lines):
        self.rests |= {line.id: line for line in lines if hasattr(line, "id")}
        with self.table.playing() as play:
            play.see(self.time, lines)


def test_a_change_of_mind_a_doubt_and_being_lost_are_each_put_to_the_table(server, visit):
    table = SeenOnThePage(server.table, played(players="Ann, Bob, Cy"))
    table.wait(1)
    table.clear()
    page = visit(server.url, 390, 664)
    table.throw("152366")
    table.clear()
    table.throw("2346", then=1)
    table.put("5", then=3)
    shows_banner(page, "more dice came to rest")

    table = SeenOnThePage(server.table, played(ON_BOARD, players="Ann, Bob, Cy"))
    dice = table.throw("111234")
    table.set_aside(dice[:3])
    table.take(dice[3:])
    table.throw("555", then=10)
    press(page, "Neither")
    expect(page.locator("dialog")).to_contain_text("Ann")
    press(page, "Close")
    press(
        page, "Ann banked 1,000. Then Bob took the springboard, threw 5 5 5 and has 1,500 at stake"
    )
    shows_turn(page, "Bob")

    table = SeenOnThePage(server.table, played(ON_BOARD, players="Ann, Bob, Cy"))
    for faces in ("346", "152", "111234"):
        table.throw(faces, then=5)
        table.clear()
    expect(page.locator(".question")).to_contain_text("I have lost track")
    press(page, "Still Ann")
    page.locator("dialog input").fill("350")
    press(page, "Go on")
    shows_stake(page, "350")
    table.throw("52")
    shows_stake(page, "400")
