"""A player's form, in sentences that a parent can check against the scorepad."""

from collections.abc import Iterator, Sequence
from math import hypot

from solver.review.form import WELL_BEHIND, Form, Forms

# Levels of daring. Someone who stops at 300 is near -0.2, at 600 near 0.75, and at 1,200 near 1.6.
CAREFUL, DARING = 0.2, 1.1
LINE = -1.4, 2.3  # its ends
VAGUE = 0.5  # an error at which a level says too little
CLEARLY = 1.7  # standard errors
ENOUGH_CHOICES = 5
ENOUGH_THROWS = 10
SOME_LUCK = 500  # points; about one ordinary turn


def place_on_line(form: Form) -> float | None:
    """From 0 for the most careful to 1 for the most daring, or None if it is too soon to say."""
    (level, error), (least, most) = form.daring, LINE
    return round(min(1, max(0, (level - least) / (most - least))), 3) if error < VAGUE else None


def character(form: Form) -> str | None:
    level, error = form.daring
    if error >= VAGUE:
        return None
    if level < CAREFUL:
        return "A safe pair of hands who likes points in the bank"
    if level < DARING:
        return "A steady player who takes a chance now and then"
    return "A daredevil who always fancies one more throw"


def habits(name: str, forms: Forms) -> Iterator[str]:
    form = forms.whole
    if form.turns:
        yield f"{name} {_stopping(form)}{_springboards(form)}."
    if form.rolled_on:
        times = f"{_count(form.rolled_on, 'time')} in {_count(form.chances_to_bank, 'chance')}"
        lost = f", and lost {form.lost:,} that way" * bool(form.lost)
        yield f"{name} rolled on {times} to bank{lost}."
    elif form.chances_to_bank:
        yield f"{name} banked at every chance."
    match _compared(forms.behind, forms.otherwise):
        case 0, _, _:
            yield f"{name} plays much the same when behind."
        case change, behind, otherwise:
            how = "bolder" if change > 0 else "more careful"
            figures = f"{behind} when {WELL_BEHIND:,} or more behind, against {otherwise} otherwise"
            yield f"Being behind makes {name} {how}. {name} {figures}."


def luck(name: str, form: Form, table: Sequence[Form] = ()) -> str:
    """How the dice fell for this player, beside how they fell for the whole `table`."""
    farkles = f"{name} farkled in {form.farkles or 'none'} of {_count(form.turns, 'turn')}"
    if form.throws < ENOUGH_THROWS:
        return f"{farkles}."
    if abs(form.luck) < SOME_LUCK:
        return f"{farkles}, with dice that were about average."
    lucks = [each.luck for each in table if each.throws >= ENOUGH_THROWS]
    good, points = form.luck > 0, f"{round(abs(form.luck), -2):,.0f}"
    extreme = len(lucks) > 1 and form.luck == (max if good else min)(lucks)
    if extreme:
        dice = f"the {'best' if good else 'worst'} dice at the table"
    else:
        dice = "kind dice" if good else "unkind dice"
    worth = f"{points} {'more' if good else 'less'} than average ones"
    return f"{farkles}, and had {dice}, worth about {worth}."


def lately(name: str, games: Sequence[Form]) -> Iterator[str]:
    """How their latest games, which come first, differ from as many before those."""
    half = min(len(games) // 2, 10)
    recent, earlier = sum(games[:half], Form()), sum(games[half : 2 * half], Form())
    match _compared(recent, earlier) if half >= 3 else None:
        case 0, _, _:
            yield f"{name} has changed little over the last {2 * half} games."
        case change, now, before:
            how = "bolder" if change > 0 else "more careful"
            figures = f"in the last {half} games {now}, against {before} in the {half} before"
            yield f"{name} has grown {how}, and {figures}."


def _springboards(form: Form) -> str:
    if form.offers == 1:
        return f", and {'took' if form.springboards else 'passed up'} the one springboard on offer"
    return f", and took {form.springboards or 'none'} of {form.offers} springboards" * bool(
        form.offers
    )


def _stopping(form: Form) -> str:
    if form.usual_stop:
        return f"usually stops at about {form.usual_stop:,}"
    if form.stops:
        stops = " and ".join(f"{each:,}" for each in sorted(form.stops))
        return (
            f"banked {stops} without a springboard" if form.sprung_banks else f"banked only {stops}"
        )
    return "banked only after a springboard" if form.sprung_banks else "never banked"


def _compared(one: Form, other: Form) -> tuple[int, str, str] | None:
    """1 if the first is clearly the bolder, -1 if the second is, or 0; and the figures of each.

    It is None if there is too little to go on, or if the figures would seem to say otherwise.
    """
    if min(one.chances_to_bank, other.chances_to_bank) >= ENOUGH_CHOICES:
        sizes = [each.rolled_on / each.chances_to_bank for each in (one, other)]
        first, second = (f"{e.rolled_on} of {e.chances_to_bank}" for e in (one, other))
        first, alike = f"rolled on {first} times", abs(sizes[0] - sizes[1]) < 0.2
    elif one.usual_stop and other.usual_stop:
        sizes = [one.usual_stop, other.usual_stop]
        first, second = f"stopped at about {one.usual_stop:,}", f"{other.usual_stop:,}"
        alike = max(sizes) < 1.4 * min(sizes)
    else:
        return None
    difference = one.daring.level - other.daring.level
    if abs(difference) < CLEARLY * hypot(one.daring.error, other.daring.error):
        return (0, first, second) if alike else None
    return (
        (1 if difference > 0 else -1, first, second)
        if difference * (sizes[0] - sizes[1]) > 0
        else None
    )


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
