"""`farklecam doctor`: tries the cameras, the network, the data folder and the reader."""

from pathlib import Path

import click

from web.cli.common import data_option


@click.command()
@data_option
def doctor(data: Path | None) -> None:
    """Try each camera, the network for phones, the data folder and the reader."""
    from web.camera.trials import Trial, Trials
    from web.doctor import findings
    from web.home import usual_folder
    from web.watching.cameras import named_webcams

    trials, broken = Trials(), []

    def try_cameras() -> dict[str, Trial]:
        """Tries each webcam, and labels it with the number that --camera takes."""
        named = named_webcams().items()
        return {f"number {at}, {name}": trial for name, at in named if (trial := trials.run(name))}

    try:
        for each in findings(data or usual_folder(), try_cameras):
            click.echo(f"{'ok' if each.good else '!!'}  {each.topic}: {each.text}")
            if each.vital and not each.good:
                broken.append(f"{each.topic}: {each.text}")
    finally:
        trials.stop()
    if broken:
        raise click.ClickException(" ".join(broken))
