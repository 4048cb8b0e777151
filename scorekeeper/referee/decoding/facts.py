"""What the players have said. A fact rules hypotheses out, and brings the others into line.

Each has `after`, which gives a game as it is once the fact has been said, or None if it cannot be.
"""

from dataclasses import dataclass, replace

from scorekeeper.edits import corrections, taps, turns
from scorekeeper.edits.splicing import counts, forced
from scorekeeper.game.continuations import explain
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import NO_MOVE, MoveId, PlayerId
from scorekeeper.game.moves import (
    Aside,
    Bank,
    Farkle,
    Move,
    Stake,
    TakeTurn,
    Throw,
    Total,
    with_crossed_out,
)
from scorekeeper.game.turn import STOPPED, Ending, Turn


@dataclass(frozen=True)
class Scored:
    """A player's turn came to these points, or with None to a farkle."""

    player: PlayerId
    follows: MoveId  # the last throw of the turn before: theirs is the first that they end later
    points: int | None

    @classmethod
    def of(cls, game: Game, turn: Turn, points: int | None) -> "Scored":
        earlier = (_last_throw(each) for each in reversed(game.turns[: game.place(turn)]))
        return cls(turn.player, next(filter(None, earlier), NO_MOVE), points)

    def turn(self, game: Game) -> Turn | None:
        own = (turn for turn in game.turns if turn.player == self.player and turn.begun)
        return next((each for each in own if _last_throw(each) > self.follows), None)

    def holds(self, game: Game) -> bool:
        turn = self.turn(game)
        return turn is not None and _came_to(turn, self.points)

    def may_come_to_hold(self, game: Game, _: MoveId) -> bool:
        """Until the next turn begins, a late die may still change this one."""
        turn = self.turn(game)
        closed = turn and any(each.throws for each in game.turns[game.place(turn) + 1 :])
        return not closed or self.holds(game)

    def after(self, game: Game) -> Game | None:
        turn = self.turn(game)
        return _ended_with(game, turn, self.points) if turn else None


@dataclass(frozen=True)
class Threw:
    """These dice were this player's throw, or with None nobody's."""

    move: MoveId
    player: PlayerId | None

    def holds(self, game: Game) -> bool:
        throwers = (e.player for e in game.moves if e.id == self.move and counts(e))
        return next(throwers, None) == self.player

    def may_come_to_hold(self, game: Game, decoded: MoveId) -> bool:
        return decoded < self.move or self.holds(game)

    def after(self, game: Game) -> Game | None:
        return without_who(game, self.move) if self.holds(game) else None


@dataclass(frozen=True)
class Added:
    """These moves came next: a press of Bank, a typed throw, a new name."""

    moves: tuple[Move, ...]
    flaws: int = 0  # that the players saw them bring, as when a turn is left unfinished

    @property
    def is_aside(self) -> bool:
        return all(isinstance(move.action, Aside) for move in self.moves)

    @property
    def tells_the_dice(self) -> bool:
        """Whether it stands for any throw that has landed, and is not on the scorepad yet."""
        return any(isinstance(e.action, Throw | Total | Farkle | Stake) for e in self.moves)

    def after(self, game: Game) -> Game | None:
        if {move.id for move in self.moves} & {move.id for move in game.moves}:
            return None
        as_made = game
        for move in self.moves:
            as_made = _added(as_made, move)
        if as_made.flaws <= game.flaws + self.flaws or self.is_aside:
            return as_made
        for move in (each for each in self.moves if not each.inferred):
            game = _inferred_anew(game, move)
        return game


@dataclass(frozen=True)
class Replaced:
    """An edit: the `old` run of moves was wrong, and the `new` one is right."""

    old: tuple[Move, ...]
    new: tuple[Move, ...]

    def after(self, game: Game) -> Game | None:
        moves = game.moves
        start = next((i for i, move in enumerate(moves) if move.id == self.old[0].id), len(moves))
        own, later = moves[start : start + len(self.old)], moves[start + len(self.old) :]
        others = {move.id for move in (*moves[:start], *later)}
        if [*map(_gist, own)] != [*map(_gist, self.old)] or others & {e.id for e in self.new}:
            return None
        # A hypothesis may give the same moves to another turn, of which the edit says nothing.
        labels = {(a.turn, a.player): b for a, b in zip(self.old, own, strict=True)}
        like = ((move, labels.get((move.turn, move.player), move)) for move in self.new)
        new = (replace(move, turn=its.turn, player=its.player) for move, its in like)
        edited = game.with_moves([*moves[:start], *new, *later])
        return (
            edited if edited.turns or not game.standings_before[0].turns else None
        )  # it needs a standing


