"""All that is known of formats 1 to 3. It turns their rows, or their backup, into `Records`."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count, takewhile
from typing import Any

import msgspec
from msgspec import Struct, structs

from scorekeeper.game.moves import TakeTurn
from scorekeeper.storage import codec
from scorekeeper.storage.journal import Edit, Journal
from scorekeeper.storage.records import MALFORMED, Mark, Note, Records, StoredGame, derived_id
from scorekeeper.storage.saved_game import Source, names_of, plays_on, seat
from scorekeeper.storage.tables import Row

Json = dict[str, Any]

QUERIES = dict.fromkeys(("no throw", "keep", "bank", "thrower", "whose"), "turn")
BY_NAME = "notes", "looks", "profiles", "coached", "merged"  # the settings that people replace
# Old choices have no time. Any new one outranks them, and a store's outrank a backup's.
IN_A_BACKUP, IN_A_STORE = 1, 2


class OldGame(Struct):
    id: str
    started: datetime
    played: datetime
    deleted: bool
    setup: str
    entries: tuple[str, ...]


class OldNote(Struct):
    id: str
    text: str
    made: datetime | None
    player: str | None = None  # a case-folded name
    game: str | None = None
    removed: bool = False
    edits: int = 0


class OldRecords(Struct):
    games: list[OldGame] = []  # the oldest first
    notes: list[OldNote] = []
    settings: dict[str, str] = {}


class OldRows:
    """Gathers rows, which are known by the types of their values. The first with a key stands."""

    def __init__(self) -> None:
        self.games: dict[str, Row] = {}
        self.journals: dict[str, dict[int, tuple[str, str]]] = {}
        self.spoilt = False  # a row was not as any release wrote it
        self._notes: dict[str, OldNote] = {}
        self._settings: dict[str, str] = {}

    def take(self, row: Row) -> None:
        match row:
            case (str(key), str(), int(), str(setup), str(), *rest) if not rest[1:] and _is_json(
                setup
            ):
                self.games.setdefault(key, row)
            case (str(key), int(revision), str(made), str(entry)) if _is_json(entry):
                self.journals.setdefault(key, {}).setdefault(revision, (made, entry))
            case (str(key), str(value)) if note := _decoded(value, OldNote):
                self._notes.setdefault(key, note)
            case (str(key), str(value)) if _is_json(value):
                self._settings.setdefault(key, value)
            case _:
                self.spoilt = True

    @property
    def records(self) -> Records:
        """Each game's journal is cut at its first missing entry."""
        games = []
        for game_id, started, deleted, setup, _, *played in self.games.values():
            journal = self.journals.get(game_id, {})
            steps = [journal[each] for each in takewhile(journal.__contains__, count(1))]
            with suppress(*MALFORMED):
                last = played[0] if any(played) else _last_played(started, steps)
                entries = tuple(entry for _, entry in steps)
                games.append(
                    OldGame(game_id, _utc(started), _utc(last), bool(deleted), setup, entries)
                )
        games.sort(key=lambda game: game.started)
        notes = [*_undated_notes(self._settings), *self._notes.values()]
        return _upgraded(OldRecords(games, notes, self._settings), IN_A_STORE)


def from_backup(records: msgspec.Raw) -> Records:
    return _upgraded(msgspec.json.decode(records, type=OldRecords), IN_A_BACKUP)


def _upgraded(old: OldRecords, made: int) -> Records:
    """Each name becomes a person, whose id is the same on any computer."""
    games, names = [], list[str]()
    for each in old.games:
        game = StoredGame(
            each.id,
            each.started,
            each.played,
            Mark(made * each.deleted, each.deleted),
            each.setup,
            each.entries,
        )
        with suppress(*MALFORMED):  # it is then left out, and counted, where it is merged
            setup = codec.dump(codec.load_setup(each.setup))
            game = structs.replace(game, setup=setup, entries=tuple(map(_entry, each.entries)))
            saved = game.opened()
            seats = {seat(player, name): name for player, name in names_of(saved.game)}
            people = {its: _person(name) for its, name in seats.items()}
            game = structs.replace(game, source=_source(each, saved.entries[:1]), people=people)
            names += seats.values()
        games.append(game)
    notes = [
        Note(e.id, e.text, e.made, e.player and _person(e.player), e.game, e.removed, e.edits)
        for e in old.notes
    ]
    people_by_id = _people([*(e.player for e in old.notes if e.player), *names], old.settings, made)
    settings = {name: its for name, its in old.settings.items() if name not in BY_NAME}
    people_setting = {"people": codec.dump({"known": people_by_id})} if people_by_id else {}
    return Records(games, notes, settings | people_setting)


