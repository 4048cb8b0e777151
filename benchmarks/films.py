"""Renders films of random games with every habit and mishap, and referees them."""

from dataclasses import replace
from pathlib import Path
from random import Random

import click

from benchmarks import robots
from scorekeeper import read_sheet, write_sheet
from scorekeeper.game import Game
from scorekeeper.moves import Throw
from scorekeeper.rules import FARKLE, GREED
from vision.tracker import Tracker
from vision.video import Video
from web.pipeline import referee_film

THROWS = 12  # at least; a film ends on a farkle, since its last bank could not be seen


def script(seed: int) -> str:
    game = robots.new_game((GREED, FARKLE)[seed % 2], 3)
    game = next(
        each
        for each in robots.playing(game, Random(seed))
        if len(faces_in(each)) >= THROWS and each.turns[-1].ending == "farkle"
    )
    for scored in (scored for turn in game.turns for scored in turn.throws if scored.keeps):
        game = game.change(scored.move.id, replace(scored.throw, kept=scored.keep.faces))
    return write_sheet(game)


def render(path: Path, seed: int) -> None:
    from training.films.film import Film

    Film(script(seed), seed).save(path)


def faces_in(game: Game) -> list[list[int]]:
    throws = (move.action for move in game.moves if isinstance(move.action, Throw))
    return [sorted(throw.faces) for throw in throws if not throw.stray]


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--count", default=12, show_default=True)
@click.option("--first", default=0, help="The seed of the first film.")
def main(folder: Path, count: int, first: int) -> None:
    """Films that FOLDER lacks are rendered into it, which needs the `train` extra."""
    folder.mkdir(parents=True, exist_ok=True)
    right = unwarned = throws = asked = 0
    for seed in range(first, first + count):
        path = folder / f"film-{seed}.mp4"
        if not path.with_suffix(".txt").exists():
            render(path, seed)
        true, tracker = read_sheet(path.with_suffix(".txt").read_bytes()), Tracker()
        seen, remarks = referee_film(Game.of(true.start), Video(path).frames(), tracker)
        perfect = (faces_in(seen), seen.result) == (faces_in(true), true.result)
        questions = sum(map(len, remarks.values()))
        click.echo(f"{path.name}: {'perfect' if perfect else 'wrong'}, {questions} questions")
        right, unwarned = right + perfect, unwarned + (not perfect and not questions)
        throws, asked = throws + len(faces_in(true)), asked + questions
    click.echo(
        f"{right} of {count} films perfect, {unwarned} wrong with no question; "
        f"{asked} questions in {throws} throws"
    )


if __name__ == "__main__":
    main()
