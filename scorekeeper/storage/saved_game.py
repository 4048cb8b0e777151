"""One game with its identity, its dates and its journal."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum

from scorekeeper.analysis.summary import Summary, summarise
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Join, Leave, Rename, TakeTurn
from scorekeeper.game.setup import Setup
from scorekeeper.storage.journal import Edit, Entry, Journal


class Source(StrEnum):
    """Where a game's first step came from."""

    TABLE = "table"
    SHEET = "sheet"
    UNDATED_SHEET = "undated sheet"  # so its date is only that of the import


@dataclass(frozen=True)
class SavedGame:
    id: str
    started: datetime  # UTC
    played: datetime  # when play last went on; mending an old game does not move it
    game: Game
    journal: Journal
    entries: tuple[Entry, ...] = ()
    stored: int = 0  # how many of them have reached the disk
    source: Source = Source.TABLE
    people: Mapping[str, str] = field(default_factory=dict)  # their ids, by `seat`
    replaced: int = 0  # the revisions of other versions of it, which screens may still show

    @classmethod
    def begin(cls, setup: Setup) -> "SavedGame":
        now = datetime.now(UTC)
        return cls(secrets.token_hex(6), now, now, Game.of(setup), Journal())

    @property
    def revision(self) -> int:
        return self.journal.revision + self.replaced

    @property
    def is_as_imported(self) -> bool:
        return self.source != Source.TABLE and len(self.journal.undos) == 1

    @property
    def summary(self) -> Summary:
        seats = ((each.id, seat(each.id, each.name)) for each in self.game.setup.players)
        return summarise(self.game, {player: self.people.get(its, "") for player, its in seats})

    def edited(self, game: Game) -> "SavedGame":
        """This game with one more journal entry, which leads to `game`; or itself if equal."""
        edit = Edit.between(self.journal.moves, tuple(game.moves))
        if not (edit.removed or edit.added):
            return self
        goes_on = not self.game.standing.over and plays_on(edit, self.journal)
        return replace(self._then(edit, game), played=datetime.now(UTC) if goes_on else self.played)

    def undone(self) -> "SavedGame":
        """The game after Undo. An import came as one step, and is undone a move at a time."""
        plays = (e for e in self.journal.moves if not (e.inferred or e.action == TakeTurn()))
        return self._then(
            "undo move" if self.is_as_imported and [*plays][1:] else "undo", self.game
        )

    def redone(self) -> "SavedGame":
        return self._then("redo", self.game)

    def _then(self, entry: Entry, near: Game) -> "SavedGame":
        journal = self.journal.then(entry)
        game = near.with_moves(journal.moves)
        return replace(self, game=game, journal=journal, entries=(*self.entries, entry))


def seat(player: PlayerId, name: str) -> str:
    """A seat under one of its names. Renaming it may give it to another person."""
    return f"{player}:{name}"


def names_of(game: Game) -> list[tuple[PlayerId, str]]:
    """Every name that each person's seat has had, the earliest first."""
    named = [(each.id, each.name) for each in game.start.players]
    actions = (move.action for move in game.moves)
    named += [(each.player, each.name) for each in actions if isinstance(each, Join | Rename)]
    return [(player, name) for player, name in named if not game.setup.strength(player)]


def plays_on(entry: Entry, journal: Journal) -> bool:
    """Whether this next entry is new play at the end of the game."""
    if not isinstance(entry, Edit) or entry.start + entry.removed < len(journal.moves):
        return False
    new = (move.action for move in entry.added[-1:] if move.id >= journal.next_id)
    return any(not isinstance(action, Join | Leave | Rename) for action in new)
