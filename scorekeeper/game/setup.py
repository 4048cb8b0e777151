"""Who plays, and by which rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from scorekeeper.errors import Refused
from scorekeeper.game.ids import PlayerId
from scorekeeper.names import checked_name, tidy_name
from scorekeeper.rules.rule_sets import Rules

MOST_PLAYERS = 12


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: str


@dataclass(frozen=True)
class Setup:
    rules: Rules
    players: tuple[Player, ...]  # in playing order

    def name(self, player: PlayerId) -> str:
        for each in self.players:
            if each.id == player:
                return each.name
        raise Refused("There is no such player in this game.")

    def called(self, name: str) -> Player | None:
        wanted = tidy_name(name).casefold()
        return next((each for each in self.players if each.name.casefold() == wanted), None)

    def after(self, player: PlayerId) -> list[PlayerId]:
        """Everyone in playing order, from this player's neighbour round to the player."""
        ids = [each.id for each in self.players]
        seat = ids.index(player) + 1
        return ids[seat:] + ids[:seat]

    def seating(self, player: Player) -> "Setup":
        """With this player under a new name, or as a newcomer in the last seat."""
        seats = {each.id: each for each in self.players} | {player.id: player}
        return replace(self, players=tuple(seats.values()))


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
