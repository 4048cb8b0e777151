"""Kills the program at random moments of play, and looks for every move that it acknowledged."""

import tempfile
import threading
from http.client import HTTPException
from pathlib import Path
from random import Random

import click

from tests.support.client import Client, Json
from tests.support.program import running

LONGEST_LIFE = 0.4  # seconds of play, at hundreds of moves a second
KEPT = ("id", "revision", "players", "rows", "turn", "can_undo", "can_redo")


def survived(folder: Path, kills: int) -> int:
    chance, count = Random(kills), 0
    shown: Json | None = None
    for life in range(kills + 1):
        with running(folder) as (process, host):
            if shown:
                count += _holds(host, shown)
            if life < kills:
                shown = host.state["game"] or host.start()
                killer = threading.Timer(chance.uniform(0, LONGEST_LIFE), process.kill)
                killer.start()
                shown = _play_until_it_dies(host, shown, chance)
                killer.join()
    return count


def _holds(host: Client, shown: Json) -> bool:
    """One move more may have been stored, and not yet acknowledged."""
    game = host.game
    if shown["winner"] and game["id"] != shown["id"]:
        host.ask(f"/api/games/{shown['id']}/open", {})
        game = host.game
    if (game["id"], game["revision"]) == (shown["id"], shown["revision"] + 1):
        return True
    return all(game[key] == shown[key] for key in KEPT)


def _play_until_it_dies(host: Client, game: Json, chance: Random) -> Json:
    try:
        while True:
            game = host.start() if game["winner"] else next_step(host, game, chance)
    except (OSError, HTTPException, ValueError):
        return game


def next_step(host: Client, game: Json, chance: Random) -> Json:
    turn = game["turn"]
    if game["can_undo"] and chance.random() < 0.1:
        answer = host.tap("undo", game)
    elif turn["points"] >= 350 and turn["bank_scores"]:
        answer = host.tap("bank", game)
    else:
        answer = host.tap("throw", game, faces=chance.choices(range(1, 7), k=turn["dice"]))
    return dict(answer.json["game"])


@click.command()
@click.option("--kills", default=200, show_default=True)
def main(kills: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        count = survived(Path(folder), kills)
    click.echo(f"{count} of {kills} kills survived")
    raise SystemExit(count < kills)


if __name__ == "__main__":
    main()
