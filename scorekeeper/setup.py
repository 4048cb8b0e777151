"""Who plays, and by which rules."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.errors import Refused
from scorekeeper.rules import Rules

MOST_PLAYERS = 12
LONGEST_NAME = 40


@dataclass(frozen=True)
class Player:
    id: int
    name: str


@dataclass(frozen=True)
class Setup:
    rules: Rules
    players: tuple[Player, ...]

    def name(self, player: int) -> str:
        return next(each.name for each in self.players if each.id == player)

    def after(self, player: int) -> list[int]:
        """Everyone in playing order, from this player's neighbour round to the player."""
        ids = [each.id for each in self.players]
        seat = ids.index(player) + 1
        return ids[seat:] + ids[:seat]


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def set_up(rules: Rules, names: Iterable[str]) -> Setup:
    tidy = [tidy_name(name) for name in names]
    if not 1 <= len(tidy) <= MOST_PLAYERS:
        raise Refused(f"A game takes 1 to {MOST_PLAYERS} players, not {len(tidy)}.")
    for seat, name in enumerate(tidy):
        if not name:
            raise Refused(f"Player {seat + 1} has no name. Type one, or leave that player out.")
        if len(name) > LONGEST_NAME:
            raise Refused(f"Player {seat + 1}'s name is over {LONGEST_NAME} letters. Shorten it.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise Refused(f"Player {seat + 1}'s name holds a control character. Type it again.")
        if name.casefold() in (earlier.casefold() for earlier in tidy[:seat]):
            raise Refused(f"Two players are called {name}. Add an initial to one of them.")
    return Setup(rules, tuple(Player(seat + 1, name) for seat, name in enumerate(tidy)))
