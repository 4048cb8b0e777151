"""The referee of the game on the table, and the record of all that it has heard."""

from collections import deque
from collections.abc import Sequence

from scorekeeper import write_sheet
from scorekeeper.game.game import Game
from scorekeeper.referee.evidence import Clock, Evidence, Sheet, to_line
from scorekeeper.referee.referee import Referee

MOST_LINES = 100_000  # about four hours of play


class Refereeing:
    def __init__(self, game: Game) -> None:
        self.referee = Referee(game)
        self._lines: deque[Evidence | tuple[float, Game]] = deque(maxlen=MOST_LINES)
        if game.turns:
            self._lines.append((0, game))

    def hear(self, time: float, evidence: Sequence[Evidence]) -> None:
        self._lines += evidence
        self.referee.hear(time, evidence)

    def obey(self, game: Game, settles: bool) -> None:
        # Of several taps with nothing seen between them, only the last is noted.
        if self._lines and isinstance(self._lines[-1], tuple):
            self._lines.pop()
        self._lines.append((max(0, self.referee.now), game))
        self.referee.obey(game, settles)

    def restart(self, game: Game) -> None:
        self.referee = Referee(game)

    def record(self) -> list[Evidence | tuple[float, Game]]:
        return [*self._lines, Clock(max(0, self.referee.now))]


def as_json_lines(record: Sequence[Evidence | tuple[float, Game]]) -> bytes:
    lines = (Sheet(e[0], write_sheet(e[1])) if isinstance(e, tuple) else e for e in record)
    return b"".join(map(to_line, lines))
