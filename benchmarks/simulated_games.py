"""True scoresheets for the simulated table, and a command that films them."""

import json
import math
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import click
import cv2

from scorekeeper import read_sheet, write_sheet
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank, Springboard, Throw
from scorekeeper.game.setup import set_up
from scorekeeper.rules.rule_sets import FARKLE, GREED, Rules
from scorekeeper.rules.scoring import Faces, Keep, legal_keeps, without
from training.films.scene import CALM
from training.films.truth import Truth

NAMES = "Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"
PLAYERS = {2: 30, 3: 27, 4: 23, 5: 10, 6: 10}  # each with its weight
RULES = {"greed": GREED, "farkle": FARKLE}
THROWS = 20
NO_MELD = 0.5  # share of Greed games: with a meld, a short game has few springboards
FIVE_FOR_ONE = 0.1  # share of the smaller keeps
# How much more a player wants before stopping, by the number of dice left to throw.
NERVE = {1: 0.7, 2: 0.75, 3: 1.1, 4: 2.0, 5: 4.0, 6: 3.0}


@dataclass(frozen=True)
class Style:
    content_with: float  # points
    keeps_less: float  # share of the throws that offer a smaller keep
    springs: float  # share of the springboards on offer

    @classmethod
    def random(cls, chance: Random) -> "Style":
        return cls(chance.uniform(250, 600), chance.uniform(0.1, 0.6), chance.uniform(0.3, 0.9))


def true_sheet(
    seed: int,
    throws: int | None = THROWS,
    rules: Rules | None = None,
    players: int | None = None,
    target: int | None = None,
) -> str:
    """A game of at least so many throws, with every keep given, that ends on a turn's first throw.

    With `throws=None` it is a whole game, which ends with its winner. Unless told, even seeds
    play Greed and odd seeds Farkle, with two to six players, to the rules' own target.
    """
    chance = Random(f"game {seed}")
    if rules is None:
        rules = (
            FARKLE if seed % 2 else replace(GREED, meld=0) if chance.random() < NO_MELD else GREED
        )
    rules = replace(rules, target=target or rules.target)
    players = players or chance.choices(list(PLAYERS), list(PLAYERS.values()))[0]
    game = Game.of(set_up(rules, NAMES[:players]))
    styles = {player.id: Style.random(chance) for player in game.setup.players}
    thrown = 0
    while not game.standing.winner:
        turn = game.turn
        style, opening = styles[turn.player], not turn.throws
        # Six dice after a bank on hot dice look the same either way, so they take the offer.
        if (
            opening
            and turn.offer
            and (turn.offer.dice == rules.dice or chance.random() < style.springs)
        ):
            game = game.play(Springboard())
        faces = tuple(chance.choices(range(1, 7), k=game.turn.dice_counts[0]))
        best = game.play(Throw(faces, _best_keep(rules, faces)))
        thrown += 1
        if opening and throws is not None and thrown >= throws:
            return write_sheet(best)
        if best.turns[-1].ending:
            game = best
        elif _stops(best, style, chance):
            game = best.play(Bank())
        else:
            game = game.play(Throw(faces, _keep(rules, faces, style, chance)))
    if throws is None:
        return write_sheet(game)
    return true_sheet(seed, throws, rules, players, rules.target * 2)


def _best_keep(rules: Rules, faces: Faces) -> Faces | None:
    return next((keep.faces for keep in legal_keeps(rules, faces)), None)


def _stops(game: Game, style: Style, chance: Random) -> bool:
    turn = game.turn
    wanted = style.content_with * NERVE[turn.dice_counts[0]] * chance.uniform(0.7, 1.3)
    wanted = game.standing.to_beat_leader(turn.player) or wanted
    return turn.points >= wanted and not (turn.short_by or turn.why_not_bank)


