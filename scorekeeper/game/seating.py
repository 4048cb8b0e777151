"""Players join, leave and change their names. Each is a move, so Undo takes it back."""

from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Join, Leave, Rename, Strength
from scorekeeper.game.setup import MOST_PLAYERS
from scorekeeper.names import checked_name


class NewSeat(NamedTuple):
    """How a newcomer joins. By default they sit last, in no team, with the usual meld."""

    after: PlayerId | None = None
    teammate: PlayerId | None = None  # whose total they then share
    meld: int | None = None
    computer: Strength | None = None


LAST_SEAT = NewSeat()


def join(game: Game, name: str, seat: NewSeat = LAST_SEAT) -> Game:
    """The game with a newcomer in this seat. Someone who left gets their seat and score back."""
    for other in (seat.after, seat.teammate):
        if other is not None:
            game.setup.name(other)  # refuses a stranger
    name, known = checked_name(name, "The new player"), game.setup.called(name)
    if known and known.id not in game.standing.left:
        raise Refused(f"{known.name} is playing already. Add an initial to the new name.")
    if not known and len(game.setup.players) >= MOST_PLAYERS:
        raise Refused(f"A game takes at most {MOST_PLAYERS} players.")
    newcomer = PlayerId(max(each.id for each in game.setup.players) + 1)
    return game.add(Join(known.id, known.name) if known else Join(newcomer, name, *seat))


def rejoin(game: Game, name: str, seat: NewSeat = LAST_SEAT) -> Game:
    """As `join`, but a player's `Leave` is simply taken out where that changes no score."""
    joined, known = join(game, name, seat), game.setup.called(name)
    leaves = [move for move in game.moves if known and move.action == Leave(known.id)]
    if not leaves:
        return joined
    stayed = game.with_moves(move for move in game.moves if move is not leaves[-1])
    same = (stayed.standing.totals, stayed.flaws) == (game.standing.totals, game.flaws)
    return stayed if same and not stayed.standing.over else joined


def leave(game: Game, player: PlayerId) -> Game:
    """The game after a player leaves.

    Their score stands, and a turn of theirs ends with nothing.
    """
    playing = game.standing.playing
    if player not in playing:
        raise Refused(f"{game.setup.name(player)} has left already.")
    if len(playing) == 1:
        raise Refused("The last player cannot leave. Start a new game instead.")
    return game.add(Leave(player))


def rename(game: Game, player: PlayerId, name: str) -> Game:
    name, namesake = checked_name(name, game.setup.name(player)), game.setup.called(name)
    if namesake and namesake.id != player:
        raise Refused(f"Two players would be called {namesake.name}. Add an initial.")
    return game if name == game.setup.name(player) else game.add(Rename(player, name))
