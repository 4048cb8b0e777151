"""Lists, opens, deletes and merges stored games. Any of them may be the one on the table."""

from dataclasses import replace

from scorekeeper.errors import Stale
from scorekeeper.storage.records import Listed, StoredGame
from web.saving.backup import Backup
from web.table.table import Table


def history(table: Table) -> list[Listed]:
    with table.records() as autosave:
        pass  # a long list is read outside the lock
    return autosave.history()


def reopen(table: Table, game_id: str) -> None:
    with table.records() as autosave:
        if autosave.store.is_deleted(game_id):
            raise Stale("That game has been deleted. Bring it back first.")
        table.set_game(table.saved(game_id))


def mark_deleted(table: Table, game_id: str, deleted: bool) -> None:
    with table.records() as autosave:
        autosave.mark_deleted(game_id, deleted)
        if deleted and table.now.saved and table.now.saved.id == game_id:
            table.set_game(None)


def merge(table: Table, backup: Backup) -> str:
    """Takes in a backup, and says what came of it."""
    with table.records() as autosave:
        said = autosave.merge(backup)
        table.now = replace(table.now, loads=table.now.loads + 1)
        if was := table.play and table.play.saved:
            stored = autosave.load(was.id)
            if autosave.store.is_deleted(was.id):
                table.set_game(None)
            elif StoredGame.of(stored) != StoredGame.of(was):
                # No screen that shows the old version may take it for the new.
                table.set_game(replace(stored, replaced=was.revision + 1))
        return said
