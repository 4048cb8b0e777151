"""Finds the system's Chromium, for Playwright to drive."""

import shutil

HEADLESS_SHELL = "chromium-headless-shell"
NAMES = "chromium", "chromium-browser", "google-chrome", HEADLESS_SHELL


def find_chromium(*preferred: str) -> str | None:
    return next(filter(None, map(shutil.which, (*preferred, *NAMES))), None)
