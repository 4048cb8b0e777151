"""A camera as it is built: a lens, a Bayer sensor that counts photons, denoising and JPEG."""

import cv2
import numpy as np

from training.render.randomness import Chance, Floats
from vision import open_photo
from vision.reading.layout import Picture
from vision.reading.overlay import jpeg

BAYER = (0, 0, 2), (0, 1, 1), (1, 0, 1), (1, 1, 0)  # row, column and channel
MID_GREY = 0.2  # of full scale, in linear light


def photograph(scene: Floats, chance: Chance) -> Picture:
    """`scene` is as a screen shows it. The exposure is automatic, and sometimes overdone."""
    light = cv2.GaussianBlur(scene * scene, (0, 0), chance.uniform(0.5, 1.1))
    gain = (MID_GREY / (float(light.mean()) + 0.02)) ** 0.5 * chance.ratio(0.6, 1.6)
    raw = np.empty(light.shape[:2], np.float32)
    for row, column, channel in BAYER:
        raw[row::2, column::2] = light[row::2, column::2, channel] * gain * chance.ratio(0.93, 1.07)
    photons = chance.ratio(250, 8000)
    raw += chance.arrays.standard_normal(raw.shape, np.float32) * np.sqrt((raw + 0.01) / photons)
    levels = (raw.clip(0, 1) ** (1 / 2.2) * 255).astype(np.uint8)
    picture = cv2.bilateralFilter(cv2.demosaicing(levels, cv2.COLOR_BayerRGGB2BGR_EA), 5, 18, 2)
    return open_photo(jpeg(np.asarray(picture, np.uint8), chance.randint(55, 92))).picture
