"""The one question after play that went unseen: whose turn it is, and what is at stake."""

from scorekeeper.edits import taps
from scorekeeper.game.game import Game
from scorekeeper.referee.asking.questions import LOST
from web.views.shapes import Choice, WhereView


def where_view(game: Game, after_gap: bool) -> WhereView | None:
    """None while the referee knows where the game stands."""
    if game.standing.over or not (game.lost or after_gap):
        return None
    turn, name = game.turn, game.setup.name
    first, *others = game.standing.playing_from(turn.player)
    players = [  # the page gives each the points that are typed
        Choice(f"Still {name(first)}", taps.Resume(first, 0)),
        *(Choice(name(each), taps.Resume(each, 0)) for each in others),
        Choice(f"{name(first)} again", taps.ResumeARoundLater(first, 0)),
    ]
    if game.lost:
        return WhereView(LOST, None, players)
    stake = f"{turn.points:,}" if turn.points else "nothing"
    text = f"I may have missed some play. Is it {name(first)}'s turn, with {stake} at stake?"
    return WhereView(text, taps.Resume(player=first, points=turn.points), players)
