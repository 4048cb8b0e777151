"""Browsers' quirks, each acted out as its bug reports describe it."""

import pytest
from playwright.sync_api import expect

from tests.scorekeeper.games import played
from tests.support.places import DEMO
from tests.support.waiting import until
from tests.web.page.gestures import from_menu, open_more, press, shows_error, shows_totals, start

SAFARIS_VOICES = """
  const voice = (name, lang, id) =>
    ({ name, lang, voiceURI: `com.apple.${id}`, default: true, localService: true });
  speechSynthesis.getVoices = () => [
    voice("Bulles", "en-US", "speech.synthesis.voice.Bubbles"),
    voice("Grandma", "en-US", "eloquence.en-US.Grandma"),
    voice("Anna", "de-DE", "voice.compact.de-DE.Anna"),
    voice("Karen", "en-AU", "voice.compact.en-AU.Karen"),
    voice("Samantha", "en-US", "voice.compact.en-US.Samantha"),
  ];
  window.SpeechSynthesisUtterance = function () {};
  speechSynthesis.speak = (utterance) => (window.speaker = utterance.voice.name);
"""
# Labels are blank until a camera has been allowed, and any back camera means the ultra-wide.
THREE_LENSES = """
  const labels = ["camera2 1, facing front", "camera2 2, facing back", "camera2 0, facing back"];
  const lens = Object.assign(document.createElement("canvas"), { width: 160, height: 120 });
  window.opened = [];
  window.black = false;
  setInterval(() => {
    const pen = lens.getContext("2d");
    pen.fillStyle = black ? "#000" : "#486";
    pen.fillRect(0, 0, 160, 120);
    pen.fillStyle = "#000";
    pen.fillText(Math.random(), 10, 50);
  }, 100);
  navigator.mediaDevices.enumerateDevices = async () =>
    labels.map((id) => ({ kind: "videoinput", deviceId: id, label: opened.length ? id : "" }));
  navigator.mediaDevices.getUserMedia = async ({ video }) => {
    const [stream, value] = [lens.captureStream(), video.deviceId?.exact ?? labels[1]];
    Object.defineProperty(stream.getVideoTracks()[0], "label", { value });
    opened.push(value.slice(8, 9));
    black = false;
    return stream;
  };
"""
BY_THE_PAGE = "Let this page open the camera"
# It ignores speech, and raises no event, until it has once been asked to speak inside a tap.
AN_IPHONE = """
  let allowed = false;
  window.heard = [];
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  speechSynthesis.speak = (utterance) => {
    allowed ||= window.event?.type === "click";
    if (allowed && utterance.text) heard.push(utterance.text), utterance.onstart();
  };
  localStorage.caller = true;
"""
HASTY = "const wait = setTimeout; setTimeout = (then, ms) => wait(then, ms > 3000 ? ms : 50)"
# The system lets go of a webcam a moment after the program that had it.
SLOW_TO_FREE = """
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.wasFree = [];
  navigator.mediaDevices.getUserMedia = async (wishes) => {
    if (wasFree.push(await isFree()) < 2) throw new DOMException("", "NotReadableError");
    return open(wishes);
  };
"""


def test_the_first_run_finds_a_webcam_that_is_plugged_in_and_then_hands_it_over(
    desk, serve, visit, monkeypatch
):
    monkeypatch.setattr("web.doctor.addresses", list)
    desk.plug(0, "Laptop", "room")
    page = visit(serve(None).url, width=1024, height=600, script=SLOW_TO_FREE)
    page.expose_function("isFree", lambda: desk.is_free("Laptop") and desk.is_free("Table"))
    start(page, "Ann", "Bob")
    expect(page.locator(".hint")).to_contain_text("It sees no dice")
    expect(page.get_by_role("button", name="Done")).to_be_in_viewport(ratio=1)
    desk.plug(1, "Table", "dice")
    expect(page.get_by_role("button", name="Table Sees 6 dice", pressed=True)).to_be_visible()
    expect(page.locator(".webcam img")).to_have_count(2)
    expect(page.locator(".hint")).to_contain_text("Now throw them all")
    press(page, "Check-up")
    expect(page.locator(".findings")).to_contain_text("Laptop: 480x360 at")
    expect(page.locator(".findings")).to_contain_text("on no network")
    press(page, "Close")
    expect(page.get_by_role("button", name=BY_THE_PAGE)).to_have_count(0)
    desk.unplug("Table")
    with page.expect_response("**/api/feed"):
        press(page, BY_THE_PAGE)
    assert page.evaluate("wasFree") == [True, True]


