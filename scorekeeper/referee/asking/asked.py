"""Notes what the players were asked during a game, as remarks for its scoresheet."""

from collections.abc import Container

from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.referee.asking.questions import questions

RECENT_TURNS = 12  # more than the referee keeps open


class Asked:
    """A question counts even if later evidence answered it."""

    def __init__(self) -> None:
        self.texts: dict[tuple[MoveId, int | None], str] = {}  # by move and die
        self._last: tuple[Game, Container[MoveId]] | None = None

    def note(self, game: Game, waiting: Container[MoveId] = ()) -> None:
        """Takes the game as a screen shows it, with the moves whose questions are held back."""
        if self._last and self._last[0] is game and self._last[1] == waiting:
            return
        self._last = game, waiting
        for each in questions(game.since(-RECENT_TURNS), waiting):
            self.texts[each.move, each.die] = f"asked: {each.in_full}"

    def remarks(self, game: Game) -> dict[MoveId, list[str]]:
        """By move. One that was taken back leaves its question to the next."""
        remarks: dict[MoveId, list[str]] = {}
        ids = [move.id for move in game.moves]
        for (move, _), text in self.texts.items() if ids else ():
            remarks.setdefault(next((e for e in ids if e >= move), ids[-1]), []).append(text)
        return remarks
