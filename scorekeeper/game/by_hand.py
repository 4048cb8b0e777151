"""Moves that are written down rather than thrown, checked before they are made."""

from scorekeeper.errors import IllegalMove
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Adjust, Farkle, Total
from scorekeeper.game.turn import MOST_POINTS, Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import Rules


def total(rules: Rules, points: int, leaving: int | None) -> Total:
    """The action for a turn's total, with the dice that it is `leaving` as a springboard."""
    if leaving is None:
        return Total(points)
    if not rules.springboard:
        raise IllegalMove(f"{rules.name} has no springboard, so a total leaves no dice.")
    most = rules.dice - rules.must_roll_hot_dice
    if not 1 <= leaving <= most:
        hot = f" Hot dice leave all {most}." * (most == rules.dice)
        raise IllegalMove(f"A bank leaves 1 to {most} dice, not {leaving}.{hot}")
    return Total(points, (points, leaving))


def farkle(turn: Turn, later: bool | None = None) -> Farkle:
    """The action for a farkle in this turn.

    Unless `later` says, it counts as on the first throw if nothing had scored before it.
    """
    scored = turn.carried or any(each.keeps for each in turn.throws)
    return Farkle(first_throw=not (scored if later is None else later))


def why_no_adjustment(game: Game, adjust: Adjust) -> str | None:
    """The reason why this adjustment would record nothing, or None."""
    if not game.standing.overshoots(adjust):
        return None
    name, target = game.setup.name(adjust.player), game.rules.target
    return f"That would take {name} past {target:,}, which must be hit exactly. Add less."


def adjust(game: Game, player: PlayerId, points: int) -> Game:
    name = game.setup.name(player)
    if points % POINT_UNIT or not 0 < abs(points) <= MOST_POINTS:
        raise IllegalMove(
            f"Change {name}'s total by a multiple of {POINT_UNIT}, up to {MOST_POINTS:,}."
        )
    return game.play(Adjust(player, points))