def test_a_phone_takes_its_main_lens_or_the_chosen_one_and_outlasts_a_call(host, invitation, visit):
    page = visit(invitation, width=360, height=740, script=THREE_LENSES)
    press(page, "Be the camera")
    expect(page.get_by_label("Lens")).to_have_value("camera2 0, facing back")
    with page.expect_response("**/api/feed"):
        page.get_by_label("Lens").select_option("camera2 2, facing back")
    until(lambda: host.state["camera"]["status"] == "placing")
    page.evaluate("black = true; setInterval(() => black && lookFor(200), 100)")
    page.wait_for_function("() => !black")
    until(lambda: host.state["camera"]["status"] == "placing")
    assert page.evaluate("opened") == ["2", "0", "2", "2"]


def test_a_phone_that_has_forgotten_the_certificate_is_led_back_in(
    server, host, invitation, browser
):
    server.table.start(played("score 500"))
    with browser.new_context() as phone:
        page = phone.new_page()
        trust = phone.new_cdp_session(page)
        trust.send("Security.setIgnoreCertificateErrors", {"ignore": True})
        page.add_init_script(HASTY)
        page.goto(invitation)
        shows_totals(page, "500", "0")
        trust.send("Security.setIgnoreCertificateErrors", {"ignore": False})
        server.lan.close()
        server.lan.open()
        host.ask("/api/host/phones", {"watch_only": True})
        with page.expect_event("requestfailed", lambda e: e.is_navigation_request()) as warned:
            page.get_by_role("button", name="Connect again").click()
        assert warned.value.failure == "net::ERR_CERT_AUTHORITY_INVALID"
        trust.send("Security.setIgnoreCertificateErrors", {"ignore": True})
        page.goto(warned.value.url)
        shows_totals(page, "500", "0")


def test_the_caller_takes_no_joke_voice_unless_it_is_chosen(server, visit):
    server.table.start(played())
    page = visit(server.url, script=SAFARIS_VOICES, locale="en-US")
    open_more(page)
    page.get_by_label("Call the scores aloud").check()
    choice = page.get_by_label("The caller's voice")
    expect(choice.locator("option")).to_have_text(["Samantha", "Karen", "Bulles", "Grandma"])
    assert page.evaluate("speaker") == "Samantha"
    choice.select_option(label="Bulles")
    page.reload()
    press(page, "Farkle")
    page.wait_for_function("() => window.speaker === 'Bulles'")


def test_an_iphones_caller_asks_for_a_tap_after_a_reload_and_then_speaks(server, host, visit):
    server.table.start(played())
    page = visit(server.url, script=SAFARIS_VOICES + AN_IPHONE, locale="en-US")
    shows_totals(page, "0", "0")
    host.tap("total", points=500)
    shows_error(page, "Tap anywhere")
    page.locator("h1").click()
    host.tap("farkle")
    page.wait_for_function("() => heard.length")
    assert page.evaluate("heard") == ["Bob farkles. Ann's turn."]


def test_android_is_asked_for_its_camera_for_a_photo_and_for_no_other_file(server, visit):
    server.table.start(played())
    page, asked = visit(server.url), []
    for steps in (["Read a photo"], ["Past games", "Import a scoresheet"]):
        with page.expect_file_chooser() as chooser:
            from_menu(page, steps[0])
            for name in steps[1:]:
                press(page, name)
        asked.append(chooser.value.element.get_attribute("capture"))
    assert asked == ["environment", None]


@pytest.mark.parametrize("lacks", ["String.prototype.replaceAll", "window.HTMLDialogElement"])
def test_a_browser_that_is_too_old_says_what_to_do(server, visit, lacks):
    page = visit(server.url + "tv", script=f"delete {lacks}")
    expect(page.get_by_text("connect the computer to it with a cable")).to_be_visible()
    expect(page.locator("#page")).to_be_empty()


@pytest.mark.parametrize(("answer", "icons"), [("Add the icon", 1), ("No thanks", 0)])
def test_the_desktop_icon_is_offered_once(server, visit, tmp_path, monkeypatch, answer, icons):
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: tmp_path / "Desktop")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    page = visit(server.url)
    press(page, answer)
    expect(page.get_by_text("for next time?")).to_have_count(0)
    page.reload()
    expect(page.get_by_role("button", name="Start the game")).to_be_visible()
    assert page.get_by_text("for next time?").count() == 0
    assert len(list(tmp_path.glob("Desktop/farklecam.*"))) == icons


def test_a_video_and_a_huge_file_are_refused_in_a_parents_words(server, visit, tmp_path):
    server.table.start(played())
    with (huge := tmp_path / "huge.dng").open("wb") as file:
        file.truncate(75_000_000)
    page = visit(server.url)
    for file, why in ((DEMO / "game.mp4", "it is a video"), (huge, "can be up to 40 MB")):
        with page.expect_file_chooser() as chooser:
            from_menu(page, "Read a photo")
        chooser.value.set_files(file)
        shows_error(page, why)
