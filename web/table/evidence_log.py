"""All that the referee of one game was given, for the report of a misread."""

from collections import deque
from collections.abc import Iterable, Sequence

from scorekeeper import write_sheet
from scorekeeper.game.game import Game
from scorekeeper.referee.evidence import Evidence, Sheet, to_line

MOST_LINES = 100_000  # about four hours of play

Entry = Evidence | tuple[float, Game]  # the second is the game as a tap left it


class EvidenceLog:
    def __init__(self) -> None:
        self.entries: deque[Entry] = deque(maxlen=MOST_LINES)

    def add(self, evidence: Iterable[Evidence]) -> None:
        self.entries += evidence

    def add_tap(self, time: float, game: Game) -> None:
        # Of several taps with nothing seen between them, only the last is noted.
        if self.entries and isinstance(self.entries[-1], tuple):
            self.entries.pop()
        self.entries.append((max(0, time), game))


def as_json_lines(entries: Sequence[Entry]) -> bytes:
    lines = (Sheet(e[0], write_sheet(e[1])) if isinstance(e, tuple) else e for e in entries)
    return b"".join(map(to_line, lines))
