"""Each player's total, place and needs."""

import math

from scorekeeper.analysis.summary import result
from scorekeeper.edits import taps
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from web import seats
from web.settings import Settings
from web.views.shapes import Choice, PlayerView


def players(game: Game, settings: Settings, counting: bool = False) -> list[PlayerView]:
    """While a child is `counting` a throw, nothing says what is at stake."""
    setup, standing = game.setup, game.standing
    looks = seats.seat_looks(setup, settings.people)
    best = max(1, *standing.totals.values())
    full = best if game.rules.rounds else game.rules.target
    return [
        PlayerView(
            id=player.id,
            name=player.name,
            total=standing.totals[player.id],
            on_board=player.id in standing.on_board,
            left=player.id in standing.left,
            coached=settings.people.profile(player.name).coached,
            far=settings.people.profile(player.name).far,
            computer=setup.strength(player.id),
            look=looks[player.id],
            team=setup.side_name(player.id) if setup.side(player.id)[1:] else None,
            partners=" + ".join(setup.name(e) for e in setup.side(player.id) if e != player.id),
            needs=_needs(game, player.id),
            aside=_aside(game, player.id),
            progress=min(1, max(0, standing.totals[player.id] / full)),
            place=place(game, player.id),
            average=average_turn(game, player.id),
            won=player.id in standing.winners,
            turn_choices=_turn_choices(game, player.id, counting),
        )
        for player in setup.players
    ]


def columns(game: Game, settings: Settings) -> list[int]:
    """The players' ids in playing order, from whoever has been known longest.

    So a rematch, in which another player starts, moves nobody's column.
    """
    people = settings.people
    first = min(
        game.setup.players,
        key=lambda e: people.profile(e.name).since if e.name in people else math.inf,
    )
    *others, _ = game.setup.after(first.id)
    return [first.id, *others]


def place(game: Game, player: PlayerId) -> int:
    """A player's place, counted from the one played for.

    Level sides share one, but a winner is first.
    """
    standing, side = game.standing, game.setup.side
    merits = {side(each): (each in standing.winners, its) for each, its in standing.totals.items()}
    return game.setup.for_place + sum(quality > merits[side(player)] for quality in merits.values())


def leaders(game: Game) -> tuple[PlayerId, ...]:
    """The one side that is ahead, or nobody."""
    standing = game.standing
    alone = standing.totals[standing.ahead] > 0 and not standing.level_with(standing.ahead)
    return standing.winners or (game.setup.side(standing.ahead) if alone else ())


def average_turn(game: Game, player: PlayerId) -> int | None:
    """A player's mean turn, with a farkle as 0, or None before their first turn."""
    its = result(game, player)
    return round(its.banked / its.turns) if its.turns else None


def _aside(game: Game, player: PlayerId) -> str:
    if player in game.standing.left:
        return "has left"
    return "" if player in game.standing.on_board else "not on board"


def _needs(game: Game, player: PlayerId) -> str:
    standing, rules, total = game.standing, game.rules, game.standing.totals[player]
    behind = standing.totals[standing.ahead] - total
    if player in standing.winners:
        return "Winner" if game.setup.for_place == 1 else "Finished"
    if player in standing.left:
        return "Has left"
    if to_pass := standing.to_beat_leader(player):
        return f"Needs {to_pass:,} to lead"
    if not (standing.leader or player in standing.on_board):
        return "Not on the board"
    if standing.leader or rules.rounds:
        level = "Level" if standing.level_with(player) else "In the lead"
        return f"{behind:,} behind" if behind else level
    return f"{rules.target - total:,} to go"


def _turn_choices(game: Game, player: PlayerId, counting: bool) -> list[Choice]:
    turn, standing, name = game.turn, game.standing, game.setup.name
    if standing.over or player == turn.player or player in standing.left:
        return []
    order = standing.playing_from(turn.player)
    skipped = " and ".join(name(e) for e in order[turn.begun : order.index(player)])
    next_up = f"{name(player)} is next" + f", skipping {skipped}" * bool(skipped)
    if not turn.begun:
        return [Choice(next_up, taps.GiveTurn(player=player))]
    lost = turn.why_not_bank or turn.short_by or turn.too_much
    stop = "stops" if counting else "scores nothing" if lost else f"banks {turn.points:,}"
    return [
        Choice(f"{name(turn.player)} {stop}, and {next_up}", taps.PassTurn(player=player)),
        Choice(f"These throws were {name(player)}'s", taps.GiveTurn(player=player)),
    ]
