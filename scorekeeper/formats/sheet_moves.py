"""Plays the moves of a scoresheet, a line at a time."""

import re
from dataclasses import dataclass, replace

from scorekeeper.errors import IllegalMove, Refused
from scorekeeper.formats.parsing import read_faces, read_name
from scorekeeper.game import by_hand, seating
from scorekeeper.game.game import Game
from scorekeeper.game.moves import (
    Action,
    Bank,
    End,
    KeptBy,
    Springboard,
    Stake,
    TakeTurn,
    Throw,
)
from scorekeeper.game.seating import NewSeat
from scorekeeper.game.setup import Player, read_strength
from scorekeeper.rules.house_rules import OPTIONS
from scorekeeper.rules.points import read_points

WORDS: dict[str, Action] = {
    "bank": Bank(),
    "springboard": Springboard(),
    "end": End(),
}
SEATING = "follows", "partners", "needs", "plays"  # these add to the `join` before them
NAMING = (
    "turn",
    "join",
    "leave",
    "adjust",
    *SEATING[:2],
)  # these take a name, which may hold a colon
MOVES = ("roll", "keep", "score", "stake", "farkle", *NAMING, *SEATING[2:], *WORDS)
# A colon may follow the word, but one that touches a name, as in "join :D", is part of it.
MOVE = re.compile(r"([a-z]*):*(?:\s+:+(?=[\s0-9?]|$))?\s*(.*)", re.IGNORECASE | re.DOTALL)
SCORE = re.compile(r"(.*?)(?:[\s,]*leaving\s*([0-9]{1,3})(?:\s*(?:dice|die))?)?", re.IGNORECASE)
ADJUST = re.compile(r"(.+?)[\s:]*([+\-\u2212\u2013])\s*([0-9][0-9,.'\s]*)")


def split_move(line: str) -> tuple[str, str]:
    found = MOVE.match(line)
    assert found, "the pattern matches any line"
    return found[1].lower(), found[2]


@dataclass(frozen=True)
class Playing:
    """A game that is being read from a sheet. `then` gives it after one more line."""

    game: Game  # holds its last turn or two only, so a line costs the same anywhere
    before_roll: tuple[Game, Throw] | None = None
    before_join: tuple[Game, str, NewSeat] | None = None

    def then(self, line: str) -> "Playing":
        word, rest = split_move(line)
        if word == "keep":
            if self.before_roll is None:
                raise IllegalMove("'keep' must come straight after a 'roll'.")
            game, throw = self.before_roll
            return Playing(game.play(replace(throw, kept=read_faces(rest), kept_by=KeptBy.CHOSEN)))
        if word in SEATING:
            if self.before_join is None:
                raise IllegalMove(f"'{word}' must come straight after a newcomer's 'join'.")
            game, name, seat = self.before_join
            return _joining(game, name, _seat(game, seat, word, rest))
        game = replace(
            self.game, turns=self.game.turns[-1:], standings_before=self.game.standings_before[-1:]
        )
        if word == "roll":
            throw = Throw(read_faces(rest))
            return Playing(game.play(throw), (game, throw))
        if word == "join":
            return _joining(game, read_name(rest), NewSeat())
        return Playing(_played(game, word, rest, line))


def _joining(game: Game, name: str, seat: NewSeat) -> Playing:
    newcomer = None if game.setup.called(name) else (game, name, seat)
    return Playing(seating.join(game, name, seat), before_join=newcomer)


def _seat(game: Game, seat: NewSeat, word: str, rest: str) -> NewSeat:
    if word == "needs":
        return seat._replace(meld=OPTIONS["meld"].value(rest))
    if word == "plays":
        return seat._replace(computer=read_strength(rest))
    other = game.setup.player(read_name(rest)).id
    return seat._replace(after=other) if word == "follows" else seat._replace(teammate=other)


def _played(game: Game, word: str, rest: str, line: str) -> Game:
    if word in ("score", "stake") and (score := SCORE.fullmatch(rest)):
        points, leaving = read_points(score[1]), None if score[2] is None else int(score[2])
        whole = word == "score"
        return game.play(
            by_hand.total(game.rules, points, leaving) if whole else Stake(points, leaving)
        )
    if word == "farkle" and rest.lower() in ("", "later"):
        return game.play(by_hand.farkle(game.turn, later=bool(rest) or None))
    if word == "adjust":
        return _adjust(game, rest)
    if word == "turn":
        return _take_turn(game, game.setup.player(read_name(rest)))
    if word == "leave":
        return seating.leave(game, game.setup.player(read_name(rest)).id)
    if word not in MOVES:
        raise Refused(f"{line[:40]!r} is not a move. The moves are: {', '.join(MOVES)}.")
    if rest:
        raise Refused(f"'{word}' stands alone on its line. Put a # before a remark.")
    return game.play(WORDS[word])


def _between_turns(game: Game, word: str) -> None:
    game.refuse_if_won()
    if game.turn.begun:
        raise IllegalMove(f"'{word}' stands between turns. End this one with 'bank' or 'farkle'.")


def _adjust(game: Game, text: str) -> Game:
    _between_turns(game, "adjust")
    if not (found := ADJUST.fullmatch(text)):
        raise Refused("Write a name, a sign and points, like 'adjust Kit +1000'.")
    points = read_points(found[3]) * (1 if found[2] == "+" else -1)
    return by_hand.adjust(game, game.setup.player(read_name(found[1])).id, points)


def _take_turn(game: Game, player: Player) -> Game:
    _between_turns(game, "turn")
    if player.id in game.standing.left:
        raise IllegalMove(f"{player.name} has left the game. Write 'join {player.name}' first.")
    return game.add(TakeTurn(), opener=player.id)
