"""Films go into the running table, with its store and its camera's process."""

import pytest
from PIL import Image

from scorekeeper import read_sheet
from tests.scorekeeper.games import played, story
from tests.support.client import Client
from tests.support.places import DEMO
from tests.support.waiting import until
from tests.vision.tracking.drawn_table import RATE, DrawnTable
from web.camera.messages import Film
from web.saving.autosave import Autosave
from web.table.table import Table
from web.views.screen import Screens
from web.watching.playback import play_film


def test_the_demo_shows_all_that_it_should_with_no_tap_and_no_complaint(serve, monkeypatch):
    true, shown = read_sheet((DEMO / "game.txt").read_bytes()), []
    server = serve(Film(DEMO / "game.mp4", paced=False), demo=True)
    screens, step = Screens(server.solver, server.table.refresh), server.watcher.step
    host = Client(server.port)

    def noting():
        report = step()
        shown.append(screens.state(server.table.now, None))
        return report

    monkeypatch.setattr(server.watcher, "step", noting)
    server.show_demo()
    next(host.stream())
    until(lambda: "The film has ended" in host.state["camera"]["problem"])
    stored = server.table.autosave.store.load(host.game["id"]).game
    assert (story(stored), host.game["questions"], host.game["where"]) == (story(true), [], None)
    games = [each.game for each in shown if each.game]
    said = " ".join({e.text for game in games for e in (*game.banners, *game.questions)})
    for words in ("is on the board", "the missing die", "Farkle!", "ends the game in 3"):
        assert words in said
    assert any(game.turn and game.turn.sprung for game in games)
    assert {each.camera.advice for each in shown} == {()}


def recorded(path, hole):
    """As a screen recorder writes it: a frame only when something has moved."""
    frames, lengths, last = [], [], None

    def record(picture, time):
        nonlocal last
        now = dict(table.dice), table.hand
        if now != last and not (hole and 4.7 < time < 9.5):
            frames.append(Image.fromarray(picture[..., ::-1]))
            lengths.append(0)
            last = now
        lengths[-1] += 1000 / RATE

    table = DrawnTable(show=record)
    table.wait(1)
    table.throw(a=1, b=1, c=1, d=2, e=3, f=4, then=3)
    table.take("def")
    table.throw(d=5, e=6, f=6, then=8)
    table.take("ef")
    table.throw(e=1, f=3, then=3)
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=lengths)
    return path


@pytest.mark.parametrize("hole", [False, True])
def test_a_held_frame_loses_no_throw_and_a_hole_is_asked_about(tmp_path, hole):
    table = Table(Autosave(None))
    table.start(played())
    assert max(play_film(table, Film(recorded(tmp_path / "film.gif", hole)))) > 18
    assert story(table.now.saved.game) == story(played("roll 111234; roll 566; roll 13"))
    assert table.now.outlook.after_gap == hole
