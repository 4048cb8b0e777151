"""How large a file may be sent. The page looks first, since a browser may not hear a refusal."""

from msgspec import Struct

from scorekeeper.formats.sheet_lines import LONGEST_SHEET
from web.saving.backup import MOST_BYTES

MB = 1_000_000
MOST_PHOTO = 40 * MB


class Limit(Struct):
    bytes: int
    refusal: str


class Limits(Struct):
    photo: Limit
    scoresheet: Limit
    everything: Limit


LIMITS = Limits(
    photo=Limit(
        MOST_PHOTO,
        f"That is too large: a photo can be up to {MOST_PHOTO // MB} MB. "
        "Take an ordinary photo of the dice, not a video, a panorama or RAW.",
    ),
    scoresheet=Limit(
        LONGEST_SHEET,
        f"That is over {LONGEST_SHEET // MB} MB, which no scoresheet is. "
        "Choose the .txt file made by Save the scoresheet.",
    ),
    everything=Limit(
        MOST_BYTES,
        f"That is over {MOST_BYTES // MB} MB, which is more than can be loaded. "
        "Choose the zip made by Save everything.",
    ),
)
