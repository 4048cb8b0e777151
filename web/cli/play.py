"""`farklecam`: starts the table, and opens the page."""

import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from web.cli.common import data_option, plain_errors
from web.demo import DEMO, DULL

if TYPE_CHECKING:
    from web.camera.messages import Film
    from web.server import Server

MOST_DIGITS = 4  # in a webcam's number; more are taken for a file's name


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--camera", metavar="N|FILE|URL|none", help="A webcam's number, a video or a stream.")
@click.option("--demo", is_flag=True, help="Watch a short rendered game, which is not stored.")
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="For the page (8642).")
@data_option
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--lan", is_flag=True, help="Let in phones that scan the code.")
@click.version_option(package_name="farklecam", message="%(prog)s %(version)s")
@click.pass_context
def farklecam(
    context: click.Context,
    camera: str | None,
    demo: bool,
    port: int | None,
    data: Path | None,
    no_browser: bool,
    lan: bool,
) -> None:
    """Keep score for Greed and Farkle by watching real dice.

    With no command, start the table and open its page.
    """
    if context.invoked_subcommand:
        return
    if demo and camera:
        raise click.UsageError("--demo has its own film. Leave out --camera.")

    import webbrowser

    from web.home import AlreadyRunning, usual_folder

    source = _source(str(DEMO / "game.mp4"), DULL) if demo else _source(camera)
    fragment = "#phones" * lan
    with plain_errors():
        try:
            server = _start(data or usual_folder(), source, port, demo)
        except AlreadyRunning as first:
            if no_browser or camera or port or not first.url:  # its page is not what was asked for
                raise
            click.echo(f"farklecam is running already, at {first.url}")
            webbrowser.open(first.url + fragment)
            return

    _serve(server, demo, lan, None if no_browser else server.url + fragment)


def _serve(server: "Server", demo: bool, lan: bool, page: str | None) -> None:
    """Says where the table is, opens any `page` in a browser, and runs until Ctrl-C."""
    import webbrowser

    from vision.sources.webcams import BETWEEN_CAMERA_CHECKS, notice_changes
    from web.saving.autosave import ADVICE

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            if demo:
                server.show_demo()
            if lan:
                with plain_errors():
                    server.lan.open()
                _invite(server.lan.urls())
            click.echo(f"farklecam is at {server.url} (Ctrl-C stops it)")
            if page:  # some browsers keep their caller waiting
                threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
            while True:
                time.sleep(BETWEEN_CAMERA_CHECKS)
                notice_changes()
                server.lan.lapse()
                server.table.keep_saving()
    finally:
        server.stop()
        if waiting := server.table.autosave.games_waiting:
            games = "one game" if waiting == 1 else f"{waiting} games"
            why = server.table.autosave.unsaved.removesuffix(ADVICE)
            click.echo(f"Warning: the latest moves of {games} were never saved. {why}", err=True)


def _start(
    folder: Path, source: "int | str | Film | None", port: int | None, demo: bool
) -> "Server":
    from web.home import FolderLock

    if not demo:
        FolderLock(folder).close()  # a second copy stops here, before the slow imports

    from web.server import Server

    return Server(folder, source, port, demo, solves=True)


def _source(camera: str | None, hurried: tuple[float, float] = (0, 0)) -> "int | str | Film | None":
    if camera is None or camera == "none":
        return camera
    if camera.isdecimal() and len(camera) <= MOST_DIGITS:
        return int(camera)
    if camera.startswith("/dev/video") and camera[10:].isdecimal():
        return int(camera[10:])

    from vision import Unreadable
    from vision.sources.ffmpeg import NO_FFMPEG, has_ffmpeg
    from vision.sources.video import Video
    from web.camera.messages import Film

    if "://" in camera:
        if not has_ffmpeg():
            raise click.ClickException(f"cannot read the stream: {NO_FFMPEG}")
        return camera
    try:
        Video(Path(camera))
    except Unreadable as error:
        raise click.ClickException(
            f"cannot read {click.format_filename(camera)}: {error}"
        ) from None
    return Film(Path(camera), hurried=hurried)


def _invite(urls: list[str]) -> None:
    import segno

    if not urls:
        click.echo("This computer is on no network, so phones cannot reach it. Join the Wi-Fi.")
        return
    if sys.stdout.isatty():
        segno.make(urls[0]).terminal(compact=True)
    click.echo(f"Phones join at {urls[0]}")
