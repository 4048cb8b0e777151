"""Each player's record across games."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from enum import StrEnum

from scorekeeper.analysis.summary import Result, Summary

DAWN = timedelta(hours=5)  # a game after midnight belongs to the evening before

Names = Mapping[str, str]  # what each person goes by, under their id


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


def goes_by(result: Result, names: Names) -> str:
    return names.get(result.person, result.name)


def contenders(summary: Summary, names: Names) -> dict[str, Result]:
    """The results that count in the records, by the name that each player goes by.

    A game counts for all who took a turn, provided that two sides did, or that one won by the dice
    before the other's first. Playing on for a place counts for nobody. A computer has no record,
    and is no rival.
    """
    people: dict[str, Result] = {}
    humans = (each for each in summary.results if not each.computer)
    for result in sorted(humans, key=lambda e: (not e.took_a_turn, not e.won)):
        people.setdefault(goes_by(result, names).casefold(), result)
    rivals = (e for e in people.values() if e.took_a_turn or summary.won_by_a_turn)
    if len({each.side or each.name for each in rivals}) < 2 or summary.for_place > 1:
        return {}
    return {goes_by(each, names): each for each in people.values() if each.took_a_turn}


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


def player_records(games: Iterable[tuple[date, Summary]], names: Names) -> list[Record]:
    """Each player's record, the most wins first, from games in the order played."""
    records: dict[str, Record] = {}
    for night, summary in games:
        for name, result in contenders(summary, names).items():
            key = name.casefold()
            record = records.get(key) or records.setdefault(key, Record(name))
            record.name = name
            record.add(night, result, summary.winner is not None)
    return sorted(
        records.values(), key=lambda record: (-record.wins, -record.average_turn, record.name)
    )
