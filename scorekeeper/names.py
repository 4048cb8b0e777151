"""Names of players and of rule sets."""

import unicodedata

from scorekeeper.errors import Refused

LONGEST_NAME = 40
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that print as nothing


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def checked_name(name: str, whose: str) -> str:
    name = tidy_name(name)
    if not name:
        raise Refused(f"{whose} needs a name. Type one.")
    if len(name) > LONGEST_NAME:
        raise Refused(f"{whose} has a name of over {LONGEST_NAME} letters. Shorten it.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refused(f"{whose} has a control character in the name. Type it again.")
    if all(unicodedata.category(letter)[0] in "CMZ" or letter in BLANKS for letter in name):
        raise Refused(f"{whose} has a name with no visible letter. Type it again.")
    return name
