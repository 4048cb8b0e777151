"""One player across games: their record, and their luck and nerve over the weeks."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from datetime import date, timedelta

from msgspec import Struct

from scorekeeper.analysis.records import Record, goes_by, night_of
from scorekeeper.analysis.review import Review
from scorekeeper.storage.records import Note
from scorekeeper.storage.store import History, Listed, StoreError
from web import people
from web.settings import Settings
from web.views.new_game import known_names
from web.views.nights import RecordView, all_records, averages, record_view

MOST_GAMES = 40  # each is replayed and weighed

Reviews = Callable[[Listed], list[Review]]  # in the order of the game's results


class PlayerPage(Struct):
    record: RecordView
    portrait: str | None
    weeks: list[str]
    average_turn: list[int | None]
    luck: list[int | None]  # points above the usual, in ten throws
    nerve: list[int | None]  # bold choices less careful ones, in a hundred
    notes: str  # all of their entries, as one text
    also_called: list[str]
    others: list[str]  # who have never shared a game with them, and so may be the same person


def player_page(
    name: str, history: History, settings: Settings, reviews: Reviews, notes: list[Note]
) -> PlayerPage:
    own, name = people.key(name, settings), goes_by(name, settings.merged)
    records = {each.name.casefold(): each for each in all_records(history, settings)}
    tables = [
        (e, [people.key(r.name, settings) for r in e.summary.results]) for e in history.counted
    ]
    games = [(each, keys) for each, keys in tables if own in keys]
    by_week = defaultdict[date, list[Review]](list)
    results = []
    thrown = [(e, keys) for e, keys in games if e.summary.results[keys.index(own)].took_a_turn]
    for each, keys in thrown[:MOST_GAMES]:
        night = night_of(each.played)
        week = night - timedelta(night.weekday())
        with suppress(StoreError):
            by_week[week].append(reviews(each)[keys.index(own)])
            results.append((week, each.summary.results[keys.index(own)]))
    weeks = sorted(by_week)
    sums = [_sum(by_week[week]) for week in weeks]
    met = {key for _, keys in games for key in keys}
    return PlayerPage(
        record=record_view(records.get(own) or Record(name), settings),
        portrait=_sum(sums).portrait,
        weeks=[f"{week.day} {week:%b}" for week in weeks],
        average_turn=averages(results, weeks),
        luck=[None if e.luck is None else round(10 * e.luck / e.throws) for e in sums],
        nerve=[_boldness(each) if each.nerve else None for each in sums],
        notes="\n\n".join(each.text for each in notes if not each.removed),
        also_called=[alias for alias in settings.merged if people.key(alias, settings) == own],
        others=[
            its for key, its in known_names(history, settings).items() if key not in met | {own}
        ],
    )


def _sum(reviews: list[Review]) -> Review:
    return Review(*map(sum, zip(*map(astuple, reviews), strict=True)))


def _boldness(its: Review) -> int:
    return round(100 * (its.rolled_on - its.banked_early) / (its.should_bank + its.should_roll))
