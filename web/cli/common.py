"""What the commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import click

from scorekeeper.errors import Refused
from scorekeeper.formats import header
from scorekeeper.rules.house_rules import oddity, with_house_rules
from scorekeeper.rules.rule_sets import RULE_SETS, Rules, rule_set

T = TypeVar("T")

NO_THROW = "no throw was seen in it. The dice must land in the picture, under a steady camera."

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
house_option = click.option(
    "--house", metavar="'NAME: VALUE'", multiple=True, help="A house rule, as in a scoresheet."
)
data_option = click.option(
    "--data",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where games are kept.",
)
FEWEST_FOR_A_BAR = 5  # items; fewer are done before a progress bar helps


@contextmanager
def plain_errors(about: object = None) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise click.ClickException(f"{about}: {refusal}" if about else str(refusal)) from None


@contextmanager
def wrong_call(option: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise click.BadParameter(str(refusal), param_hint=option) from None


def rules_options(command: Callable[..., None]) -> Callable[..., None]:
    key = click.option("--rules", metavar="KEY", required=True, help=f"{', '.join(RULE_SETS)}.")
    return key(house_option(command))


def chosen_rules(key: str, house: Iterable[str]) -> Rules:
    with wrong_call("--rules"):
        rules = rule_set(key)
    with wrong_call("--house"):
        lines = house_lines(house).items()
        rules = with_house_rules(rules, {k: v for k, v in lines if not header.is_about_players(k)})
    if odd := oddity(rules):
        click.echo(f"Warning: {odd}", err=True)
    return rules


def house_lines(house: Iterable[str]) -> dict[str, str]:
    return dict(header.split_line(line) or (line.strip().lower(), "") for line in house)


def with_progress(items: Iterable[T], length: int, label: str) -> Iterator[T]:
    hidden = length < FEWEST_FOR_A_BAR or not sys.stderr.isatty()
    with click.progressbar(items, length, label, hidden=hidden, file=sys.stderr) as bar:
        yield from bar


def say(line: str, err: bool = False) -> None:
    """Prints a line without leaving the remains of a progress bar before it."""
    if sys.stderr.isatty():
        click.echo("\r\x1b[K", nl=False, err=True)
    click.echo(line, err=err)


def warn(path: Path, why: str) -> None:
    say(f"Warning: {click.format_filename(path)}: {why}", err=True)
