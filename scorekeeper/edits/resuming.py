"""The players say where the game stands, after play that nobody recorded."""

from scorekeeper.errors import Refused
from scorekeeper.game.doubts import ABOUT_UNSEEN_PLAY, Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Stake, TakeTurn, Throw


def resume(game: Game, player: PlayerId, stake: Stake, a_round_later: bool = False) -> Game:
    """The game with this player in turn, and this much at stake.

    The turns that went unseen on the way are left unfinished, so each is asked about.
    """
    game.refuse_if_won()
    order = game.standing.playing_from(game.turn.player)
    if player not in order:
        raise Refused(f"{game.setup.name(player)} has left the game, and must join it again first.")
    passed = order[: order.index(player) or len(order) * a_round_later]
    agreed = not (passed or game.lost) and stake.points == game.turn.points
    for move in game.moves if agreed else game.turn.moves:
        throw = move.action
        if isinstance(throw, Throw) and (throw.stray or throw.doubts.query in ABOUT_UNSEEN_PLAY):
            game = game.change(move.id, throw.queried(Query.NONE))
    if agreed:
        return game
    for unseen in passed:
        if not (unseen == order[0] and game.turn.begun):
            game = game.add(Stake(0), opener=None if unseen == order[0] else unseen)
    if passed:
        game = game.add(TakeTurn(), opener=player)
    if game.standing.over or not (stake.points or game.turn.begun):
        return game
    return game.play(stake if stake.points else Stake(0))
