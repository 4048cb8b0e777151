import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock

import pytest
from flask import request, request_finished
from playwright.sync_api import expect

from tests.scorekeeper.games import played
from tests.support.places import SAMPLES
from tests.support.waiting import until
from tests.vision.tracking.drawn_table import DrawnTable
from tests.web.page.filmed_phone import FRAME_BY_FRAME, through
from tests.web.page.gestures import from_menu, press, shows_stake, shows_totals
from web.camera.evidence_clock import EvidenceClock
from web.watching import placing

PHONE = {"width": 360, "height": 740}
OLD_IPHONE = """
  delete AbortSignal.timeout;
  delete Navigator.prototype.wakeLock;
"""
COUNT_CAMERAS = """
  window.cameras = 0;
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = (wishes) => (cameras++, open(wishes));
"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def is_watching(host):
    return host.state["camera"]["status"] in ("waiting", "moving", "read")


def test_one_phone_is_placed_as_the_camera_and_another_banks(
    server, host, invitation, visit, monkeypatch
):
    # Only the phone's clock passes, so a slow machine brings no gap and lets nothing lapse.
    monkeypatch.setattr(EvidenceClock, "wall_clock", Mock(return_value=time.time()))
    monkeypatch.setattr(placing, "LAPSES", 600)
    host.ask("/api/host/cameras", {"camera": "phone"})
    camera, watcher = visit(invitation, script=FRAME_BY_FRAME, **PHONE), visit(invitation, **PHONE)
    until(lambda: "Waiting for a phone" in host.state["camera"]["problem"])
    with camera.expect_response("**/api/placing"):
        press(camera, "Be the camera")
    table = DrawnTable(show=through(camera))
    table.wait(0.6)
    table.throw(a=1, b=2, c=3, d=4, e=5, f=6, then=1.5)
    expect(camera.locator("dialog")).to_have_count(0)
    table.dice.clear()
    server.table.start(played("ending: at once; target: 500", "farkle"))
    table.wait(0.6)
    table.throw(a=2, b=2, c=2, d=2, e=3, f=4, then=0.6)
    press(watcher, "Bank 1,000")
    expect(camera.locator(".victory h2")).to_have_text("Ann wins with 1,000!")
    assert "#" not in watcher.url


def test_a_screen_catches_up_after_losing_the_server(serve, visit):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    server = serve(port=port)
    server.table.start(played("score 500"))
    page = visit(server.url)
    shows_totals(page, "500", "0")
    server.stop()
    expect(page.locator(".notices")).to_contain_text("Cannot reach farklecam")
    serve(port=port).table.start(played("score 500; score 700"))
    shows_totals(page, "500", "700")
    expect(page.locator(".notices")).to_be_empty()


def test_a_phone_without_the_secret_is_told_to_scan(server, invitation, visit):
    server.table.start(played("score 500"))
    page = visit(invitation.split("#")[0], **PHONE)
    expect(page.locator(".notices")).to_contain_text("Scan the code")
    assert "Ann" not in page.content()


def test_the_host_makes_phones_watch_only_and_then_shuts_them_out(server, invitation, visit):
    server.table.start(played("roll 111234"))
    host, phone = visit(server.url), visit(invitation, **PHONE)
    expect(phone.locator("#bank")).to_be_visible()
    from_menu(host, "Phones")
    host.get_by_label("Phones may only watch").check()
    expect(phone.locator("#bank")).to_have_count(0)
    shows_stake(phone, "1,000")
    host.get_by_label("Plays: Phone 1").check()
    expect(phone.locator("#bank")).to_be_visible()
    press(host, "New code")
    expect(phone.locator(".notices")).to_contain_text("Scan the code")
    expect(phone.locator(".felt")).to_be_hidden()


def test_the_browsers_camera_is_chosen_and_a_rolling_area_dragged_out(server, host, visit):
    page = visit(server.url)
    from_menu(page, "Camera")
    press(page, "Let this page open the camera")
    picture = page.locator("dialog .marking")
    with page.expect_response("**/api/area"):
        corner, other = {"x": 40, "y": 30}, {"x": 300, "y": 200}
        picture.drag_to(picture, source_position=corner, target_position=other)
    assert 0 < host.state["camera"]["area"][0] < 0.2
    assert host.ask("/api/host/cameras").json["chosen"] == "browser"


def test_a_refused_camera_says_what_to_do(server, invitation, visit):
    refuse = """navigator.mediaDevices.getUserMedia = async () => {
      throw new DOMException("", "NotAllowedError");
    }"""
    page = visit(invitation, script=refuse, **PHONE)
    press(page, "Be the camera")
    expect(page.locator(".toast")).to_contain_text("Allow it")


def test_the_screen_is_kept_awake_during_a_game(server, visit):
    spy = "navigator.wakeLock.request = async (kind) => ((window.awake = kind), {})"
    server.table.start(played())
    page = visit(server.url, script=spy)
    shows_stake(page, "0")
    assert page.evaluate("window.awake") == "screen"


def test_an_old_iphone_reads_a_photo(server, invitation, visit):
    server.table.start(played())
    page = visit(invitation, script=OLD_IPHONE, **PHONE)
    with page.expect_file_chooser() as chooser:
        from_menu(page, "Read a photo")
    assert chooser.value.element.evaluate("(input) => input.isConnected")
    chooser.value.set_files(SAMPLES / "white-on-wood.jpg")
    shows_stake(page, "300")


@pytest.mark.parametrize(
    ("script", "told"),
    [
        (OLD_IPHONE, True),
        ("navigator.wakeLock.request = () => Promise.reject(new Error('low power'))", True),
        ("navigator.wakeLock.request = async () => ({ release() {} })", False),
    ],
    ids=["none", "refused", "granted"],
)
def test_a_camera_phone_with_no_wake_lock_is_told_so(server, invitation, visit, script, told):
    server.table.start(played())
    page = visit(invitation, script=script, **PHONE)
    press(page, "Be the camera")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    press(page, "Type it in")  # some browsers are asked again at a tap
    expect(page.get_by_text("Auto-Lock")).to_have_count(int(told))


def test_a_hidden_tab_sends_no_frames(server, host, visit):
    host.ask("/api/host/cameras", {"camera": "browser"})
    page = visit(server.url)
    until(lambda: is_watching(host))
    page.evaluate(HIDE, True)
    until(lambda: "in front" in host.state["camera"]["problem"])
    page.evaluate(HIDE, False)
    until(lambda: is_watching(host))


def test_the_camera_outlasts_a_reload_and_no_second_window_takes_it(server, host, visit):
    host.start()
    host.ask("/api/host/cameras", {"camera": "browser"})
    first = visit(server.url, script=COUNT_CAMERAS)
    until(lambda: is_watching(host))
    # A window that a page opens gets a copy of its session, as a duplicated tab does.
    with first.context.expect_event("response", lambda each: each.status == 409) as refused:
        first.evaluate("void open('/')")
    second = refused.value.frame.page
    with first.expect_response("**/api/feed"):
        first.reload()
    assert (first.evaluate("cameras"), second.evaluate("cameras")) == (1, 0)
    from_menu(second, "Camera")
    press(second, "Be the camera")
    expect(first.locator(".toast")).to_contain_text("taken over")


def test_another_website_in_the_same_browser_changes_nothing(server, host, visit):
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    before, answered = host.start(), []

    def note(_, response):
        if "Origin" in request.headers:
            answered.append(response.status_code)

    request_finished.connect(note, server.app)
    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        page = visit(f"http://127.0.0.1:{site.server_port}/")
        sheet = {"method": "POST", "mode": "no-cors", "body": "rules: greed\nplayers: Eve"}
        send = "([url, how]) => fetch(url, how).catch(() => null)"
        page.evaluate(send, [f"{server.url}api/import", sheet])
        page.evaluate(send, [f"{server.url}api/state", {}])
        site.shutdown()
    assert (answered, host.game) == ([403, 403], before)


def test_a_tv_joins_by_a_short_code_and_only_watches(server, host, invitation, visit):
    server.table.start(played("score 500"))
    tv = visit(invitation.split("#")[0] + "tv")
    expect(tv.locator(".code")).not_to_be_empty()
    assert "Ann" not in tv.content()
    assert host.ask("/api/host/tv", {"code": "none"}).status == 400
    (listed,) = host.ask("/api/host/tv", {"code": tv.locator(".code").inner_text()}).json["phones"]
    assert (listed["name"], listed["plays"], listed["family"]) == ("TV 1", False, False)
    shows_totals(tv, "500", "0")


def test_the_camera_outlasts_the_tv_view_and_watching_only(server, host, invitation, visit):
    host.start()
    phone = visit(invitation, script=COUNT_CAMERAS, **PHONE)
    press(phone, "Be the camera")
    until(lambda: is_watching(host))
    from_menu(phone, "TV view")
    host.ask("/api/host/phones", {"watch_only": True})
    for _ in range(2):  # the first may have been on its way
        with phone.expect_response("**/api/frame*") as frame:
            pass
    assert (frame.value.status, phone.evaluate("cameras")) == (200, 1)
    host.ask("/api/pause", {"paused": True})
    expect(phone.locator(".show .paused")).to_have_text("Paused")
