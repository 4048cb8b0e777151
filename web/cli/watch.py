"""`farklecam watch`: referees a recorded game."""

from pathlib import Path

import click

from scorekeeper import write_sheet
from scorekeeper.game import Game
from scorekeeper.setup import set_up
from scorekeeper.typed import read_names
from web.cli.common import chosen_rules, rules_options, with_progress, wrong_call


@click.command()
@click.argument("film", metavar="VIDEO", type=click.Path(path_type=Path))
@rules_options
@click.option("--players", metavar="A,B", required=True, help="The names, in playing order.")
def watch(film: Path, rules: str, house: tuple[str, ...], players: str) -> None:
    """Referee a recorded game, and print its scoresheet."""
    chosen = chosen_rules(rules, house)
    with wrong_call("--players"):
        game = Game.of(set_up(chosen, read_names(players)))

    from vision import Unreadable
    from vision.tracker import Tracker
    from vision.video import Video
    from web.pipeline import referee_film

    try:
        video = Video(film)
    except Unreadable as why:
        raise click.ClickException(f"cannot read {click.format_filename(film)}: {why}") from None
    tracker = Tracker()
    frames = with_progress(video.frames(), video.length, "Watching")
    sheet = write_sheet(*referee_film(game, frames, tracker))
    click.echo(sheet.encode(), nl=False)
