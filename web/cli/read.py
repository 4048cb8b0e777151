"""`farklecam read`: the dice in photos and videos."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from web.cli.common import NO_THROW, json_option, say, warn, with_progress

if TYPE_CHECKING:
    from vision import Die, Reader, Reading
    from vision.reading.layout import Picture


class Found(NamedTuple):
    picture: Picture
    reading: Reading
    shrunk: float = 1
    frame: int | None = None


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
@click.option(
    "--annotate",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save pictures of what was seen in this folder.",
)
def read(files: tuple[str, ...], as_json: bool, annotate: Path | None) -> None:
    """Read the dice in photos, videos, or folders of them."""
    from vision import Reader, Unreadable

    reader, failed = Reader(), False
    names = [name for given in files for name in _names(given)]
    for name in with_progress(names, len(names), "Reading"):
        try:
            for found in _read(reader, Path(name)):
                say(_for_programs(name, found) if as_json else _for_people(name, found))
                if annotate:
                    _save(annotate, Path(name), found)
        except Unreadable as why:
            say(f"Error: cannot read {click.format_filename(name)}: {why}", err=True)
            failed = True
    if failed:
        raise SystemExit(1)


def _names(given: str) -> list[str]:
    from vision.sources import photo, video

    try:
        inside = sorted(Path(given).rglob("*")) if Path(given).is_dir() else []
    except OSError:
        inside = []
    known = photo.SUFFIXES | video.SUFFIXES
    found = [each for each in inside if each.suffix.lower() in known and each.name[0] != "."]
    return [str(each) for each in found] or [given]


def _read(reader: Reader, path: Path) -> Iterator[Found]:
    from vision.sources.photo import NotAPhoto, open_photo

    try:
        photo = open_photo(path)
    except NotAPhoto:
        yield from _landings(reader, path)
    else:
        yield Found(photo.picture, reader.read(photo.picture), photo.shrunk)


def _landings(reader: Reader, path: Path) -> Iterator[Found]:
    from vision.sources.tiny_dice import too_small
    from vision.sources.video import Video
    from vision.tracking.tracker import Tracker

    tracker, video, readings = Tracker(reader), Video(path), []
    for frame in video.frames():
        tracker.see(frame.picture, frame.time)
        if tracker.have_landed:
            readings.append(tracker.reading)
            yield Found(frame.picture, tracker.reading, frame=frame.number)
    warnings = [video.cut_short]
    if all(die.doubt for reading in readings for die in reading.dice):
        warnings.append(too_small(path) or ("" if readings else NO_THROW))
    for warning in filter(None, warnings):
        warn(path, warning)


def _for_programs(name: str, found: Found) -> str:
    def record(die: Die) -> dict[str, object]:
        places = {key: round(getattr(die, key), 1) for key in ("x", "y", "size")}
        pips = [[round(x, 1), round(y, 1)] for x, y in die.pips]
        trust = {"confidence": round(die.confidence, 3), "doubt": die.doubt or None}
        return {"value": die.value, **places, **trust, "pips": pips}

    reading = found.reading.zoomed(found.shrunk)
    frame = {} if found.frame is None else {"frame": found.frame}
    dice, suspects = ([record(die) for die in each] for each in (reading.dice, reading.suspects))
    return json.dumps(
        {"file": name, **frame, "dice": dice, "sure": reading.sure, "suspects": suspects}
    )


def _for_people(name: str, found: Found) -> str:
    reading = found.reading.zoomed(found.shrunk)
    where = click.format_filename(name) + ("" if found.frame is None else f", frame {found.frame}")
    faces = " ".join(f"{die.value}{'?' * bool(die.doubt)}" for die in reading.dice) or "no dice"
    doubts = [f"the {d.value} at {d.x:.0f}, {d.y:.0f}: {d.doubt}" for d in reading.dice if d.doubt]
    doubts += [f"there may be another at {die.x:.0f}, {die.y:.0f}" for die in reading.suspects]
    return f"{where}: {faces}" + (f" ({'; '.join(doubts)})" if doubts else "")


def _save(folder: Path, source: Path, found: Found) -> None:
    from vision.reading import overlay

    stem = source.stem if found.frame is None else f"{source.stem}-{found.frame}"
    path, copy = folder / f"{stem}.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():  # it may be the photo itself, or its namesake from another folder
            copy += 1
            path = folder / f"{stem} ({copy}).jpg"
        path.write_bytes(overlay.jpeg(overlay.annotate(found.picture, found.reading), 90))
    except OSError as error:
        advice = "Give --annotate another folder."
        raise click.ClickException(f"cannot save {path}: {error.strerror}. {advice}") from None
