"""`farklecam doctor`: checks the cameras, the data folder and the reader."""

import os
import platform
import time
from pathlib import Path

import click

from web.cli.common import data_option
from web.cli.play import DEMO

SAMPLE_FACES = [1, 2, 2, 2, 3, 4]


@click.command()
@data_option
def doctor(data: Path | None) -> None:
    """Check the cameras, the data folder and the reader."""
    from importlib import metadata

    import cv2

    from scorekeeper.storage.store import FILE_NAME
    from vision import Reader, open_photo
    from vision.reading import nets
    from vision.sources.ffmpeg import NO_FFMPEG, has_ffmpeg
    from vision.sources.webcams import webcams
    from web.home import usual_folder

    click.echo(f"farklecam {metadata.version('farklecam')} on {platform.system()}")
    click.echo(f"Python {platform.python_version()}, OpenCV {cv2.__version__}")
    cameras = ", ".join(f"{number}: {name}" for number, name in webcams())
    click.echo(f"Cameras: {cameras or 'none found. Plug one in, or use a phone with --lan.'}")
    if not has_ffmpeg():
        click.echo(NO_FFMPEG)

    folder = (data or usual_folder()).absolute()
    existing = next(each for each in (folder, *folder.parents) if os.path.exists(each))  # noqa: PTH110
    writable = existing.is_dir() and os.access(existing, os.W_OK)
    holds = "holds saved games" if writable and (folder / FILE_NAME).exists() else "no games yet"
    trouble = "cannot be written to; choose another with --data"
    click.echo(f"Data folder: {folder} ({holds if writable else trouble})")

    try:
        sizes = (f"{name} {len(nets.model(name)) / 1e6:.1f} MB" for name in ("finder", "face"))
        click.echo(f"Models: {', '.join(sizes)}")
        reader, picture = Reader(), open_photo(DEMO / "throw.jpg").picture
    except (OSError, cv2.error):
        raise click.ClickException(
            "the models cannot be loaded. Install farklecam again."
        ) from None
    started = time.perf_counter()
    faces = sorted(die.value for die in reader.read(picture).dice)
    took = f"in {(time.perf_counter() - started) * 1000:.0f} ms"
    if faces != SAMPLE_FACES:
        raise click.ClickException(f"the sample was misread as {faces}. Install farklecam again.")
    click.echo(f"Sample: read rightly as {' '.join(map(str, faces))}, {took}")
    if not writable:
        raise SystemExit(1)
