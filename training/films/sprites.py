"""Small pictures with transparency, which are laid over the table."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from training.films import raster
from training.films.raster import Bytes, Words
from training.films.rotations import Array

MOST_COPIES = 6  # of a blurred sprite along its streak, before they are smoothed together


class Sprite(NamedTuple):
    pixels: Bytes  # premultiplied BGRA
    left: int
    top: int

    def draw(self, picture: Bytes) -> None:
        raster.overlay(_words(picture), _words(self.pixels), self.left, self.top)

    def blurred(self, streak: Array) -> "Sprite":
        """As if it moved by so many pixels while the shutter was open."""
        length = math.hypot(*streak)
        if length < 1.5:
            return self
        x, y = (math.ceil(abs(each) / 2) for each in streak)
        copies = min(MOST_COPIES, math.ceil(length))
        height, width = self.pixels.shape[:2]
        pixels = np.zeros((height + 2 * y, width + 2 * x, 4), np.uint8)
        across, down = streak.tolist()
        for copy in range(copies):
            share = copy / (copies - 1) - 0.5
            u, v = round(x + across * share), round(y + down * share)
            part = pixels[v : v + height, u : u + width]
            cv2.addWeighted(part, 1, self.pixels, 1 / copies, 0, dst=part)
        if length > 2 * copies:
            gaps = [max(1, round(abs(each) / copies)) for each in streak]
            cv2.blur(pixels, gaps, dst=pixels)
        return Sprite(pixels, self.left - x, self.top - y)

    def enlarged(self, times: int) -> "Sprite":
        if times == 1:
            return self
        pixels = np.asarray(cv2.resize(self.pixels, None, fx=times, fy=times), np.uint8)
        return Sprite(pixels, self.left * times, self.top * times)


def _words(pixels: Bytes) -> Words:
    return pixels.view(np.uint32).reshape(pixels.shape[:2])
