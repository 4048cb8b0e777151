"""Reads a scoresheet as the throws to act out. It must give every keep: training knows no rules."""

import csv
from collections import Counter
from dataclasses import dataclass

DICE = 6


@dataclass
class Throw:
    player: int
    faces: list[int]
    kept: list[int]  # none for a farkle
    banked: bool = False

    @property
    def ends_turn(self) -> bool:
        return self.banked or not self.kept

    @property
    def surprising(self) -> bool:
        """A 5 is kept and a 1 left, which the number of dice thrown next cannot tell."""
        return 5 in self.kept and 1 in Counter(self.faces) - Counter(self.kept)


def read_script(sheet: str) -> tuple[list[str], list[Throw]]:
    """The players' names and their throws."""
    names: list[str] = []
    throws: list[Throw] = []
    for line in sheet.splitlines():
        word, _, rest = line.partition("#")[0].strip().partition(" ")
        if word == "players:":
            names = next(csv.reader([rest], skipinitialspace=True))
        elif word == "roll":
            player = (throws[-1].player + throws[-1].ends_turn) % len(names) if throws else 0
            throws.append(Throw(player, [int(face) for face in rest.split()], []))
        elif word == "keep":
            throws[-1].kept = [int(face) for face in rest.split()]
        elif word == "bank":
            throws[-1].banked = True
        elif word not in ("", "springboard") and ":" not in line:
            raise ValueError(f"This line cannot be acted out: {line}")
    return names, throws