Answer = Scored | Threw
Fact = Answer | Added | Replaced


def answer_in(tap: taps.Change, game: Game) -> Answer | None:
    """The fact that a tap states, if it leaves the referee to work out what follows from it."""
    if isinstance(tap, taps.Threw) and game.throw(tap.move):
        return Threw(tap.move, tap.player)
    turn = _scored_turn(tap, game)
    return Scored.of(game, turn, _points(tap)) if turn and turn.throws else None


def confirmed(tap: taps.Change, game: Game) -> Game | None:
    """The game with a turn's questions closed, if an answer gives the score that it has."""
    turn = _scored_turn(tap, game)
    return _ended_with(game, turn, _points(tap)) if turn else None


def without_who(game: Game, move: MoveId) -> Game:
    """The game with the question closed of who made this throw."""
    throw = game.throw(move)
    if not (throw and (throw.stray or throw.doubts.throwers)):
        return game
    sure = replace(throw, doubts=replace(throw.doubts, throwers=()))
    return game.change(move, sure.queried(Query.NONE) if throw.stray else sure)


def between(was: Game, game: Game) -> Added | Replaced:
    """The fact that turns one game into another."""
    old, new = was.moves, game.moves
    shorter = min(len(old), len(new))
    start = next((i for i in range(shorter) if old[i] != new[i]), shorter)
    if start == len(old):
        added = Added(tuple(new[start:]), max(0, game.flaws - was.flaws))
        again = added.after(was)
        if not old or added.is_aside or (again and again.moves == new):
            return added
        start -= 1  # they did not simply come next, as when a throw is put into an ended turn
    same = next((i for i in range(shorter - start) if old[-1 - i] != new[-1 - i]), shorter - start)
    same -= start + same == len(old)  # moves that are only put in are placed by the next one
    return Replaced(tuple(old[start : len(old) - same]), tuple(new[start : len(new) - same]))


def _scored_turn(tap: taps.Change, game: Game) -> Turn | None:
    """The turn of which a tap gives the score, and nothing more."""
    match tap:
        case taps.Farkle() | taps.Total(leaving=None | 0) if tap.move and tap.onward:
            return game.find(tap.move)[0]
    return None


def _points(tap: taps.Change) -> int | None:
    return tap.points if isinstance(tap, taps.Total) else None


def _came_to(turn: Turn, points: int | None) -> bool:
    if points is None:
        return turn.ending == Ending.FARKLE
    stopped_at = turn.ending in STOPPED and turn.points == points
    return stopped_at or (turn.ending is not None and turn.score == points)


def _ended_with(game: Game, turn: Turn, points: int | None) -> Game | None:
    """The game with this turn accepted, if it comes to that. A score says that a turn is over."""
    place = game.place(turn)
    if turn.maybe_farkle:
        game = corrections.accept_turn(game, turn)
    elif not (_came_to(turn, points) or turn.why_not_bank):
        if turn.ending == Ending.UNFINISHED:
            game = turns.finish(game, turn.moves[0].id)
        elif not turn.ending:
            game = game.add(Bank())
    turn = game.turns[place]
    return corrections.accept_turn(game, turn) if _came_to(turn, points) else None


def _last_throw(turn: Turn) -> MoveId:
    """Even one that is crossed out. Only the ids of throws are in the order of play."""
    return max((move.id for move in with_crossed_out(turn.moves) if counts(move)), default=NO_MOVE)


def _gist(move: Move) -> object:
    """A move, less the referee's questions and whatever it has guessed from later play."""
    action = move.action
    return move.id, (action.faces, action.stray) if isinstance(action, Throw) else action


def _added(game: Game, move: Move) -> Game:
    opened = all(turn.moves[0].turn != move.turn for turn in game.turns)
    takes_over = isinstance(move.action, TakeTurn | Stake) or (
        game.turn.maybe_farkle and counts(move)
    )
    game = replace(game, next_id=move.turn if opened else move.id)
    return game.add(move.action, move.id, move.player if opened and takes_over else None)


def _inferred_anew(game: Game, move: Move) -> Game:
    """The game with a move that was made when it stood otherwise."""
    action = move.action
    if isinstance(action, Throw) and counts(move) and not game.standing.over:
        seen = replace(action, faces=action.seen).queried(Query.NONE)
        for throw in (action, seen):
            if explained := explain(game, throw, move.id):
                return explained
        if len(action.faces) <= game.rules.dice:
            return forced(game, action, move.id)
    if isinstance(action, Bank) and not game.turn.throws:
        return game
    if isinstance(action, Total | TakeTurn) and not game.turn.why_not_bank:
        game = game.add(Bank(inferred=True))
    return _added(game, move)
