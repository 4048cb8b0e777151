"""True scoresheets for the simulated table, and a command that films them."""

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import click
import cv2

from scorekeeper import write_sheet
from scorekeeper.game.moves import Bank, Springboard, Throw
from scorekeeper.game.turn import Turn
from scorekeeper.rules.rule_sets import FARKLE, GREED, Rules
from scorekeeper.rules.scoring import Faces, Keep, legal_keeps, without
from tests.support.robots import NAMES, new_game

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
    seed: int, throws: int = THROWS, rules: Rules | None = None, players: int | None = None
) -> str:
    """A game of at least so many throws, with every keep given, that ends on a turn's first throw.

    Unless told, even seeds play Greed and odd seeds Farkle, with two to four players.
    """
    chance = Random(f"game {seed}")
    if rules is None:
        rules = (
            FARKLE if seed % 2 else replace(GREED, meld=0) if chance.random() < NO_MELD else GREED
        )
    game = new_game(rules, players or chance.randint(2, len(NAMES)))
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
        if opening and thrown >= throws:
            return write_sheet(best)
        if best.turns[-1].ending:
            game = best
        elif _stops(best.turn, style, chance):
            game = best.play(Bank())
        else:
            game = game.play(Throw(faces, _keep(rules, faces, style, chance)))
    return true_sheet(seed, throws, replace(rules, target=rules.target * 2), len(styles))


def _best_keep(rules: Rules, faces: Faces) -> Faces | None:
    return next((keep.faces for keep in legal_keeps(rules, faces)), None)


def _stops(turn: Turn, style: Style, chance: Random) -> bool:
    wanted = style.content_with * NERVE[turn.dice_counts[0]] * chance.uniform(0.7, 1.3)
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


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--count", default=12, show_default=True)
@click.option("--first", default=0, help="The seed of the first film.")
@click.option("--throws", default=THROWS, show_default=True, help="At least so many in each game.")
def main(folder: Path, count: int, first: int, throws: int) -> None:
    """Writes films into FOLDER, each with its sheet and its log. Needs the `train` extra."""
    from training.films.film import Film

    cv2.setNumThreads(1)
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(first, first + count):
        film, path = Film(true_sheet(seed, throws), seed), folder / f"film-{seed}.mp4"
        film.save(path)
        click.echo(f"{path}: {len(film.truth.throws)} throws in {film.seconds:.0f} s")


if __name__ == "__main__":
    main()
