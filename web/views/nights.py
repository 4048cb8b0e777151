"""Game nights: past games, and the players' records over them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime

from msgspec import Struct

from scorekeeper.analysis.records import Period, Record, contenders, night_of, player_records
from scorekeeper.analysis.summary import Result
from scorekeeper.rules.words import ordinal
from scorekeeper.storage.records import Listed, Note, counted
from web.looks import Look
from web.settings import Settings

MOST_POINTS = 30  # on a plot
MOST_RIVALS = 12


class RecordView(Struct):
    name: str
    look: Look
    games: int
    wins: int
    turns: int
    farkles: int
    best_turn: int
    average_turn: int
    streak: int
    best_streak: int


class PastGame(Struct):
    id: str
    started: datetime
    played: datetime
    deleted: bool
    rules: str
    winner: str | None
    over: bool
    place: str | None  # what was played for, if not the win
    scores: list[tuple[str, int]]
    notes: int


class PastGames(Struct):
    games: list[PastGame]
    records: list[RecordView]


class Nights(Struct):
    games: int
    since: date | None
    records: list[RecordView]
    occasions: list[str]
    averages: list[list[int | None]]  # of the first records' turns, on each occasion


def past_games_view(history: list[Listed], settings: Settings, notes: Iterable[Note]) -> PastGames:
    noted, games = Counter(note.game for note in notes if not note.removed), []
    for each in history:
        its, scores = each.summary, [(e.name, e.total) for e in each.summary.results]
        place = ordinal(its.for_place) if its.for_place > 1 else None
        games.append(
            PastGame(*each[:4], its.rules, its.winner, its.over, place, scores, noted[each.id])
        )
    records = [record_view(each, settings) for each in all_records(history, settings)]
    return PastGames(games, records)


def all_records(history: list[Listed], settings: Settings) -> list[Record]:
    games = ((each.played, each.summary) for each in reversed(counted(history)))
    return player_records(games, settings.people.names)


def nights(history: list[Listed], period: Period, settings: Settings) -> Nights:
    first = period.first_night(night_of(datetime.now()))
    dated = ((night_of(each.played), each) for each in reversed(counted(history)))
    last = date.max if period == Period.ALL else date.today()  # a typed date can be any
    games = [
        (night, each)
        for night, each in dated
        if first <= night <= last and contenders(each.summary, settings.people.names)
    ]
    by_month = len({night for night, _ in games}) > MOST_POINTS and period == Period.ALL
    occasions = [
        each.played if period == Period.TONIGHT else night.replace(day=1) if by_month else night
        for night, each in games
    ]
    summaries = (each.summary for _, each in games)
    records = player_records(zip(occasions, summaries, strict=True), settings.people.names)
    rivals, shown = records[:MOST_RIVALS], sorted(set(occasions))[-MOST_POINTS:]
    return Nights(
        games=len(games),
        since=first if period == Period.SEASON else None,
        records=[record_view(each, settings) for each in records],
        occasions=[_label(each, by_month) for each in shown],
        averages=[averages(each.history, shown) for each in rivals],
    )


def record_view(record: Record, settings: Settings) -> RecordView:
    figures = (getattr(record, name) for name in RecordView.__struct_fields__[2:])
    return RecordView(record.name, settings.people.looks([record.name])[0], *figures)


def averages(history: Iterable[tuple[date, Result]], shown: list[date]) -> list[int | None]:
    banked, turns = defaultdict[date, int](int), defaultdict[date, int](int)
    for occasion, result in history:
        banked[occasion] += result.banked
        turns[occasion] += result.turns
    return [round(banked[each] / turns[each]) if turns[each] else None for each in shown]


def _label(occasion: date, by_month: bool) -> str:
    if isinstance(occasion, datetime):
        return f"{occasion.astimezone():%H:%M}"
    return f"{occasion:%b %Y}" if by_month else f"{occasion.day} {occasion:%b}"
