"""`farklecam save` and `farklecam load`: all of a family's records, as one file."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorekeeper.errors import Refused
from web.cli.common import data_option, plain_errors

if TYPE_CHECKING:
    from web.saving.autosave import Autosave

file_argument = click.argument("file", type=click.Path(readable=False, path_type=Path))


@click.command()
@file_argument
@data_option
def save(file: Path, data: Path | None) -> None:
    """Save every game, player, note, rule set and taught die in a new zip."""
    from scorekeeper.storage.copies import copies
    from scorekeeper.storage.store import FILE_NAME
    from web.home import usual_folder
    from web.saving.backup import write_backup

    folder = data or usual_folder()
    if not ((folder / FILE_NAME).exists() or copies(folder)):
        raise click.ClickException(f"there are no games in {folder}. Name the folder with --data.")
    if file.exists():
        raise click.ClickException(f"{file} is there already. Choose another name.")
    with _opened(folder, "Save everything") as autosave:
        records, missing = backup = autosave.backup()
        content = write_backup(backup, autosave.settings)
    part = file.with_name(f"{file.name}.part")  # so that no half of a backup has its name
    with _explained("write", file):
        try:
            part.write_bytes(content)
            part.replace(file)
        finally:
            part.unlink(missing_ok=True)
    click.echo(f"Saved in {file}. Games: {len(records.games):,}. Notes: {len(records.notes):,}.")
    if missing:
        click.echo(f"Warning: that file is incomplete. {missing}", err=True)


@click.command()
@file_argument
@data_option
def load(file: Path, data: Path | None) -> None:
    """Merge a file from Save everything into the games here."""
    from web.home import usual_folder
    from web.saving.backup import MOST_BYTES, read_backup

    with _explained("read", file), file.open("rb") as opened:
        content = opened.read(MOST_BYTES + 1)
    with plain_errors(file):
        if len(content) > MOST_BYTES:
            raise Refused(f"A backup is at most {MOST_BYTES // 10**6} MB, and this is larger.")
        backup = read_backup(content)
    with _opened(data or usual_folder(), "Load everything") as autosave:
        click.echo(autosave.merge(backup))


@contextmanager
def _opened(folder: Path, on_the_page: str) -> "Iterator[Autosave]":
    from web.home import AlreadyRunning, FolderLock
    from web.saving.autosave import Autosave

    with plain_errors():
        try:
            folder_lock = FolderLock(folder)
        except AlreadyRunning:
            raise Refused(
                f"farklecam is running with these games. Stop it first, or use {on_the_page}, "
                "under Past games on its page."
            ) from None
        with closing(folder_lock), closing(Autosave(folder)) as autosave:
            if (why := autosave.store.unopened) and not autosave.store.history():
                raise Refused(f"{why} Check the folder, or name another with --data.")
            if autosave.notice:
                click.echo(f"Warning: {autosave.notice}", err=True)
            yield autosave


@contextmanager
def _explained(verb: str, file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"cannot {verb} {file}: {error.strerror}.") from None
