"""One person's profile."""

from msgspec import Struct

from web.looks import Look
from web.settings import Settings


class ProfileView(Struct):
    name: str
    look: Look
    meld: int | None
    head_start: int
    coached: bool
    far: bool
    no_numbers: bool
    counts_first: bool
    summary: str  # of whatever is not as usual


def profile_view(name: str, settings: Settings) -> ProfileView:
    its = settings.people.profile(name)
    unusual = (
        its.meld is not None and f"on the board with {its.meld:,}",
        its.head_start and f"starts on {its.head_start:,}",
        its.coached and "coached",
        its.far and "far away",
    )
    summary = ", ".join(each for each in unusual if isinstance(each, str))
    (look,) = settings.people.looks([name])
    switches = its.coached, its.far, its.no_numbers, its.counts_first
    return ProfileView(name, look, its.meld, its.head_start, *switches, summary)
