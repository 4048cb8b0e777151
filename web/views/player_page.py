"""One player across games: their record, their portrait, and whom they usually beat."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta

from msgspec import Struct

from scorekeeper.analysis.records import Record, contenders, goes_by, night_of
from scorekeeper.storage.records import Listed, counted
from scorekeeper.storage.store import StoreError
from solver.review.form import Forms
from web.settings import Settings
from web.views import portraits
from web.views.nights import RecordView, all_records, averages, record_view

MOST_GAMES = 150  # each is replayed, once
MOST_SECONDS = 1.0  # for one answer; the page asks again for the rest
MOST_RIVALS = 6
USUALLY = 3, 0.6  # games together, and the share of those

FormsOf = Callable[[Listed, int], Forms]  # of the player at a place in the game's results


class PlayerPage(Struct):
    record: RecordView
    portrait: str | None
    story: list[str]
    rivals: list[str]
    weeks: list[str]
    average_turn: list[int | None]
    waiting: int  # games that are not in the story yet
    also_called: list[str]
    others: list[str]  # who have never shared a game with them, and so may be the same person


def player_page(
    name: str, history: list[Listed], settings: Settings, forms_of: FormsOf
) -> PlayerPage:
    people = settings.people
    own, name = people.key(name), people.goes_by(name)
    records = {each.name.casefold(): each for each in all_records(history, settings)}
    record = records.get(own) or Record(name)
    tables = [
        (e, [goes_by(r, people.names).casefold() for r in e.summary.results])
        for e in counted(history)
    ]
    games = [(each, keys) for each, keys in tables if own in keys]
    thrown = [
        (each, seat)
        for each, keys in games
        if (its := each.summary.results[seat := keys.index(own)]).took_a_turn and not its.computer
    ][:MOST_GAMES]
    results = [(_week(each), each.summary.results[seat]) for each, seat in thrown]
    weeks, forms = sorted(dict(results)), list[Forms]()
    until, waiting = time.monotonic() + MOST_SECONDS, len(thrown)
    while waiting and time.monotonic() < until:
        with suppress(StoreError):
            forms.append(forms_of(*thrown[-waiting]))
        waiting -= 1
    met = {key for _, keys in games for key in keys}
    return PlayerPage(
        record=record_view(record, settings),
        portrait=portraits.character(sum(forms, Forms()).whole),
        story=list(_story(record.name, forms)),
        rivals=list(_rivals(record.name, [each for each, _ in games], settings)),
        weeks=[f"{week.day} {week:%b}" for week in weeks],
        average_turn=averages(results, weeks),
        waiting=waiting,
        also_called=people.aliases(name),
        others=sorted({e for e in people.names.values() if e.casefold() not in met | {own}}),
    )


def _week(game: Listed) -> date:
    night = night_of(game.played)
    return night - timedelta(night.weekday())


def _story(name: str, games: list[Forms]) -> Iterator[str]:
    if (forms := sum(games, Forms())).whole.turns:
        yield from portraits.habits(name, forms)
        yield from portraits.lately(name, [each.whole for each in games])
        yield portraits.luck(name, forms.whole)


def _rivals(name: str, games: list[Listed], settings: Settings) -> Iterator[str]:
    """How often they have finished ahead of each of those whom they play most."""
    met, ahead, behind, names = Counter[str](), Counter[str](), Counter[str](), dict[str, str]()
    for game in (each for each in games if each.summary.winner):
        results = contenders(game.summary, settings.people.names)
        own = next((e for its, e in results.items() if its.casefold() == name.casefold()), None)
        for rival, its in results.items():
            if own and its is not own and not (own.side and own.side == its.side):
                key = names.setdefault(rival.casefold(), rival)
                met[key] += 1
                ahead[key] += (own.won, own.total) > (its.won, its.total)
                behind[key] += (own.won, own.total) < (its.won, its.total)
    for rival, count in sorted(met.most_common(MOST_RIVALS), key=lambda e: -ahead[e[0]] / e[1]):
        (wins, first), (_, second) = sorted(
            [(ahead[rival], name), (behind[rival], rival)], key=lambda each: -each[0]
        )
        games_won = f"{wins} of their {count} games" if count > 1 else "their one game"
        if count >= USUALLY[0] and wins >= USUALLY[1] * count:
            yield f"{first} usually beats {second}, and finished ahead in {games_won}."
        elif wins:
            yield f"{first} finished ahead of {second} in {games_won}."
