"""`farklecam odds`: the odds for a rule set."""

import json

import click

from scorekeeper.analysis import odds as solver
from web.cli.common import chosen_rules, json_option, rules_options


@click.command()
@rules_options
@json_option
def odds(rules: str, house: tuple[str, ...], as_json: bool) -> None:
    """Print the farkle odds, the mean turn and when to bank."""
    chosen = chosen_rules(rules, house)
    solved, counts = solver.expected(chosen, chosen.least_bank), range(1, chosen.dice + 1)
    mean = solved.throw(chosen.dice, 0)
    unmelded = solver.expected(chosen, max(chosen.meld, chosen.least_bank)).throw(chosen.dice, 0)
    farkle = {dice: solver.farkle_chance(chosen, dice) for dice in counts}
    bank = {dice: solved.bank_from(dice) for dice in counts}
    spring = {dice: solved.springboard_from(dice) for dice in counts if chosen.springboard}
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
