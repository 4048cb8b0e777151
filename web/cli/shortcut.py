"""`farklecam shortcut`: makes an icon to double-click."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
def shortcut(folder: Path | None) -> None:
    """Put an icon that starts farklecam on the desktop, or in FOLDER."""
    import platformdirs

    from web.shortcuts import make_shortcut

    folder = (folder or platformdirs.user_desktop_path()).absolute()
    try:
        made = make_shortcut(folder)
    except OSError as error:
        raise click.ClickException(
            f"cannot make the icon in {click.format_filename(folder)}: {error.strerror}. "
            "Name another folder, as in: farklecam shortcut Games"
        ) from None
    click.echo(f"Double-click {click.format_filename(made)} to play.")
    click.echo("It opens a window of text and the page. Closing that window stops farklecam.")
