"""Dice in words, for messages."""

from collections.abc import Iterable

from scorekeeper.rules.scoring import UNSEEN, Faces

DICE = ("no dice", "one die", "two dice", "three dice", "four dice", "five dice", "six dice")


def spell(faces: Iterable[int]) -> str:
    return " ".join("?" if face == UNSEEN else str(face) for face in faces)


def count_dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def all_alike(faces: Faces) -> str:
    """A throw of one face, such as "six 1s"."""
    return DICE[len(faces)].replace("dice", f"{faces[0]}s")


def either(counts: Iterable[int]) -> str:
    *others, last = map(str, sorted(counts))
    return f"{', '.join(others)} or {last}" if others else last


def ordinal(place: int) -> str:
    """A place at the table, such as "2nd"."""
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"
