from pathlib import Path

PROJECT = Path(__file__).parents[2]
SAMPLES = PROJECT / "sample_images"
DEMO = PROJECT / "web/demo"
