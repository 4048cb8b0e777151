"""What a guest's phone may know of the family's people: only of those who are at the table.

Anyone can be given a seat, so one that a guest gave does not show that its person is there.
"""

from collections.abc import Iterable

from web.network import access
from web.network.access import Rank
from web.table.table import Table


def may_know(name: str, table: Table) -> bool:
    """Whether whoever is asking may see and change the profile of this name."""
    settings, game = table.now.settings, table.now.shown
    people, seated = settings.people, game and game.setup.called(name)
    if access.rank() >= Rank.FAMILY or name not in people or name.casefold() in table.newcomers:
        return True
    return bool(seated) and people.key(name) not in settings.seated_by_guests


def before_seating(names: Iterable[str], table: Table) -> list[str]:
    """Notes who is seating these names, and gives those of whom the asker may not know."""
    given, settings = list(names), table.now.settings
    key, hidden = settings.people.key, [each for each in given if not may_know(each, table)]
    after = {*settings.seated_by_guests} - set(map(key, given)) | set(map(key, hidden))
    if after != set(settings.seated_by_guests):
        table.remember(seated_by_guests=sorted(after))
    return hidden
