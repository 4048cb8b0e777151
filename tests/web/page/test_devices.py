"""Browsers' quirks, each acted out as its bug reports describe it."""

from playwright.sync_api import expect

from tests.scorekeeper.games import played
from tests.support.places import DEMO
from tests.web.page.gestures import press, shows_error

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


def test_the_caller_takes_no_joke_voice_unless_it_is_chosen(server, visit):
    server.table.start(played())
    page = visit(server.url, script=SAFARIS_VOICES, locale="en-US")
    press(page, "Menu")
    page.get_by_label("Call the scores aloud").check()
    choice = page.get_by_label("The caller's voice")
    expect(choice.locator("option")).to_have_text(["Samantha", "Karen", "Bulles", "Grandma"])
    assert page.evaluate("speaker") == "Samantha"
    choice.select_option(label="Bulles")
    page.reload()
    press(page, "Farkle")
    page.wait_for_function("() => window.speaker === 'Bulles'")


def test_a_video_and_a_huge_file_are_refused_in_a_parents_words(server, visit, tmp_path):
    server.table.start(played())
    with (huge := tmp_path / "huge.dng").open("wb") as file:
        file.truncate(75_000_000)
    page = visit(server.url)
    for file, why in ((DEMO / "game.mp4", "it is a video"), (huge, "can be up to 40 MB")):
        with page.expect_file_chooser() as chooser:
            press(page, "Read a photo")
        chooser.value.set_files(file)
        shows_error(page, why)
