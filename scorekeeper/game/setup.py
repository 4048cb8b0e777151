"""Who plays, and by which rules."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace

from scorekeeper.errors import Refused
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Strength
from scorekeeper.names import checked_name, tidy_name
from scorekeeper.rules.rule_sets import Rules

MOST_PLAYERS = 12

Side = tuple[PlayerId, ...]  # those who share a total and a meld: a team, or one player


def read_strength(wording: str) -> Strength:
    if (word := wording.strip().lower()) not in list(Strength):
        raise Refused(f"A computer plays easy, medium or hard, not {wording[:40]!r}.")
    return Strength(word)


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: str


@dataclass(frozen=True)
class Setup:
    rules: Rules
    players: tuple[Player, ...]  # in playing order
    teams: tuple[Side, ...] = ()
    melds: tuple[tuple[PlayerId, int], ...] = ()  # of those who have their own
    for_place: int = 1  # above 1, those who did not win an earlier game are playing on
    computers: tuple[tuple[PlayerId, Strength], ...] = ()

    def side(self, player: PlayerId) -> Side:
        return next((team for team in self.teams if player in team), (player,))

    def side_name(self, player: PlayerId) -> str:
        return " + ".join(map(self.name, self.side(player)))

    def meld(self, player: PlayerId) -> int:
        return dict(self.melds).get(player, self.rules.meld)

    def strength(self, player: PlayerId) -> Strength | None:
        """How well this computer player plays, or None for a person."""
        return dict(self.computers).get(player)

    def name(self, player: PlayerId) -> str:
        for each in self.players:
            if each.id == player:
                return each.name
        raise Refused("There is no such player in this game.")

    def called(self, name: str) -> Player | None:
        wanted = tidy_name(name).casefold()
        return next((each for each in self.players if each.name.casefold() == wanted), None)

    def player(self, name: str) -> Player:
        if not (player := self.called(name)):
            raise Refused(f"Nobody in this game is called {name[:40]!r}.")
        return player

    def with_teams(self, teams: Iterable[Iterable[str]]) -> "Setup":
        sides = tuple(tuple(self.player(name).id for name in team) for team in teams)
        members = [member for side in sides for member in side]
        if twice := [each for each in members if members.count(each) > 1]:
            raise Refused(f"{self.name(twice[0])} is in the teams twice. Take one out.")
        return replace(self, teams=tuple(side for side in sides if len(side) > 1))

    def with_meld(self, name: str, points: int) -> "Setup":
        player = self.player(name)
        if points > self.rules.target and not self.rules.rounds:
            raise Refused(f"{player.name}'s meld cannot be more than the points to win.")
        return replace(self, melds=tuple((dict(self.melds) | {player.id: points}).items()))

    def with_computer(self, name: str, strength: Strength) -> "Setup":
        computers = dict(self.computers) | {self.player(name).id: strength}
        return replace(self, computers=tuple(sorted(computers.items())))

    def after(self, player: PlayerId) -> list[PlayerId]:
        """Everyone in playing order, from this player's neighbour round to the player."""
        ids = [each.id for each in self.players]
        seat = ids.index(player) + 1
        return ids[seat:] + ids[:seat]

    def seating(self, player: Player, after: PlayerId | None = None) -> "Setup":
        """The set-up with this player renamed, or else seated `after` another or last."""
        seats = list(({each.id: each for each in self.players} | {player.id: player}).values())
        ids = [each.id for each in self.players]
        if after in ids and player.id not in ids:
            seats.insert(ids.index(after) + 1, seats.pop())
        return replace(self, players=tuple(seats))

    def siding(self, player: PlayerId, teammate: PlayerId) -> "Setup":
        """The set-up with a newcomer in this teammate's team."""
        others = (team for team in self.teams if teammate not in team)
        return replace(self, teams=(*others, (*self.side(teammate), player)))


def rematch(setup: Setup, playing: Container[PlayerId]) -> Setup:
    """A set-up with the same rules, teams and melds, and the next player to start."""
    return among(setup, [each for each in setup.after(setup.players[0].id) if each in playing])


def among(setup: Setup, staying: Sequence[PlayerId]) -> Setup:
    """A set-up with the same rules, teams, melds and computers for these players, in this order."""
    again = set_up(setup.rules, map(setup.name, staying))
    again = again.with_teams([setup.name(e) for e in team if e in staying] for team in setup.teams)
    for player, points in setup.melds:
        again = again.with_meld(setup.name(player), points) if player in staying else again
    for player, strength in setup.computers:
        again = again.with_computer(setup.name(player), strength) if player in staying else again
    return again


def set_up(rules: Rules, names: Iterable[str]) -> Setup:
    given = list(names)
    if not 1 <= len(given) <= MOST_PLAYERS:
        raise Refused(f"Give the names of 1 to {MOST_PLAYERS} players.")
    setup = Setup(rules, ())
    for seat, name in enumerate(given, 1):
        if namesake := setup.called(name):
            raise Refused(f"Two players are called {namesake.name}. Add an initial to one of them.")
        setup = setup.seating(Player(PlayerId(seat), checked_name(name, f"Player {seat}")))
    return setup
