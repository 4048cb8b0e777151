"""The caller and the sounds."""

from playwright.sync_api import expect

from scorekeeper.game.moves import Throw
from tests.scorekeeper.games import played
from tests.support.places import DEMO
from tests.web.page.gestures import open_more, press, shows_banner, shows_stake, shows_turn

EAVESDROP = """
  window.said = [];
  window.voices = [{ lang: "en-GB", localService: true }];
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  speechSynthesis.getVoices = () => voices;
  speechSynthesis.speak = ({ text }) => text && said.push(text);
  speechSynthesis.cancel = () => said.push("(hush)");
"""
CALLING = EAVESDROP + "localStorage.caller = true;"
TONES = """
  window.tones = 0;
  OscillatorNode.prototype.start = () => tones++;
  OscillatorNode.prototype.stop = () => {};
"""
UNSURE = Throw((1, 1, 1, 2, 3, 4)).unsure_of(((3, ""),))


def test_the_caller_is_offered_once_as_a_camera_game_starts(serve, visit):
    server = serve(DEMO / "game.mp4")
    server.table.remember(paused=True)
    server.table.start(played())
    page = visit(server.url, script=EAVESDROP)
    shows_banner(page, "call the scores aloud?")
    press(page, "Yes")
    press(page, "Farkle")
    shows_turn(page, "Bob")
    assert page.evaluate("said")[-1] == "Ann farkles. Bob's turn."
    page.reload()
    shows_banner(page, "Farkle! Ann")


def test_only_the_device_that_asked_speaks_and_a_correction_cuts_it_short(server, host, visit):
    server.table.start(played("score 500"))
    page, silent = visit(server.url, script=EAVESDROP), visit(server.url, script=EAVESDROP)
    open_more(page)
    page.get_by_label("Call the scores aloud").check()
    page.get_by_label("Say every die").check()
    page.reload()
    shows_stake(page, "0")
    host.tap("throw", faces=[4, 2, 1, 2, 3, 2])
    host.tap("total", move=server.table.now.shown.moves[0].id, points=600)
    for each in (page, silent):
        shows_banner(each, "500 is now 600")
    assert page.evaluate("said")[-2:] == ["(hush)", "Ann: 500 is now 600."]
    assert silent.evaluate("said") == []
    host.tap("throw", faces=[5, 3])
    page.wait_for_function("() => said.at(-1) === '5, 3. 350 at stake.'")


def test_a_question_chimes_is_spoken_and_is_repeated_once(server, host, visit):
    server.table.start(played("meld: 0"))
    page = visit(server.url, script=CALLING + TONES)
    page.locator(".heading").click()  # browsers allow sound only after a tap
    with server.table.playing() as play:
        play.enter(play.saved.game.add(UNSURE), "photo")
    page.wait_for_function("() => tones === 3 + 3")  # the throw's, and the question's
    host.tap("bank")
    for name in ("Bob", "Ann", "Bob"):
        shows_turn(page, name)
        host.tap("total", points=500)
    shows_turn(page, "Ann")
    question = "What does this die show?"
    assert [each.split()[0] for each in page.evaluate("said")] == [
        *("What", "Bob", "What", "Ann", "Bob")
    ]
    assert page.evaluate("said").count(question) == 2


def test_each_kind_of_step_has_a_sound_of_its_own(server, host, visit):
    host.start(target="2000")
    page = visit(server.url, script=TONES)
    page.locator(".heading").click()
    counts = []
    for do, given in (
        ("throw", {"faces": [1, 2, 3, 4, 6, 6]}),
        ("farkle", {}),
        ("throw", {"faces": [1, 2, 3, 4, 5, 6]}),
        ("bank", {}),
        ("total", {"points": 2000}),
    ):
        page.evaluate("tones = 0")
        host.tap(do, **given)
        counts.append(page.wait_for_function("() => tones").json_value())
    assert counts == [3, 3, 7, 3, 8]


def test_with_no_local_voice_the_caller_is_silent_and_says_why(server, visit):
    server.table.start(played())
    page = visit(server.url, script=EAVESDROP + "voices[0].localService = false;")
    press(page, "Menu")
    page.get_by_label("Call the scores aloud").check()
    expect(page.locator(".toast")).to_contain_text("no English voice of its own")
    assert set(page.evaluate("said")) == {"(hush)"}
