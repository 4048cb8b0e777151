"""What is remembered of each player from game to game. Each function gives settings to store."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from scorekeeper.analysis.records import goes_by
from scorekeeper.edits.joining import with_head_start
from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.setup import Setup
from scorekeeper.names import tidy_name
from web.looks import ROBOT, Look, looks_for
from web.settings import Profile, Settings

Changes = dict[str, Any]


def key(name: str, settings: Settings) -> str:
    return goes_by(name, settings.merged).casefold()


def looks(names: Iterable[str], settings: Settings) -> list[Look]:
    return looks_for((key(name, settings) for name in names), settings.looks)


def seat_looks(setup: Setup, settings: Settings) -> dict[PlayerId, Look]:
    """Each seat's look. A computer always has the robot for its emblem."""
    given = zip(setup.players, looks((e.name for e in setup.players), settings), strict=True)
    return {e.id: Look(its.colour, ROBOT) if setup.strength(e.id) else its for e, its in given}


def is_coached_in(game: Game, settings: Settings) -> bool:
    """Whether the player whose turn it is has the coach on."""
    player = game.turn.player
    return not game.setup.strength(player) and is_coached(game.setup.name(player), settings)


def is_coached(name: str, settings: Settings) -> bool:
    return key(name, settings) in (key(each, settings) for each in settings.coached)


def profile(name: str, settings: Settings) -> Profile:
    return settings.profiles.get(key(name, settings), Profile())


def off_camera(setup: Setup, settings: Settings) -> frozenset[PlayerId]:
    """The players whose dice the camera never sees: computers, and people far away."""
    far = (each.id for each in setup.players if profile(each.name, settings).far)
    return frozenset((*far, *dict(setup.computers)))


def with_handicaps(setup: Setup, settings: Settings) -> Game:
    """A new game with each player's own meld and head start. A team gets its largest."""
    profiles = {each.id: profile(each.name, settings) for each in setup.players}
    for player, its in profiles.items():
        if its.meld is not None and player not in dict(setup.melds):
            setup = setup.with_meld(setup.name(player), its.meld)
    game = Game.of(setup)
    for player, its in sorted(profiles.items(), key=lambda each: -each[1].head_start):
        game = with_head_start(game, player, its.head_start)
    return game


def changing(name: str, settings: Settings, **changes: Any) -> Changes:
    """Changes these fields of a player's `Profile`."""
    changed = replace(profile(name, settings), **changes)
    return {"profiles": settings.profiles | {key(name, settings): changed}}


def refuse_two_seats(names: Iterable[str], settings: Settings) -> None:
    """Refuses two names that are merged into one person."""
    seated: dict[str, str] = {}
    for name in names:
        if (other := seated.setdefault(key(name, settings), name)) != name:
            raise Refused(
                f"{other} and {name} are one person, who takes one seat. "
                "If they are two, part them on their page under Game nights."
            )


def refuse_second_seat(tap: Tap, setup: Setup, settings: Settings) -> None:
    """Refuses a join or a rename whose new name is merged with another seated player's."""
    if tap.do in ("join", "rename") and tap.name and not setup.called(tap.name):
        for other in setup.players:
            if tap.do == "join" or other.id != tap.player:
                refuse_two_seats([other.name, tidy_name(tap.name)], settings)


def with_newcomers(setup: Setup, settings: Settings) -> Changes:
    """Adds a look for each new player, and a profile for each new one with their own meld."""
    names = [each.name for each in setup.players if not setup.strength(each.id)]
    melds = setup.melds if setup.for_place == 1 else ()
    own = {key(setup.name(player), settings): Profile(meld) for player, meld in melds}
    profiles = own | settings.profiles
    given = zip((key(name, settings) for name in names), looks(names, settings), strict=True)
    new = {each: look for each, look in given if each not in settings.looks}
    changes: Changes = {"looks": settings.looks | new} if new else {}
    return changes | ({"profiles": profiles} if profiles != settings.profiles else {})


def coaching(name: str, on: bool, settings: Settings) -> Changes:
    others = [each for each in settings.coached if key(each, settings) != key(name, settings)]
    return {"coached": others + [name] * on}


def renaming(old: str, new: str, settings: Settings) -> Changes:
    """Copies a look, a profile and coaching to a new name. The old keeps its own, for Undo."""
    known = {}
    for each, look in settings.looks.items():
        known[each] = look
        if each == key(old, settings):  # beside it, since columns go by this order
            known.setdefault(key(new, settings), look)
    coached = coaching(new, True, settings) if is_coached(old, settings) else {}
    profiles = {key(new, settings): profile(old, settings)} | settings.profiles
    return {"looks": known, "profiles": profiles} | coached


def merging(name: str, into: str, settings: Settings) -> Changes:
    """Makes one name an alias of another. Merging a name into itself parts it again.

    No game or note is changed.
    """
    own = name.casefold()
    if into.casefold() == own:
        return {"merged": {alias: to for alias, to in settings.merged.items() if alias != own}}
    if key(into, settings) == key(name, settings):
        return {}
    profiles = {key(into, settings): profile(name, settings)} | settings.profiles
    return {"merged": settings.merged | {own: goes_by(into, settings.merged)}, "profiles": profiles}
