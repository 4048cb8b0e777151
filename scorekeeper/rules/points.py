"""Points, and how people type them."""

import re

from scorekeeper.errors import Refused

POINT_UNIT = 50  # every score is a multiple of this


def read_points(text: str) -> int:
    # Points are whole fifties, so a mark before three digits can only part the thousands.
    if not re.fullmatch(r"[0-9]{1,7}|[0-9]{1,3}[,.'\s][0-9]{3}", text.strip()):
        raise Refused(f"{text[:40]!r} is not a number of points. Write it like 650 or 1,000.")
    return int(re.sub(r"\D", "", text))
