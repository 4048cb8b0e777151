"""Stores a scoresheet's game, so that the records hold it once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.errors import Stale, Unknown
from scorekeeper.formats.sheet_reader import ParsedSheet
from scorekeeper.game import seating
from scorekeeper.game.game import Game
from scorekeeper.storage.saved_game import SavedGame, Source
from scorekeeper.storage.twins import Kinship, Likeness, begin_alike, kinship, likeness, overtakes
from web.records import past_games
from web.table.table import Table

UNDATED = (
    "The sheet has no date, so it counts as tonight's. A line like 'date: 2026-12-22' dates one."
)
STORED = "That game was here already."
DATED = "It now has the sheet's date."
FURTHER = "That game was here already, and now has the sheet's play. Undo takes that back."
BACK = "It had been deleted, and is back."
LEFT_ALONE = "It is under Past games, and the game in play is left alone."
DIFFERS = (
    "The sheet differs from the stored game with its id, which is kept. "
    "To import it as another game, take out its 'id:' line."
)


class Imported(NamedTuple):
    game: str
    kept: bool  # the stored game's play stands as it was
    said: str
    warnings: list[str]


def import_sheet(
    table: Table, sheet: ParsedSheet, answer: str | None, before_undeleting: Callable[[], None]
) -> Imported:
    """Stores a sheet's game: as a new one, or as the stored game that it repeats or extends.

    The `answer` is "same" or "new", if the family has been asked.
    `before_undeleting` may raise, to keep a deleted game from coming back.
    """
    new = SavedGame.begin(sheet.game.start).edited(sheet.game)
    date, source = sheet.date or new.played, Source.SHEET if sheet.date else Source.UNDATED_SHEET
    new = replace(new, id=sheet.id or new.id, started=date, played=date, source=source)
    with table.records() as autosave:
        twin = _by_id(table, new.id) if sheet.id else _by_play(table, new, answer)
        saved, said, warnings = new, [UNDATED * (not sheet.date)], list[str]()
        if twin:
            saved, said, warnings = _updated(twin, new, answer)
        if twin and autosave.store.is_deleted(twin.id):
            before_undeleting()
            past_games.mark_deleted(table, twin.id, False)
            said.append(BACK)
        is_busy = (live := table.now.saved) and live.id != saved.id and _is_in_play(live)
        table.put(saved, on_table=not is_busy)
        kept = bool(twin and saved.entries == twin.entries)
        return Imported(
            saved.id, kept, " ".join([*said, LEFT_ALONE * bool(is_busy)]).strip(), warnings
        )


def _is_in_play(saved: SavedGame) -> bool:
    return bool(saved.game.turns) and not (saved.game.standing.over or saved.is_as_imported)


def _updated(
    twin: SavedGame, new: SavedGame, answer: str | None
) -> tuple[SavedGame, list[str], list[str]]:
    """The stored game with whatever the sheet adds, what to say of that, and any warning."""
    like, said, saved = likeness(new.game, twin.game), [STORED], twin
    amends = like == Likeness.OTHER and (answer == "same" or overtakes(new.game, twin.game))
    if like == Likeness.LATER or amends:
        played = max(twin.played, new.played) if new.source == Source.SHEET else twin.played
        saved, said = (
            replace(twin.edited(_carried_on(twin.game, new.game)), played=played),
            [FURTHER],
        )
    elif like == Likeness.OTHER:
        return twin, [], [DIFFERS]
    if (twin.source, new.source) == (Source.UNDATED_SHEET, Source.SHEET):
        saved = replace(saved, started=new.started, played=new.played, source=new.source)
        said.append(DATED)
    return saved, said, []


def _by_id(table: Table, game_id: str) -> SavedGame | None:
    with suppress(Unknown):
        return table.saved(game_id)
    return None


def _by_play(table: Table, new: SavedGame, answer: str | None) -> SavedGame | None:
    """The stored game that a sheet with no id is, if any. It raises `Stale` if it must ask."""
    own, key, unclear = new.summary, table.now.settings.people.key, None
    listed = (each for each in past_games.history(table) if begin_alike(own, each.summary))
    for each in sorted(listed, key=lambda each: each.deleted) if answer != "new" else ():
        if (kin := kinship(new, saved := table.saved(each.id), key)) == Kinship.SAME:
            return saved
        if kin == Kinship.UNCLEAR and not (unclear or each.deleted):
            unclear = each
    if unclear and not answer:
        totals = ", ".join(f"{each.total:,}" for each in unclear.summary.results)
        raise Stale(
            f"This sheet is much like the game of {unclear.described}, which stands at {totals}. "
            "Is it the same game?"
        )
    return table.saved(unclear.id) if unclear else None


def _carried_on(stored: Game, sheet: Game) -> Game:
    """The sheet's moves from the stored set-up, with the sheet's names."""
    game = Game.of(stored.start, sheet.moves, stored.next_id)
    for player in sheet.setup.players:
        if not game.setup.called(player.name):
            game = seating.rename(game, player.id, player.name)
    return game