def _keep(rules: Rules, faces: Faces, style: Style, chance: Random) -> Faces:
    """What is kept by a player who throws on."""
    keeps = legal_keeps(rules, faces)
    best_of_size: dict[int, Keep] = {len(keep.faces): keep for keep in reversed(keeps)}
    best = keeps[0]
    # Nobody gives up hot dice, or much of a large score, for the sake of more dice to throw.
    smaller = [
        keep.faces
        for size, keep in best_of_size.items()
        if size < len(best.faces) < len(faces) and best.points - keep.points <= 200
    ]
    if not smaller or chance.random() >= style.keeps_less:
        return best.faces
    kept = chance.choice(smaller)
    if kept == (1,) and 5 in without(faces, kept) and chance.random() < FIVE_FOR_ONE:
        return (5,)
    return kept


def summary(sheet: str, truth: Truth, seconds: float, rate: int) -> dict[str, Any]:
    """A film's entry in its folder's truth.json."""
    game = read_sheet(sheet.encode())
    names = {player.id: player.name for player in game.setup.players}
    kinds = sorted({mishap.kind for mishap in truth.mishaps})
    return {
        "rules": game.setup.rules.key,
        "players": list(names.values()),
        "scores": {name: game.standing.totals[player] for player, name in names.items()},
        "seconds": round(seconds, 1),
        "fps": rate,
        "scene": ", ".join(kinds) or "calm",
        "at_rest_by_frame": [math.ceil(throw.uncovered * rate) for throw in truth.throws],
    }


def record(folder: Path, name: str, entry: dict[str, Any]) -> None:
    """Adds a film to the folder's truth.json, or replaces it there."""
    path = folder / "truth.json"
    films = (json.loads(path.read_text()) if path.exists() else {}) | {name: entry}
    lines = (f" {json.dumps(film)}: {json.dumps(each)}" for film, each in films.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def read_override(setting: str) -> tuple[str, Any]:
    """`cocked=0.5` or `rethrow=all` as a name and a value, which is JSON or else plain text."""
    name, equals, value = setting.partition("=")
    if not equals:
        raise click.BadParameter(f"{setting} is not NAME=VALUE.", param_hint="--set")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--count", default=12, show_default=True)
@click.option("--first", default=0, help="The seed of the first film.")
@click.option("--throws", default=THROWS, show_default=True, help="At least so many in each game.")
@click.option("--target", type=click.IntRange(min=50), help="Whole games, to so many points.")
@click.option("--rules", type=click.Choice(list(RULES)), help="Otherwise each by turns.")
@click.option("--players", type=click.IntRange(1, len(NAMES)), help="Otherwise two to seven.")
@click.option("--calm", is_flag=True, help="No mishap and no odd habit.")
@click.option("--fps", type=click.IntRange(min=1), help="Otherwise 4 to 30.")
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="An override.")
def main(
    folder: Path,
    count: int,
    first: int,
    throws: int,
    target: int | None,
    rules: str | None,
    players: int | None,
    calm: bool,
    fps: int | None,
    settings: tuple[str, ...],
) -> None:
    """Adds films to FOLDER and its truth.json, with sheets and logs. Needs the `train` extra."""
    overrides: dict[str, Any] = (CALM if calm else {}) | ({"rate": fps} if fps else {})
    overrides |= map(read_override, settings)
    from training.films.film import Film

    cv2.setNumThreads(1)
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(first, first + count):
        # Whole games take each size of table in turn, once for each rule set.
        seated = players or (2 + seed // len(RULES) % (len(NAMES) - 1) if target else None)
        sheet = true_sheet(seed, None if target else throws, RULES.get(rules or ""), seated, target)
        film, path = Film(sheet, seed, **overrides), folder / f"film-{seed}.mp4"
        film.save(path)
        record(folder, path.name, summary(sheet, film.truth, film.seconds, film.rate))
        click.echo(f"{path}: {len(film.truth.throws)} throws in {film.seconds:.0f} s")


if __name__ == "__main__":
    main()
