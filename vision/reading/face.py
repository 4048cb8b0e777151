"""What the nets make of one spot in a picture."""

from dataclasses import dataclass, field
from functools import cached_property

from vision.reading import layout, patterns, pips
from vision.reading.family import NOTHING_KNOWN, KnownFaces, Lesson, same_colour
from vision.reading.finder import Spot
from vision.reading.layout import Floats, Picture
from vision.reading.results import Point

CLEAR = 0.98  # a first look as clear as this needs no second
HOPELESS = 0.3
FAINT, DIE_SHAPED, FAINTEST = 0.5, 0.42, 0.3  # of the finder's heat
ONE_SIZE = 0.18  # the logarithm of the ratio of two widths


@dataclass(frozen=True)
class Face:
    spot: Spot
    odds: tuple[float, ...]  # of no top face, then of 1 to 6
    pips: tuple[Point, ...]  # in die widths from the spot
    lean: Point
    hidden: float
    cocked: float
    printed: float  # the chance that it bears an emblem, a word or a numeral, in place of pips
    colour: tuple[float, ...]  # of the die itself
    crop: Picture = field(repr=False, compare=False)
    in_crop: Spot
    numbered: bool = False  # its odds are those of the numeral that it bears
    # What the family's dice say of it.
    taught: bool | None = None  # a correction gave its value: surely, or as a guess
    matched: bool = False  # it plainly matches one of their templates
    unaided: tuple[float, ...] = ()  # its odds before any template had a say
    owned: bool | None = None  # they have dice of its colour
    set_has: KnownFaces = NOTHING_KNOWN

    @property
    def real(self) -> float:
        return 1 - self.odds[0]

    @cached_property
    def counted(self) -> int | None:
        """The face that the pips make, if they make one."""
        return len(self.pips) if pips.form_a_face(self.pips) else None

    @cached_property
    def value(self) -> int:
        """The pips settle a close call."""
        return max(range(1, 7), key=lambda v: self.odds[v] * (8 if v == self.counted else 1))

    @property
    def pips_agree(self) -> bool:
        return self.counted == self.value

    @property
    def patterned(self) -> bool:
        """Whether several pips bear out its value. Many things have one spot."""
        return self.pips_agree and self.value > 1

    @property
    def confirmed(self) -> bool:
        """Whether pips, a template or a lesson bear out its value. A numeral needs none."""
        return self.pips_agree or self.matched or self.numbered or bool(self.taught)

    @property
    def clear(self) -> bool:
        return self.odds[self.value] > CLEAR and self.confirmed

    @property
    def hopeful(self) -> bool:
        """Whether it is worth a second look."""
        return self.real > HOPELESS or self.spot.heat > FAINT

    @property
    def emblem(self) -> bool:
        return self.printed > 0.5 and self.value == 1 and self.taught is None and not self.numbered

    @property
    def plain_emblem(self) -> bool:
        return self.emblem and min(self.printed, self.odds[1] / self.real) > 0.95

    @property
    def may_have_pips(self) -> bool:
        return not (self.numbered or self.set_has.printed) and self.taught is None

    @property
    def flattened(self) -> Picture:
        x, y, size, _ = self.in_crop
        return layout.flattened(self.crop, (x, y), size, self.lean)

    def size_gap(self, other: "Face") -> float:
        return self.spot.size_gap(other.spot)

    def is_of_one_set(self, other: "Face") -> bool:
        """Whether the two are of one size and colour."""
        return self.size_gap(other) < ONE_SIZE and same_colour(
            self.colour, other.colour, 1 / 0.6, 0.1
        )

    def patterns(self, tries: int) -> Floats:
        x, y, size, _ = self.in_crop
        return patterns.patterns(self.crop, (x, y), size, self.lean, tries)

    @cached_property
    def lesson(self) -> Lesson:
        """What there is to learn from it."""
        blue, green, red = self.colour
        pipped = self.pips_agree and self.printed < 0.5 and self.taught is None
        return Lesson(self.value, (blue, green, red), patterns.stored(self.patterns(1)[0]), pipped)
