"""Puts other moves in one turn's place. Every other turn keeps its player and its moves."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorekeeper.errors import IllegalMove
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Aside, Bank, Move, Springboard, Stake, TakeTurn, Throw
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.words import count_dice


def spliced(game: Game, turn: Turn, moves: Iterable[Move]) -> Game:
    """The game with these moves in place of the turn's. They may make up no turn, or several."""
    place = game.place(turn)
    earlier, later = moves_of(game.turns[:place]), moves_of(game.turns[place + 1 :])
    return game.with_moves([*earlier, *moves, *later])


def mended(game: Game, turn: Turn, moves: Sequence[Move]) -> Game:
    """The game with these moves as the turn's, and whatever follows from them within that turn."""
    edited = spliced(game, turn, moves)
    edited = refitted(edited, edited.turns[game.place(turn)])
    now = edited.turns[game.place(turn)]
    following = next_played(edited, now)
    if following is None:
        return caught_up(edited, now)
    reopened = turn is game.last_ended and turn.played_out and now.ending == Ending.UNFINISHED
    if reopened and following.throws and not now.why_not_bank:  # as at the table, a throw banks it
        bank = replace(now.moves[-1], id=edited.next_id, action=Bank(inferred=True), accepted=False)
        return spliced(edited, now, [*now.moves, bank])
    return edited


def refitted(game: Game, turn: Turn) -> Game:
    """The game with this turn's keeps and its inferred springboard fitted to its throws."""
    before = game.standings_before[game.place(turn)]
    now, dice = before.open_turn(turn.player), game.rules.dice
    sizes = [_size(move) for move in turn.moves]
    for place, move in enumerate(turn.moves):
        following = next(filter(None, sizes[place + 1 :]), 0)
        if move.action == Springboard(inferred=True) and now.offer:
            if following == dice != now.offer.dice:
                continue
        elif isinstance(move.action, Throw) and sizes[place] and not now.ending:
            if now.offer and not now.begun and now.offer.dice == sizes[place] < dice:
                taken = Move(game.next_id, move.turn, move.player, Springboard(inferred=True))
                now = before.then(now, taken)
            move = replace(move, action=_fitted(now, move, move.action, following))
        now = before.then(now, move)
    return spliced(game, turn, now.moves)


def caught_up(game: Game, turn: Turn) -> Game:
    """The game with this turn as its latest, if no later turn has been played.

    Stray throws and asides that came after it then belong to whoever has the dice now.
    """
    if next_played(game, turn):
        return game
    place = game.place(turn)
    end = max(
        (i + 1 for i in range(place, len(game.turns)) if game.turns[i].ending == Ending.REMOVED),
        default=place + 1,
    )
    moves, notes = moves_of(game.turns[:end]), moves_of(game.turns[end:])
    goes_on = turn.ending == Ending.UNFINISHED and turn.player not in game.standing.left
    if goes_on and end > place + 1:  # past turns that were removed
        own = play_of(turn)
        moves = [*(move for move in moves if move not in own), *own]
    game = game.with_moves(moves)
    for move in notes:
        action = move.action
        miscounted = isinstance(action, Throw) and action.doubts.query == Query.COUNT
        if isinstance(action, Throw) and miscounted and len(action.faces) in game.turn.dice_counts:
            action = replace(action, stray=False).queried(Query.NONE)
        game = game.add(action, move.id)
    return game


def forced(game: Game, throw: Throw, move_id: MoveId) -> Game:
    """The game with this throw in the turn in play, padded with unseen dice if it has too few."""
    refuse_if_too_many(game, throw)
    size = min((size for size in game.turn.dice_counts if size >= len(throw.faces)), default=0)
    query = throw.queried(Query.COUNT) if size > len(throw.faces) else throw
    return game.add(query.padded(size), move_id)


def refuse_if_too_many(game: Game, throw: Throw) -> None:
    if len(throw.faces) > game.rules.dice:
        raise IllegalMove(f"That is {count_dice(len(throw.faces))}. Take out the extra ones first.")


def is_recent(game: Game, turn: Turn) -> bool:
    """Whether no turn has ended since this one."""
    ended = game.last_ended
    return ended is None or game.place(turn) >= game.place(ended)


def next_played(game: Game, turn: Turn) -> Turn | None:
    """The first later turn that someone has taken, and that has not been removed."""
    later = (e for e in game.turns[game.place(turn) + 1 :] if e.ending != Ending.REMOVED)
    return next((each for each in later if is_taken(each)), None)


def is_taken(turn: Turn) -> bool:
    """Whether anyone has begun this turn. Stray throws and asides alone do not begin one."""
    if turn.ending == Ending.TOO_LATE:
        return any(not _is_note(move) for move in turn.moves)
    return turn.begun or any(move.action == TakeTurn() for move in turn.moves)


def moves_of(turns: Iterable[Turn]) -> list[Move]:
    return [move for turn in turns for move in turn.moves]


def play_of(turn: Turn) -> list[Move]:
    return [move for move in turn.moves if not isinstance(move.action, Aside)]


def deeds(moves: Iterable[Move]) -> list[Move]:
    """The moves of play that were seen or entered, and not only inferred from those."""
    return [move for move in moves if not (move.inferred or isinstance(move.action, Aside))]


def asides_of(turn: Turn) -> list[Move]:
    return [move for move in turn.moves if isinstance(move.action, Aside)]


def relabelled(moves: Iterable[Move], turn_id: MoveId, player: PlayerId) -> list[Move]:
    return [replace(move, turn=turn_id, player=player) for move in moves]


def counts(move: Move) -> bool:
    """Whether a move is a throw that counts, and not a stray one."""
    return isinstance(move.action, Throw) and not move.action.stray


def _is_note(move: Move) -> bool:
    return isinstance(move.action, Aside | Throw) and not counts(move)


def _size(move: Move) -> int:
    """The number of dice in a throw that counts, -1 for a stake, and 0 for any other move."""
    if isinstance(move.action, Throw) and counts(move):
        return len(move.action.faces)
    return -isinstance(move.action, Stake)


def _fitted(turn: Turn, move: Move, throw: Throw, following: int) -> Throw:
    """The throw with its named keep lapsed or restored, to fit its faces and the next throw."""
    wanted = throw.lapsed if throw.kept is None else throw.kept
    if wanted is None:
        return throw
    scored = turn.then(replace(move, action=replace(throw, kept=None))).throws[-1]
    fitting = scored.leaving(following) or scored.legal
    if any(keep.faces == tuple(sorted(wanted)) for keep in fitting):
        return replace(throw, kept=wanted, lapsed=None)
    return replace(throw, kept=None, lapsed=wanted)
