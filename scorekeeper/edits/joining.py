"""Someone joins a game that is under way."""

from itertools import pairwise

from scorekeeper.edits import turns
from scorekeeper.edits.splicing import is_taken
from scorekeeper.errors import Refused
from scorekeeper.game import by_hand, seating
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Adjust, Join
from scorekeeper.game.seating import NewSeat


def join(game: Game, name: str, seat: NewSeat, head_start: int) -> Game:
    """A newcomer plays as soon as their seat comes round. Someone who left only comes back."""
    game.refuse_if_won()
    known = game.setup.called(name)
    if known and seat.computer:
        raise Refused(f"{name} has a seat in this game already. Give the computer another name.")
    joined = seating.rejoin(game, name, seat)
    if known:
        return joined
    player, latest = joined.setup.player(name).id, game.standing.latest
    joined = with_head_start(joined, player, head_start)
    order = joined.setup.after(latest) if latest and not is_taken(game.turn) else []
    passed_over = order and order.index(player) < order.index(game.turn.player)
    return turns.give(joined, player) if passed_over else joined


def with_head_start(game: Game, player: PlayerId, points: int) -> Game:
    """A team gets the largest of its players' head starts. None may win the game."""
    more, rules = points - _head_start(game, player), game.rules
    if not points or more <= 0 < points:
        return game
    if game.standing.totals[player] + more >= rules.target and not rules.rounds:
        raise Refused(f"{game.setup.name(player)}'s head start would win this game. Lower it.")
    return by_hand.adjust(game, player, more)


def _head_start(game: Game, player: PlayerId) -> int:
    """What this player's side was given before any play, or as one of them joined."""
    actions, side = [move.action for move in game.moves], game.setup.side(player)
    opening = next((i for i, each in enumerate(actions) if not isinstance(each, Adjust)), None)
    given = [*actions[:opening], *(b for a, b in pairwise(actions) if isinstance(a, Join))]
    return sum(e.points for e in given if isinstance(e, Adjust) and e.player in side)
