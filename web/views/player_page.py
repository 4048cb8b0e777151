"""One player across games: their record, and their luck and nerve over time."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta

from msgspec import Struct

from scorekeeper.analysis.records import Record, goes_by, night_of
from scorekeeper.storage.records import Note
from scorekeeper.storage.store import History, Listed, StoreError
from solver.review import Form, Nerve
from web import people
from web.settings import Settings
from web.views.new_game import known_names
from web.views.nights import RecordView, all_records, averages, record_view

MOST_GAMES = 150  # each is replayed and weighed, once
MOST_SECONDS = 1.0  # for one answer; the page asks again for the rest
CLEARLY = 2  # standard errors
STYLES = {
    "bold": "bolder than the odds",
    "careful": "more careful than the odds",
    "hunches": "plays on hunches",
    "sharp": "plays the odds",
}

Forms = Callable[[Listed, int], Form]  # of the player at a place in the game's results


class PlayerPage(Struct):
    record: RecordView
    portrait: str | None
    weeks: list[str]
    average_turn: list[int | None]
    luck: list[int | None]  # points of chance that their own dice added, in all
    months: list[str]
    nerve_ahead: list[int | None]  # bold decisions less careful ones, in a hundred
    nerve_behind: list[int | None]
    nerve: list[str]
    waiting: int  # games that are not weighed yet
    notes: str  # all of their entries, as one text
    also_called: list[str]
    others: list[str]  # who have never shared a game with them, and so may be the same person


def player_page(
    name: str, history: History, settings: Settings, forms: Forms, notes: list[Note]
) -> PlayerPage:
    own, name = people.key(name, settings), goes_by(name, settings.merged)
    records = {each.name.casefold(): each for each in all_records(history, settings)}
    tables = [
        (e, [people.key(r.name, settings) for r in e.summary.results]) for e in history.counted
    ]
    games = [(each, keys) for each, keys in tables if own in keys]
    thrown = [
        (each, seat)
        for each, keys in games
        if (its := each.summary.results[seat := keys.index(own)]).took_a_turn and not its.computer
    ][:MOST_GAMES]
    results = [(_week(each), each.summary.results[seat]) for each, seat in thrown]
    weeks, by_week, by_month = (
        sorted(dict(results)),
        defaultdict[date, Form](Form),
        defaultdict[date, Form](Form),
    )
    until, waiting = time.monotonic() + MOST_SECONDS, len(thrown)
    for each, seat in thrown:
        with suppress(StoreError):
            form = forms(each, seat)
            by_week[_week(each)] += form
            by_month[night_of(each.played).replace(day=1)] += form
        waiting -= 1
        if time.monotonic() > until:
            break
    months, whole = sorted(by_month), sum(by_month.values(), Form())
    met = {key for _, keys in games for key in keys}
    return PlayerPage(
        record=record_view(records.get(own) or Record(name), settings),
        portrait=whole.portrait,
        weeks=[f"{week.day} {week:%b}" for week in weeks],
        average_turn=averages(results, weeks),
        luck=[_luck(by_week[week]) for week in weeks],
        months=[f"{month:%b %Y}" for month in months],
        nerve_ahead=[_boldness(by_month[month].ahead) for month in months],
        nerve_behind=[_boldness(by_month[month].behind) for month in months],
        nerve=[*_ahead_and_behind(whole), _over_the_months([by_month[e].nerve for e in months])],
        waiting=waiting,
        notes="\n\n".join(each.text for each in notes if not each.removed),
        also_called=[alias for alias in settings.merged if people.key(alias, settings) == own],
        others=[
            its for key, its in known_names(history, settings).items() if key not in met | {own}
        ],
    )


def _week(game: Listed) -> date:
    night = night_of(game.played)
    return night - timedelta(night.weekday())


def _luck(form: Form) -> int | None:
    return None if form.luck is None else round(100 * form.luck)


def _boldness(nerve: Nerve) -> int | None:
    return round(100 * nerve.boldness) if nerve.style else None


def _ahead_and_behind(form: Form) -> Iterator[str]:
    for when, nerve in ("ahead", form.ahead), ("behind", form.behind):
        if nerve.style:
            yield (
                f"When {when}: {STYLES[nerve.style]}. Of {nerve.decisions} decisions, "
                f"{nerve.rolled_on} too bold and {nerve.banked_early} too careful."
            )
        else:
            yield f"When {when}: too few decisions to tell ({nerve.decisions} so far)."
    if form.ahead.style and form.behind.style:
        yield {
            1: "Beside the odds, they are bolder when ahead than when behind.",
            0: "There is no clear difference between the two.",
            -1: "Beside the odds, they are bolder when behind than when ahead.",
        }[_bolder(form.ahead, form.behind)]


def _over_the_months(months: list[Nerve]) -> str:
    half = len(months) // 2
    earlier, later = sum(months[:half], Nerve()), sum(months[half:], Nerve())
    if not (earlier.style and later.style):
        return "Over the months: too few decisions, or too few months, to tell."
    change = {1: "growing bolder", 0: "no clear change", -1: "growing more careful"}
    return f"Over the months: {change[_bolder(later, earlier)]}."


def _bolder(one: Nerve, other: Nerve) -> int:
    """1 if the first is clearly the bolder, -1 if the second is, and else 0."""
    difference = one.boldness - other.boldness
    noise = CLEARLY * math.hypot(one.boldness_error, other.boldness_error)
    return (difference > noise) - (difference < -noise)
