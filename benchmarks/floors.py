"""Fails if a figure on the measuring sets has fallen. See docs/figures.md."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import click

# A photo or two of slack, since processors round the nets' sums differently.
# The longest come first, so that both cores are busy to the end.
AT_LEAST = {
    "evenings": {"true_scorepads": 2},
    "play": {"perfect": 12, "found": 284},
    "habits": {"perfect": 9},
    "films": {"perfect": 7},
    "springboards": {"perfect": 2},
    "photos": {"table_exact": 302, "hard_exact": 38, "empty_exact": 9},
    "clips": {"found": 6},
    "games": {"right": 38},
    "families": {"right": 38},
}
AT_MOST: dict[str, dict[str, float]] = {
    "evenings": {"no_true_answer": 0, "taken_back": 1},
    "play": {"wrong_unasked": 0, "questions": 9},
    "habits": {"questions": 7},
    "springboards": {"questions": 2},
    "films": {"questions": 2},
    "clips": {"phantoms": 0, "median_delay_s": 0.4},
    "photos": {"table_unsure": 10, "wrong_but_sure": 3},
    "games": {},
    "families": {},
}
LONGEST = "play", "films"  # which CI has no time for


def measure(script: Path, kind: str) -> dict[str, float]:
    command = Path(sys.executable).with_name("farklecam")
    one_thread = os.environ | {"OPENCV_FOR_THREADS_NUM": "1", "OPENCV_FFMPEG_THREADS": "1"}
    call = [sys.executable, str(script), kind, "--command", str(command)]
    if kind == "evenings":  # these are played with a parent who answers
        call = [sys.executable, "-m", "benchmarks.answers", str(script.with_name(kind))]
    return dict(json.loads(subprocess.check_output(call, env=one_thread).splitlines()[-1]))


@click.command()
@click.argument("script", type=click.Path(exists=True, path_type=Path))
@click.option("--quick", is_flag=True, help=f"Leave out {' and '.join(LONGEST)}.")
def main(script: Path, quick: bool) -> None:
    """SCRIPT is the measure.py that comes with the sets."""
    fallen, kinds = [], [kind for kind in AT_LEAST if not (quick and kind in LONGEST)]
    with ThreadPoolExecutor(2) as pool:
        for kind, got in zip(kinds, pool.map(partial(measure, script), kinds), strict=True):
            click.echo(f"{kind}: {json.dumps(got)}")
            fallen += [name for name, floor in AT_LEAST[kind].items() if got[name] < floor]
            fallen += [name for name, most in AT_MOST[kind].items() if got[name] > most]
    if fallen:
        raise click.ClickException(f"worse than before: {', '.join(fallen)}")


if __name__ == "__main__":
    main()
