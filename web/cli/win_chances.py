"""`farklecam odds --totals`: each player's chance of winning."""

import json
import re
import sys
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import click

from scorekeeper.errors import Refused
from scorekeeper.game.setup import MOST_PLAYERS, set_up
from scorekeeper.game.standing import Standing
from scorekeeper.rules.house_rules import LARGEST_TARGET
from scorekeeper.rules.points import POINT_UNIT, read_points
from scorekeeper.rules.rule_sets import GameEnd, Rules
from solver.chances import TurnChances, percent
from solver.duel import Duel, Solution
from solver.library import Library

STEPS = 100  # of the progress bar


def read_totals(text: str, rules: Rules) -> list[int]:
    parts = [each for each in re.split(r"[,;\s]+", text) if each]
    if grouped := next((each for each in parts if re.fullmatch(r"0[0-9]{2}", each)), None):
        raise Refused(f"Commas part the totals, so {grouped!r} is one. Write them like 6000,8000.")
    if not 2 <= len(parts) <= MOST_PLAYERS:
        raise Refused(f"Give the totals of 2 to {MOST_PLAYERS} players, like 6000,8000.")
    totals = [
        -read_points(each[1:]) if rules.below_zero and each[0] == "-" else read_points(each)
        for each in parts
    ]
    for total in totals:
        if total % POINT_UNIT or abs(total) > LARGEST_TARGET:
            raise Refused(
                f"A total is a multiple of {POINT_UNIT} up to {LARGEST_TARGET:,}, not {total:,}."
            )
    if rules.rounds:
        return totals
    if totals[0] >= rules.target:
        raise Refused(f"The first player is about to play, so has less than {rules.target:,}.")
    if rules.finish_exactly and max(totals) > rules.target:
        raise Refused(f"No total passes {rules.target:,}, which must be hit exactly.")
    return totals


def print_win_chances(rules: Rules, totals: list[int], data: Path, as_json: bool) -> None:
    standing, exact = _standing(rules, totals), True
    players = [each.id for each in standing.setup.players]
    chances = [float(each == standing.winner) for each in players]
    if not standing.over:
        solutions = cache(partial(_solved, Library(data)))
        turn = TurnChances(standing, standing.open_turn(players[0]), solutions)
        chances, exact = [float(each) for each in turn.now()], turn.exact
    if as_json:
        click.echo(json.dumps({"win_chances": [round(e, 6) for e in chances], "exact": exact}))
        return
    how = "exact" if exact else "estimated"
    click.echo(f"{rules.name}: {how} chances of winning, with the first player to play.\n")
    click.echo("  Total  To win")
    for total, chance in zip(totals, chances, strict=True):
        click.echo(f"{total:>7,} {percent(chance, 1):>7}")


def _standing(rules: Rules, totals: list[int]) -> Standing:
    """A standing with these totals and the first seat due.

    Any last round is taken to have begun with the first of those at the target.
    """
    start = Standing.start(set_up(rules, map(str, range(len(totals)))))
    by_player = dict(zip(start.totals, totals, strict=True))
    melded = frozenset(player for player, total in by_player.items() if total)
    standing = replace(start, totals=by_player, melded=melded, began=start.due)
    home = [player for player, total in by_player.items() if total >= rules.target]
    if rules.rounds or not home:
        return standing
    if rules.ending in (GameEnd.AT_ONCE, GameEnd.EQUAL_TURNS):
        return replace(standing, leader=standing.ahead)
    began_it = standing.ahead if rules.ending == GameEnd.UNTIL_UNBEATEN else home[0]
    last_turns = frozenset(player for player in by_player if player < began_it)
    return replace(standing, leader=standing.ahead, last_turns=last_turns)


def _solved(library: Library, duel: Duel) -> Solution | None:
    if solution := library.load(duel):
        return solution
    try:
        solution, label = Solution(duel), "Solving these rules, just this once"
        with click.progressbar(length=STEPS, label=label, file=sys.stderr) as bar:
            for share in solution.solving():
                bar.update(int(share * STEPS) - bar.pos)
    except MemoryError:
        click.echo("Warning: there is too little memory for exact chances.", err=True)
        return None
    try:
        library.save(solution)
    except (OSError, MemoryError) as error:
        click.echo(f"Warning: the solution is not kept in {library.folder}: {error}", err=True)
    return solution
