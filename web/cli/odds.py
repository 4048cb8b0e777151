"""`farklecam odds`: the odds for a rule set."""

import json
from pathlib import Path

import click

from scorekeeper.errors import Refused
from scorekeeper.formats.header import is_about_players
from scorekeeper.rules.rule_sets import Rules
from web.cli.common import (
    chosen_rules,
    data_option,
    house_lines,
    json_option,
    rules_options,
    wrong_call,
)
from web.home import usual_folder


@click.command()
@rules_options
@click.option(
    "--totals", metavar="A,B,...", help="Print each player's chance of winning, with A to play."
)
@data_option
@json_option
def odds(
    rules: str, house: tuple[str, ...], totals: str | None, data: Path | None, as_json: bool
) -> None:
    """Print the farkle odds and when to bank, or the chances of winning."""
    chosen = chosen_rules(rules, house)
    if totals is None:
        return _print_turn_odds(chosen, as_json)
    from web.cli.win_chances import print_win_chances, read_totals

    with wrong_call("--totals"):
        given = read_totals(totals, chosen)
    with wrong_call("--house"):
        if about := next(filter(is_about_players, house_lines(house)), None):
            raise Refused(f"Totals have no names, so they cannot be given with '{about}'.")
    return print_win_chances(chosen, given, data or usual_folder(), as_json)


def _print_turn_odds(chosen: Rules, as_json: bool) -> None:
    from solver.points import bank_from, mean_points, springboard_from
    from solver.throws import Hand, farkle_chance

    counts, fine = range(1, chosen.dice + 1), chosen.first_throw_farkle
    mean, unmelded = (
        float(mean_points(chosen, least, None, 0, fine).opening()[0])
        for least in (chosen.least_bank, max(chosen.meld, chosen.least_bank))
    )
    farkle = {dice: farkle_chance(chosen, Hand(dice)) for dice in counts}
    bank = {dice: bank_from(chosen, Hand(dice)) for dice in counts}
    spring = {e: springboard_from(chosen, Hand(e), mean) for e in counts if chosen.springboard}
    if as_json:
        figures = {
            "farkle_chance": {dice: round(chance, 6) for dice, chance in farkle.items()},
            "mean_turn": round(mean, 5),
            "mean_turn_before_meld": round(unmelded, 5),
            "bank_from": bank,
            "springboard_from": spring,
        }
        click.echo(json.dumps(figures))
        return
    before = f", or {unmelded:,.1f} before melding" if chosen.meld else ""
    click.echo(f"{chosen.name}: best play averages {mean:,.1f} points a turn{before}.\n")
    click.echo("Dice to throw  Farkle  Bank from" + "  Springboard from" * bool(spring))
    for dice in counts:
        stake = f"{bank[dice]:,}" if bank[dice] else "never"
        offer = f"{spring[dice]:>18,}" if spring else ""
        click.echo(f"{dice:>13}{farkle[dice]:>8.1%}{stake:>11}{offer}")
    if chosen.add_to_triples:
        click.echo("\nThe rows are for dice with no kept triple to add to.")
    if chosen.finish_exactly:
        click.echo("\nThis holds while the target is far off.")
    if chosen.must_roll_after_a_set:
        click.echo("\nThe stakes to bank from are for a keep that is not three alike.")
    if chosen.six_ones_win or chosen.all_alike_wins:
        click.echo("\nThis counts a throw that wins at once at its points.")