def _person(name: str) -> str:
    return derived_id("person", name.casefold())


def _people(names: list[str], settings: dict[str, str], made: int) -> dict[str, Json]:
    """Of two spellings of a name, the later stands."""
    looks, profiles = (_decoded(settings.get(e, ""), dict[str, Json]) or {} for e in BY_NAME[1:3])
    coached = _decoded(settings.get("coached", ""), list[str]) or []
    merged = _decoded(settings.get("merged", ""), dict[str, str]) or {}
    every = *looks, *profiles, *merged, *coached, *merged.values(), *names
    found = {}
    for since, (key, name) in enumerate({each.casefold(): each for each in every}.items()):
        # Only the name that others were merged into had a profile that counted.
        own = {} if key in merged else profiles.get(key, {})
        chosen = {what: its for what, its in own.items() if its or (what == "meld" and its == 0)}
        chosen |= {"coached": True} if key in map(str.casefold, coached) else {}
        chosen |= {"look": looks[key]} if key in looks else {}
        chosen |= {"same_as": _person(merged[key])} if key in merged else {}
        person = {"name": name, "since": since, "changed": dict.fromkeys(chosen, made)}
        found[_person(name)] = person | (profiles.get(key, {}) | chosen)
    return found


def _source(game: OldGame, first: tuple[object, ...]) -> Source:
    """An import was stored as one step, and a typed date has no fraction of a second."""
    moves = first[0].added if first and isinstance(first[0], Edit) else ()
    if len({each.turn for each in moves if each.action != TakeTurn()}) < 2:
        return Source.TABLE
    return Source.UNDATED_SHEET if game.started.microsecond else Source.SHEET


def _entry(text: str) -> str:
    entry = msgspec.json.decode(text)
    if isinstance(entry, dict):
        _with_todays_questions(entry["added"])
    return codec.dump_entry(codec.load_entry(codec.dump(entry)))


def _with_todays_questions(moves: list[Json]) -> None:
    """A question was once stored as rival versions of the play, of which the throwers are kept."""
    for move in moves:
        action = move["action"]
        _with_todays_questions(action.get("moves", []))
        if query := action.get("query"):
            rivals = (e for rival in move.get("rivals", ()) for e in rival["moves"])
            versions = [move, *(each for each in rivals if each["id"] == move["id"])]
            throwers = {None if e["action"].get("stray") else e["player"]: 0 for e in versions}
            differ = {"query": "", "throwers": [*throwers]} if len(throwers) > 1 else {}
            action |= {"query": QUERIES.get(query, query)} | differ


def _last_played(started: str, steps: list[tuple[str, str]]) -> str:
    played, journal = started, Journal()
    for made, text in steps:
        entry = codec.load_entry(_entry(text))
        played = made if plays_on(entry, journal) else played
        journal = journal.then(entry)
    return played


def _undated_notes(settings: dict[str, str]) -> Iterator[OldNote]:
    """Format 2 held one text for each player.

    Merging two players copied one's text into the other's, so that copy is taken out.
    """
    texts, merged = (
        _decoded(settings.get(e, ""), dict[str, str]) or {} for e in ("notes", "merged")
    )
    for alias, name in merged.items():
        if (own := texts.get(alias)) and (joined := texts.get(name.casefold())):
            texts[name.casefold()] = f"\n\n{joined}\n\n".replace(f"\n\n{own}\n\n", "\n\n", 1)
    for name, text in texts.items():
        if text := text.strip():
            yield OldNote(derived_id(name, text), text, None, name)


def _decoded(text: str, kind: Any) -> Any:
    with suppress(*MALFORMED):
        return msgspec.json.decode(text, type=kind)
    return None


def _is_json(text: str) -> bool:
    return text == "null" or _decoded(text, Any) is not None


def _utc(stored: str) -> datetime:
    return datetime.fromisoformat(stored).replace(tzinfo=UTC)
