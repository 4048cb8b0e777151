"""Puts a scoresheet's game on the table, so that the records hold it once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.analysis.records import night_of
from scorekeeper.analysis.summary import Summary, summarise
from scorekeeper.errors import Unknown
from scorekeeper.formats.sheet_reader import ParsedSheet
from scorekeeper.game import seating
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Join, Rename
from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.store import StoreError
from scorekeeper.storage.twins import Likeness, likeness, overtakes
from web import people
from web.live.table import Table
from web.settings import Settings

ENOUGH_TURNS = 2  # to know part of a game by
UNDATED = (
    "The sheet has no date, so it counts as tonight's. A line like 'date: 2026-12-22' dates one."
)
STORED = "That game was here already, so it is open as it stands."
FURTHER = "That game was here already, and now has the sheet's later play. Undo takes that back."
DIFFERS = (
    "The sheet differs from the stored game with its id, which is kept and opened. "
    "To import it as another game, take out its 'id:' line."
)


class Imported(NamedTuple):
    kept: bool  # the stored game stands as it was
    said: str
    warnings: list[str]


def import_sheet(
    table: Table, sheet: ParsedSheet, before_undeleting: Callable[[], None]
) -> Imported:
    """Opens a sheet's game: as a new one, or as the stored game that it repeats or extends.

    `before_undeleting` may raise, to keep a deleted game from coming back.
    """
    with table.records() as autosave:
        if not (twin := _by_id(table, sheet) or _by_play(table, sheet)):
            new = SavedGame.begin(sheet.game.start).edited(sheet.game)
            date = sheet.date or new.played
            table.put(replace(new, id=sheet.id or new.id, started=date, played=date))
            return Imported(False, "" if sheet.date else UNDATED, [])
        if autosave.store.is_deleted(twin.id):
            before_undeleting()
            table.mark_deleted(twin.id, False)
        like = likeness(sheet.game, twin.game)
        if like == Likeness.LATER or (like == Likeness.OTHER and overtakes(sheet.game, twin.game)):
            further = twin.edited(_carried_on(twin.game, sheet.game))
            table.put(replace(further, played=max(twin.played, sheet.date or twin.played)))
            return Imported(False, FURTHER, [])
        table.reopen(twin.id)
        differs = like == Likeness.OTHER
        return Imported(True, "" if differs else STORED, [DIFFERS] * differs)


def _by_id(table: Table, sheet: ParsedSheet) -> SavedGame | None:
    with suppress(Unknown, StoreError):  # the sheet then takes a damaged game's place
        return table.saved(sheet.id) if sheet.id else None
    return None


def _by_play(table: Table, sheet: ParsedSheet) -> SavedGame | None:
    """For a sheet with no id, the stored game with the same people, play and night, if any.

    Summaries rule most games out, so that few are replayed.
    """
    own, settings = summarise(sheet.game), table.now.settings
    listed = (each for each in table.history().games if _begin_alike(own, each.summary))
    for each in sorted(listed, key=lambda each: each.deleted) if not sheet.id else ():
        if sheet.date and not night_of(each.started) <= night_of(sheet.date) <= night_of(
            each.played
        ):
            continue
        with suppress(StoreError):
            saved = table.saved(each.id)
            if _same_people(sheet.game, saved.game, settings):
                like = likeness(sheet.game, saved.game)
                enough = min(_turns(own), _turns(each.summary)) >= ENOUGH_TURNS
                if like == Likeness.SAME or (like != Likeness.OTHER and enough):
                    return saved
    return None


def _begin_alike(one: Summary, other: Summary) -> bool:
    shorter, longer = sorted((one.opening, other.opening), key=len)
    too_short = min(_turns(one), _turns(other)) < ENOUGH_TURNS
    return one.rules == other.rules and shorter == (longer if too_short else longer[: len(shorter)])


def _turns(summary: Summary) -> int:
    return sum(each.turns for each in summary.results)


def _same_people(sheet: Game, stored: Game, settings: Settings) -> bool:
    """Whether each seat has a name that it has had in the stored game."""
    named = [(each.id, each.name) for each in stored.start.players]
    actions = (move.action for move in stored.moves)
    named += [(each.player, each.name) for each in actions if isinstance(each, Join | Rename)]
    known = {(seat, people.key(name, settings)) for seat, name in named}
    return all((each.id, people.key(each.name, settings)) in known for each in sheet.start.players)


def _carried_on(stored: Game, sheet: Game) -> Game:
    """The sheet's moves from the stored set-up, with the sheet's names."""
    game = Game.of(stored.start, sheet.moves, stored.next_id)
    for player in sheet.setup.players:
        if not game.setup.called(player.name):
            game = seating.rename(game, player.id, player.name)
    return game
