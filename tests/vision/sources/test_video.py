import cv2
import numpy as np
import pytest

from tests.support.places import DEMO
from vision import Unreadable
from vision.sources.video import Video


@pytest.mark.parametrize("name", ["film.avi", "film.mkv"])
def test_half_a_video_is_read_with_a_warning(tmp_path, name):
    path, noise = tmp_path / name, np.random.default_rng(1)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for _ in range(100):
        writer.write(noise.integers(0, 255, (48, 64, 3), np.uint8))
    writer.release()
    whole = Video(path)
    assert (len(list(whole.frames())), whole.cut_short) == (100, "")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    half = Video(path)
    assert 45 < len(list(half.frames())) < 55
    assert "only the first 5 of its 10 seconds" in half.cut_short


def test_an_mp4_that_is_cut_short_is_not_told_to_be_an_mp4(tmp_path):
    (path := tmp_path / "film.mp4").write_bytes((DEMO / "game.mp4").read_bytes()[:90_000])
    with pytest.raises(Unreadable, match="damaged or cut short"):
        Video(path)
