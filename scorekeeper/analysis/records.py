"""Each player's record across games."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from enum import StrEnum

from scorekeeper.analysis.summary import Result, Summary

DAWN = timedelta(hours=5)  # a game after midnight belongs to the evening before

Merged = Mapping[str, str]  # other names, case-folded, to the one that a person goes by


class Period(StrEnum):
    TONIGHT = "tonight"
    SEASON = "season"
    ALL = "all"

    def first_night(self, today: date) -> date:
        """Seasons begin in March, June, September and December."""
        if self == Period.SEASON:
            year, month = divmod(today.year * 12 + today.month - 1 - today.month % 3, 12)
            return date(year, month + 1, 1)
        return today if self == Period.TONIGHT else date.min


def night_of(moment: datetime) -> date:
    return (moment.astimezone() - DAWN).date()


def goes_by(name: str, merged: Merged) -> str:
    return merged.get(name.casefold(), name)


@dataclass
class Record:
    name: str
    games: int = 0  # that were played to the end
    wins: int = 0
    turns: int = 0
    farkles: int = 0
    best_turn: int = 0
    banked: int = 0
    streak: int = 0  # wins in a row, up to now
    best_streak: int = 0
    ahead_of: Counter[str] = field(default_factory=Counter)  # games, by the other's folded name
    history: list[tuple[date, Result]] = field(default_factory=list)

    @property
    def average_turn(self) -> int:
        return round(self.banked / self.turns) if self.turns else 0

    def add(self, night: date, result: Result, finished: bool) -> None:
        self.history.append((night, result))
        self.turns += result.turns
        self.farkles += result.farkles
        self.banked += result.banked
        self.best_turn = max(self.best_turn, result.best_turn)
        if finished:
            self.games += 1
            self.wins += result.won
            self.streak = self.streak + 1 if result.won else 0
            self.best_streak = max(self.best_streak, self.streak)


def player_records(games: Iterable[tuple[date, Summary]], merged: Merged) -> list[Record]:
    """The most wins first, from games in the order played. The same name is the same player."""
    records: dict[str, Record] = {}
    for night, summary in games:
        places = []
        for result in summary.results:
            name = goes_by(result.name, merged)
            key = name.casefold()
            record = records.get(key) or records.setdefault(key, Record(name))
            record.name = name
            record.add(night, result, summary.winner is not None)
            places.append(((result.won, result.total), key, record))
        for place, _, record in places if summary.winner else ():
            for other, key, _ in places:
                if place > other:
                    record.ahead_of[key] += 1
    played = (record for record in records.values() if record.turns or record.games)
    return sorted(played, key=lambda record: (-record.wins, -record.average_turn, record.name))
