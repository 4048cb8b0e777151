"""After a win, the others may play on for places, in a game that begins from their totals."""

from dataclasses import replace

from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Adjust
from scorekeeper.game.setup import among


def still_racing(game: Game) -> list[PlayerId]:
    """The players with a place left to play for, the next first. Empty with under two sides."""
    standing, last = game.standing, game.last_ended
    if not (standing.winner and last) or game.rules.rounds:
        return []
    racing = [
        each
        for each in game.setup.after(last.player)
        if each in standing.playing - set(standing.winners)
        and standing.totals[each] < game.rules.target
    ]
    return racing if len(set(map(game.setup.side, racing))) > 1 else []


def next_place(game: Game) -> int:
    """The place that is open once the winner, and any others at the target, have theirs."""
    placed = game.standing.playing - set(still_racing(game))
    return game.setup.for_place + len(set(map(game.setup.side, placed)))


def play_on(game: Game) -> Game:
    """The game for the next place. Whoever was on the board still is."""
    if not (racing := still_racing(game)):
        raise Refused("No place is left to play for. Start a rematch instead.")
    standing, name = game.standing, game.setup.name
    setup = replace(among(game.setup, racing), for_place=next_place(game))
    for player in racing:
        setup = setup.with_meld(name(player), 0) if player in standing.melded else setup
    onward = Game.of(setup)
    for was, now in zip(racing, setup.players, strict=True):
        if points := standing.totals[was] - onward.standing.totals[now.id]:
            onward = onward.add(Adjust(now.id, points))
    return onward
