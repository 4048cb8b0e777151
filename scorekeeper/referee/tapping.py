"""Turns what the players do by hand into facts, and gives those to the ruling."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.edits import pen, taps
from scorekeeper.edits.splicing import deeds, moves_of
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Aside, Move, Throw
from scorekeeper.referee import onward
from scorekeeper.referee.decoding import facts
from scorekeeper.referee.decoding.facts import Added, Fact
from scorekeeper.referee.decoding.position import Position
from scorekeeper.referee.decoding.scene import Landing
from scorekeeper.referee.ruling import Ruling, first_open

Follows = Callable[[Game], bool]  # whether the camera scores the felt, in a game that stands so


def take_tap(ruling: Ruling, tap: taps.Change, follows: Follows) -> bool:
    """True if the play was decoded again, and is yet to be shown.

    An answer picks among the hypotheses. Where none bears it out, it is written in as a pen would.
    """
    game = replace(ruling.game, next_id=ruling.window.next_id)
    is_open = any(move.id == taps.move_of(tap) for move in ruling.open.moves)
    if is_open and (answer := facts.answer_in(tap, game)) and ruling.say(answer):
        if isinstance(answer, facts.Threw):
            ruling.game = facts.without_who(game, answer.move)
        return True
    edited = facts.confirmed(tap, game)
    if not edited and isinstance(tap, taps.Edit) and (cut := onward.cut(game, tap)):
        _decode_since(ruling, cut, follows)
        return True
    edited = edited or pen.apply(game, tap)
    take_game(ruling, edited, follows(edited))
    return False


def take_game(ruling: Ruling, game: Game, follows: bool) -> None:
    """Takes a game that the players have made. Unless it `follows`, no dice are waiting."""
    settled = len(game.turns) - len(ruling.open.turns)
    ruling.window.reserve_ids(max(0, game.next_id - ruling.window.next_id))
    if _has_settled_turns(game, ruling) and first_open(game) >= ruling.settled:
        if _take_open(ruling, game.since(ruling.settled), follows):
            ruling.game = game
            return
    elif ruling.settled and settled > 0 and moves_of(game.turns[settled:]) == ruling.open.moves:
        ruling.rebase(game, settled)
        return
    ruling.restart(game, follows)


def confirm_bank(ruling: Ruling) -> None:
    """Takes as a fact a bank that is shown, and that no throw has implied yet."""
    if banks := tuple(move for move in _only_shown(ruling, ruling.open) if move.inferred):
        _tell(ruling, Added(banks), ruling.unshown)


def _take_open(ruling: Ruling, game: Game, follows: bool) -> bool:
    window, latest = ruling.window, ruling.latest
    if latest and latest in window.steps and game.moves == latest.before:  # Undo unsays it
        window.drop(lambda step: step is latest)
        ruling.latest, ruling.shown = None, window.before(ruling.unshown)[0]
        return True
    fact = _between(ruling, ruling.open, game)
    if fact == Added(()):
        return True
    aside = isinstance(fact, Added) and fact.is_aside
    if not follows or (isinstance(fact, Added) and fact.tells_the_dice):
        window.drop(lambda step: isinstance(step, Landing), ruling.unshown)
    window.overrule(game)
    return _tell(ruling, fact, None if aside else ruling.unshown)


def _tell(ruling: Ruling, fact: Fact, place: int | None) -> bool:
    shown = fact.after(ruling.shown.game)
    if not (shown and ruling.say(fact, place)):
        return False
    ruling.shown = ruling.shown.with_position(Position(shown), (), ruling.scene.now)
    return True


def _decode_since(ruling: Ruling, cut: onward.Cut, follows: Follows) -> None:
    head, edited, later = cut
    if not (plays := deeds(later)):
        take_game(ruling, edited, follows(edited))
        return
    window, settled = ruling.window, ruling.settled
    window.reserve_ids(max(0, edited.next_id - window.next_id))
    if window.place(plays[0].id) is not None and _has_settled_turns(edited, ruling):
        window.overrule(edited.since(settled))
        fact = _between(ruling, head.since(settled), edited.since(settled))
        if ruling.say(fact, window.place(plays[0].id)):
            ruling.game = _with_throws_of(edited, ruling.game)
            return
    # There is no evidence for the play since, so its moves are facts like any typed ones.
    ruling.restart(edited, follows=False)
    while later:
        end = next((i for i, move in enumerate(later, 1) if not move.inferred), len(later))
        ruling.say(Added(tuple(later[:end])))
        later = later[end:]


def _between(ruling: Ruling, was: Game, game: Game) -> Fact:
    """The fact that an edit states. What is only shown, and was left alone, is no part of it."""
    only_shown = _only_shown(ruling, was)
    played = [move for move in game.moves if not isinstance(move.action, Aside)]
    alone = [e for e in only_shown if isinstance(e.action, Throw) or [e] == played[-1:]]
    return facts.between(_without(was, only_shown), _without(game, alone))


def _without(game: Game, only_shown: list[Move]) -> Game:
    """With a bank left out, the asides after it lie in its turn, as they do in the hypotheses."""
    moves = [move for move in game.moves if move not in only_shown]
    if bank := next((move for move in only_shown if move.inferred), None):
        later = game.moves[game.moves.index(bank) :]
        moves = [replace(e, turn=bank.turn, player=bank.player) if e in later else e for e in moves]
    return game.with_moves(moves)


def _only_shown(ruling: Ruling, game: Game) -> list[Move]:
    """The moves that no hypothesis has: a bank seen early, and a stray throw in question."""
    known = {move.id for move in ruling.shown.game.moves}
    return [move for move in game.moves if move.id not in known]


def _has_settled_turns(game: Game, ruling: Ruling) -> bool:
    ours, theirs = (each.turns[: ruling.settled] for each in (game, ruling.game))
    return [turn.moves for turn in ours] == [turn.moves for turn in theirs]


def _with_throws_of(edited: Game, game: Game) -> Game:
    """The game with the throws of its edited head, whose questions the edit may have answered."""
    throws = {move.id: move.action for move in edited.moves if isinstance(move.action, Throw)}
    return game.with_moves(replace(e, action=throws.get(e.id, e.action)) for e in game.moves)
