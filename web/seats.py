"""The people in a game's seats: who each is, how they look, and what help they get."""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace

from scorekeeper.edits import taps
from scorekeeper.edits.joining import with_head_start
from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.setup import Player, Setup
from scorekeeper.names import tidy_name
from scorekeeper.storage.saved_game import SavedGame, names_of, seat
from web.looks import ROBOT, Look
from web.people import People

HasOtherGames = Callable[[str], bool]  # of a name


def seated(saved: SavedGame, people: People, has_others: HasOtherGames) -> tuple[SavedGame, People]:
    """Gives each seat its person, who is new if their name is.

    A seat that is renamed in its person's only game renames that person, and so does the Undo of
    that. Otherwise it goes to whoever has the new name.
    """
    setup = saved.game.setup
    for player in (each for each in setup.players if not setup.strength(each.id)):
        if seat(player.id, player.name) not in saved.people:
            own, people = _person_for(player, saved, people, has_others)
            saved = replace(saved, people={**saved.people, seat(player.id, player.name): own})
        own = saved.people[seat(player.id, player.name)]
        if not (person := people.known.get(own)):  # their record was lost to damage
            people = people.adding(player.name, own=own)
            continue
        renamed = (
            person.name != player.name and saved.people.get(seat(player.id, person.name)) == own
        )
        if renamed and _may_rename(person.name, player.name, has_others):
            people = people.choosing(own, name=player.name)
    return saved, people


def _person_for(
    player: Player, saved: SavedGame, people: People, has_others: HasOtherGames
) -> tuple[str, People]:
    earlier = (
        saved.people.get(seat(*each), "") for each in names_of(saved.game) if each[0] == player.id
    )
    own = next((each for each in reversed([*earlier]) if each in people.known), None)
    if own and _may_rename(people.known[own].name, player.name, has_others):
        return own, people
    is_new, meld = player.name not in people, dict(saved.game.setup.melds).get(player.id)
    people = people.adding(player.name, people.profile(people.known[own].name) if own else None)
    if is_new and meld is not None and saved.game.setup.for_place == 1:
        people = people.changing(player.name, meld=meld)
    return people.id_of(player.name), people


def _may_rename(old: str, new: str, has_others: HasOtherGames) -> bool:
    return old.casefold() == new.casefold() or not has_others(old)


def seat_looks(setup: Setup, people: People) -> dict[PlayerId, Look]:
    """Each seat's look. A computer always has the robot for its emblem."""
    given = zip(setup.players, people.looks(each.name for each in setup.players), strict=True)
    return {e.id: Look(its.colour, ROBOT) if setup.strength(e.id) else its for e, its in given}


def is_coached_in(game: Game, people: People) -> bool:
    """Whether the player whose turn it is has the coach on."""
    player = game.turn.player
    return not game.setup.strength(player) and people.profile(game.setup.name(player)).coached


def off_camera(setup: Setup, people: People) -> frozenset[PlayerId]:
    """The players whose dice the camera never sees: computers, and people far away."""
    far = (each.id for each in setup.players if people.profile(each.name).far)
    return frozenset((*far, *dict(setup.computers)))


def with_handicaps(setup: Setup, people: People, but: Container[str] = ()) -> Game:
    """A new game with each player's own meld and head start. A team gets its largest."""
    profiles = {e.id: people.profile(e.name) for e in setup.players if e.name not in but}
    for player, its in profiles.items():
        if its.meld is not None and player not in dict(setup.melds):
            setup = setup.with_meld(setup.name(player), its.meld)
    game = Game.of(setup)
    for player, its in sorted(profiles.items(), key=lambda each: -each[1].head_start):
        game = with_head_start(game, player, its.head_start)
    return game


def refuse_two_seats(names: Iterable[str], people: People) -> None:
    """Refuses two names that are merged into one person."""
    taken: dict[str, str] = {}
    for name in names:
        if (other := taken.setdefault(people.key(name), name)) != name:
            raise Refused(
                f"{other} and {name} are one person, who takes one seat. "
                "If they are two, part them on their page under Game nights."
            )


def refuse_second_seat(tap: Tap, setup: Setup, people: People) -> None:
    """Refuses a join or a rename whose new name is merged with another seated player's."""
    if isinstance(tap, taps.Join | taps.Rename) and tap.name and not setup.called(tap.name):
        for other in setup.players:
            if isinstance(tap, taps.Join) or other.id != tap.player:
                refuse_two_seats([other.name, tidy_name(tap.name)], people)
