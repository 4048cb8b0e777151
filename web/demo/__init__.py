"""The demo's film and scoresheet, and the photo that `doctor` reads. They are renders."""

from pathlib import Path

DEMO = Path(__file__).parent
# Seconds of the film in which nothing moves, while the referee waits for a die on the floor.
DULL = 23.0, 30.0
