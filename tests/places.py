from pathlib import Path

PROJECT = Path(__file__).parents[1]
SAMPLES = PROJECT / "sample_images"
DEMO = PROJECT / "web/demo"
