import json
import re
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from scorekeeper import read_sheet
from tests.scorekeeper.games import story
from tests.support.desk import RATE
from tests.support.places import DEMO, SAMPLES
from vision import open_photo
from web.cli import farklecam

PHOTO = SAMPLES / "white-on-wood.jpg"


def run(*words):
    return CliRunner().invoke(farklecam, list(map(str, words)), catch_exceptions=False)


def faces(line):
    return "".join(sorted(str(die["value"]) for die in json.loads(line)["dice"]))


def test_a_bad_file_is_named_and_the_others_are_still_read(tmp_path):
    (tmp_path / "notes.jpg").write_text("not a picture")
    shutil.copy(PHOTO, tmp_path / "throw one.jpg")
    done = run("read", "--json", tmp_path, tmp_path / "missing.png")
    assert (done.exit_code, list(map(faces, done.stdout.splitlines()))) == (1, ["122234"])
    assert "notes.jpg" in done.stderr
    assert "missing.png" in done.stderr


def test_annotating_never_overwrites_the_photo(tmp_path):
    photo = shutil.copy(PHOTO, tmp_path / "throw.jpg")
    run("read", photo, "--annotate", tmp_path)
    assert photo.read_bytes() == PHOTO.read_bytes()
    marked, plain = open_photo(tmp_path / "throw (2).jpg").picture, open_photo(PHOTO).picture
    assert (abs(marked.astype(int) - plain) > 60).mean() > 0.005


@pytest.mark.slow
def test_a_video_gives_a_line_for_each_landing():
    lines = run("read", "--json", DEMO / "game.mp4").stdout.splitlines()
    assert (len(lines), faces(lines[0]), faces(lines[-2])) == (7, "234446", "234666")
    assert 40 < json.loads(lines[0])["frame"] < 55


def animation(path, shrink):
    """A bare table, and then the photo's dice on it."""
    thrown = Image.open(PHOTO).reduce(shrink)
    bare = Image.fromarray(cv2.medianBlur(np.asarray(thrown), 200 // shrink | 1))
    return gif(path, [bare] * 6 + [thrown] * 12)


def gif(path, pictures):
    first, *rest = (each.copy() for each in pictures)
    for number, frame in enumerate(rest):  # or frames that are alike would be saved as one
        frame.putpixel((number, 0), (0, 0, 0))
    first.save(path, save_all=True, append_images=rest, duration=100)
    return path


@pytest.mark.slow
def test_an_animation_is_read_as_a_video(tmp_path):
    (line,) = run("read", "--json", animation(tmp_path / "throw.gif", 2)).stdout.splitlines()
    assert (faces(line), json.loads(line)["frame"] > 0) == ("122234", True)


def test_an_animation_with_no_throw_says_so(tmp_path):
    plain = [Image.new("RGB", (64, 64), colour) for colour in ("green", "darkgreen")]
    plain[0].save(tmp_path / "felt.gif", save_all=True, append_images=plain[1:], duration=100)
    done = run("read", tmp_path / "felt.gif")
    assert (done.stdout, "no throw" in done.stderr) == ("", True)


@pytest.mark.slow
def test_dice_too_small_to_read_give_the_reason_and_no_empty_game(tmp_path):
    film = animation(tmp_path / "far.gif", 8)
    done = run("watch", film, "--rules", "greed", "--players", "Ann")
    assert (done.exit_code, done.stdout) == (1, "")
    assert re.search(r"about [6-9] pixels wide.*closer", done.stderr)
    assert "pixels wide" in run("read", film).stderr


def test_specks_beside_large_dice_do_not_make_them_too_small(tmp_path):
    table = Image.open(PHOTO)
    table.paste(table.reduce(12))
    done = run("read", gif(tmp_path / "near.gif", [table] * 6))
    assert (done.exit_code, "pixels wide" in done.stderr) == (0, False)


@pytest.mark.slow
def test_watch_writes_a_films_scoresheet_and_the_same_from_its_saved_evidence(tmp_path):
    game = "--rules", "greed", "--players", "Ann,Bob", "--house", "target: 2000"
    saved = tmp_path / "seen.jsonl"
    sheet = run("watch", DEMO / "game.mp4", *game, "--save-evidence", saved).stdout
    assert story(read_sheet(sheet)) == story(read_sheet((DEMO / "game.txt").read_bytes()))
    assert sheet.count("# asked") == sheet.count("I see only 5 dice") == 1
    assert run("watch", saved, *game).stdout == sheet
    saved.write_bytes(saved.read_bytes().replace(b'"began"', b'"begun"', 1))
    assert "line 1 is not evidence" in run("watch", saved, *game).stderr


@pytest.mark.parametrize(("key", "mean"), [("farkle", 542.51695), ("zilch", 623.01749)])
def test_odds_gives_the_mean_turn(key, mean):
    figures = json.loads(run("odds", "--rules", key, "--json").stdout)
    assert (figures["mean_turn"], figures["farkle_chance"]["1"]) == (mean, 0.666667)


@pytest.mark.slow
def test_doctor_tries_each_camera_the_network_and_its_sample(tmp_path, desk, monkeypatch):
    monkeypatch.setattr("web.doctor.addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr("web.doctor.only_virtual", lambda: False)
    desk.plug(0, "Infrared", "dead")
    desk.plug(2, "Table", "dice")
    done = run("doctor", "--data", tmp_path)
    assert (done.exit_code, str(tmp_path) in done.stdout) == (0, True)
    assert "read rightly as 1 2 2 2 3 4" in done.stdout
    assert "ok  Phones: This computer answers securely at 127.0.0.1" in done.stdout
    assert "!!  Camera, number 0, Infrared: " in done.stdout
    gives = re.search(r"Table: 480x360 at (\d+) frames a second. It sees 6 dice", done.stdout)
    assert int(gives[1]) <= RATE


@pytest.mark.parametrize(
    ("words", "code", "why"),
    [
        (["replay", "missing.txt"], 1, "missing.txt"),
        (["replay", SAMPLES], 1, "cannot read"),
        (["replay", PHOTO], 1, "not a scoresheet"),
        (["replay", SAMPLES / "truth.json"], 1, "line 1"),
        (["read", DEMO / "game.txt"], 1, "not a photo or a video"),
        (["watch", DEMO / "game.txt", "--rules", "greed", "--players", "A"], 1, "not a photo"),
        (["watch", "film.mp4", "--rules", "greed", "--players", "A,a"], 2, "Two players"),
        (["watch", "film.mp4", "--rules", "greed"], 2, "--players"),
        (["watch", "missing.zip"], 1, "no such file"),
        (["odds", "--rules", "poker"], 2, "There are: greed"),
        (["odds", "--rules", "greed", "--house", "dice: 5"], 2, "Five dice"),
        (["--camera", "missing.mp4"], 1, "no such file"),
        (["--demo", "--camera", "0"], 2, "Leave out --camera"),
    ],
)
def test_a_bad_call_names_its_cause(words, code, why):
    done = run(*words)
    assert (done.exit_code, why in done.stderr) == (code, True)


@pytest.mark.slow
@pytest.mark.parametrize("words", [["--help"], ["--version"], ["replay", DEMO / "game.txt"]])
def test_quick_commands_do_not_load_opencv(words):
    call = [sys.executable, "-X", "importtime", "-m", "web", *words]
    done = subprocess.run(call, capture_output=True, text=True, check=True)
    assert ("click" in done.stderr, "cv2" in done.stderr) == (True, False)
