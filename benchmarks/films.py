"""Follows games on the simulated table, and counts what went wrong. See docs/figures.md."""

import json
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import Any

import click
import cv2

from benchmarks.simulated_games import THROWS, true_sheet
from scorekeeper import read_sheet
from scorekeeper.game.game import Game
from scorekeeper.referee.evidence import from_lines, to_line
from scorekeeper.referee.questions import questions
from scorekeeper.referee.referee import Referee
from scorekeeper.referee.replay import hearings
from scorekeeper.rules.rule_sets import GREED
from vision.sources.video import Frame
from vision.tracking.tracker import Tracker
from web.live.pipeline import evidence_in

SEATINGS = "apart", "two share a side", "all on one side"
NEAR = 2  # throws between a fault and a question that warns of it

Entry = tuple[int, tuple[int, ...], int]  # a throw: whose, its faces, and the points before it


def film(folder: Path, four: bool, throws: int, seed: int) -> Path:
    """Renders and tracks one game, unless the folder has its evidence."""
    path = folder / f"game-{seed}.jsonl"
    if not path.exists():
        from training.films.film import Film

        cv2.setNumThreads(1)
        sheet = true_sheet(seed, throws, *((GREED, 4) if four else ()))
        made = Film(sheet, seed, **{"seating": SEATINGS[seed % 3]} if four else {})
        frames = (Frame(n, n / made.rate, picture) for n, picture in enumerate(made.frames()))
        lines = b"".join(map(to_line, evidence_in(frames, Tracker())))
        made.save_truth(path)
        path.write_bytes(lines)
    return path


def entries(game: Game) -> dict[int, Entry]:
    found: dict[int, Entry] = {}
    for turn in game.turns:
        points = turn.sprung.points if turn.sprung else 0
        for scored in turn.throws:
            found[scored.move.id] = turn.player, tuple(sorted(scored.throw.faces)), points
            points += scored.keep.points
    return found


def follow(path: Path) -> dict[str, Any]:
    true = read_sheet(path.with_suffix(".txt").read_bytes())
    referee, asked, changed = Referee(Game.of(true.start)), set[int](), set[int]()
    shown: dict[int, tuple[float, tuple[int, ...]]] = {}  # since when, with these faces
    state: object = None
    for time in hearings(referee, from_lines(path.read_bytes())):
        if state != (state := (id(referee.game), referee.outlook.waiting)):
            asked |= {each.move for each in questions(referee.game, referee.outlook.waiting)}
            now = {move: entry[1] for move, entry in entries(referee.game).items()}
            altered = (m for m, (_, faces) in shown.items() if all(faces) and now.get(m) != faces)
            changed |= set(altered) - asked
            shown = {
                m: shown[m] if shown.get(m, (0, ()))[1] == f else (time, f) for m, f in now.items()
            }
    want, got = list(entries(true).values()), entries(referee.game)
    moves, log = list(got), json.loads(path.with_suffix(".json").read_text())
    faces = SequenceMatcher(None, [e[1] for e in want], [e[1] for e in got.values()], False)
    pairs = [(a + i, b + i) for a, b, size in faces.get_matching_blocks() for i in range(size)]
    whole = SequenceMatcher(None, want, list(got.values()), False)
    faults = [b for kind, _, _, b, _ in whole.get_opcodes() if kind != "equal"]
    warned = [sum(move < each for move in moves) for each in asked]
    return {
        "seating": log["scene"]["seating"],
        "throws": len(want),
        "found": len(pairs),
        "phantoms": len(got) - len(pairs),
        "faults": len(faults),
        "silent": bool(faults) and not any(abs(faults[0] - each) <= NEAR for each in warned),
        "questions": len(asked),
        "changed": len(changed),
        "delays": [shown[moves[b]][0] - log["throws"][a]["uncovered"] for a, b in pairs],
    }


def summary(games: list[dict[str, Any]]) -> str:
    total: Counter[str] = Counter()
    for game in games:
        total.update({key: int(value) for key, value in game.items() if isinstance(value, int)})
    delay = statistics.median(each for game in games for each in game["delays"])
    return (
        f"{sum(not game['faults'] for game in games)} of {len(games)} games perfect; "
        f"{total['found']} of {total['throws']} throws right, {total['phantoms']} wrong or extra; "
        f"{total['faults']} faults to mend, {total['silent']} games wrong with no question near; "
        f"{total['questions']} questions; {total['changed']} throws changed unasked once shown; "
        f"median delay {delay:.2f} s"
    )


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--count", default=50, show_default=True)
@click.option("--first", default=0, help="The seed of the first game.")
@click.option("--throws", default=THROWS, show_default=True, help="At least so many in each game.")
@click.option("--four", is_flag=True, help="Only Greed for four, in each way of sitting by turns.")
def main(folder: Path, count: int, first: int, throws: int, four: bool) -> None:
    """Evidence that FOLDER lacks is made first, which needs the `train` extra."""
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        paths = list(pool.map(partial(film, folder, four, throws), range(first, first + count)))
        games = list(pool.map(follow, paths))
    for path, game in zip(paths, games, strict=True):
        if game["faults"] or game["questions"]:
            silent = " (no question near)" * game["silent"]
            click.echo(
                f"{path.stem}: {game['faults']} faults{silent}, {game['questions']} questions"
            )
    for seating in SEATINGS * four:
        if own := [game for game in games if game["seating"] == seating]:
            click.echo(f"{seating}: {summary(own)}")
    click.echo(summary(games))


if __name__ == "__main__":
    main()
