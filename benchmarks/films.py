"""Plays a folder of films into the running table, and counts its faults. See docs/figures.md."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path

import click

from scorekeeper import read_sheet
from scorekeeper.game.game import Game
from scorekeeper.referee.asking.asked import Asked
from scorekeeper.referee.evidence import from_lines
from web.camera.messages import Film
from web.saving.autosave import Autosave
from web.table.evidence_log import as_json_lines
from web.table.table import Table
from web.watching.playback import play_evidence, play_film, unattended

NEAR = 2  # throws between a fault and a question that warns of it

Entry = tuple[int, tuple[int, ...], int]  # a throw: whose, its faces, and the points before it

evidence_option = click.option(
    "--evidence",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep each film's evidence in this folder, and use what is there in place of the film.",
)


def films_in(folder: Path) -> list[Path]:
    return [folder / name for name in json.loads((folder / "truth.json").read_text())]


def true_game(film: Path) -> Game:
    return read_sheet(film.with_suffix(".txt").read_bytes())


def rest_times(film: Path) -> list[float]:
    """When each throw of the true game had come to rest, in seconds."""
    entry = json.loads(film.with_name("truth.json").read_text())[film.name]
    return [frame / entry["fps"] for frame in entry["at_rest_by_frame"]]


def played(table: Table, film: Path, evidence: Path | None) -> Iterator[float]:
    """Starts the film's game on the table, and yields as the film plays."""
    table.start(Game.of(true_game(film).start))
    saved = evidence and evidence / f"{film.stem}.jsonl"
    if saved and saved.exists():
        yield from play_evidence(table, from_lines(saved.read_bytes()))
        return
    yield from play_film(table, Film(film))
    if saved and table.play:
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_bytes(
            as_json_lines([e for e in table.play.evidence if not isinstance(e, tuple)])
        )


def entries(game: Game) -> dict[int, Entry]:
    """By move."""
    return {
        each.move.id: (turn.player, tuple(sorted(each.throw.faces)), stake - each.keep.points)
        for turn in game.turns
        for each, stake in turn.stakes
    }


def follow(evidence: Path | None, film: Path) -> Counter[str]:
    table = Table(Autosave(None))
    return with_no_taps(table, played(table, film, evidence), film)


def with_no_taps(table: Table, playing: Iterator[float], film: Path) -> Counter[str]:
    asked, changed = Asked(), set[int]()
    game, shown = Game.of(true_game(film).start), dict[int, Entry]()
    for now in unattended(table, playing, asked):
        if now is not game:
            game, was, shown = now, shown, entries(now)
            whole = {move: entry[:2] for move, entry in was.items() if all(entry[1])}
            altered = {move for move in whole if shown.get(move, (0, ()))[:2] != whole[move]}
            changed |= altered - {move for move, _ in asked.texts}
    want, got = list(entries(true_game(film)).values()), list(shown.values())
    faces = SequenceMatcher(None, [e[1] for e in want], [e[1] for e in got], False)
    runs = SequenceMatcher(None, want, got, False).get_opcodes()
    faults = [(start, end) for kind, _, _, start, end in runs if kind != "equal"]
    warned = [sum(move < each for move in shown) for each, _ in asked.texts]
    silent = [not any(a - NEAR <= each <= b + NEAR for each in warned) for a, b in faults]
    return Counter(
        films=1,
        perfect=int(not faults),
        throws=len(want),
        found=sum(block.size for block in faces.get_matching_blocks()),
        faults=len(faults),
        silent_faults=sum(silent),
        questions=len(asked.texts),
        changed_unasked=len(changed),
    )


def report(
    folder: Path, count: Callable[[Path], Counter[str]], notable: Callable[[Counter[str]], object]
) -> None:
    """Prints the counts of each notable film to standard error, and then the totals."""
    films, total = films_in(folder), Counter[str]()
    with ProcessPoolExecutor() as pool:
        for film, counts in zip(films, pool.map(count, films), strict=True):
            total.update(counts)
            if notable(counts):
                click.echo(f"{film.name}: {json.dumps(counts)}", err=True)
    click.echo(json.dumps(total))


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@evidence_option
def main(folder: Path, evidence: Path | None) -> None:
    """FOLDER has films, the true sheet of each, and a truth.json that names them."""
    report(folder, partial(follow, evidence), lambda e: e["faults"] or e["questions"])


if __name__ == "__main__":
    main()
