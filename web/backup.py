"""Writes and reads the zip that "Save everything" makes."""

import io
import zipfile
import zlib

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.storage import codec
from scorekeeper.storage.merging import Merged
from scorekeeper.storage.records import Records
from scorekeeper.storage.tables import FORMAT
from web.settings import Settings
from web.settings_merging import TRAVELLING

MEMBER = "farklecam.json"
MOST_BYTES = 50_000_000
MOST_UNPACKED = 500_000_000


class _Backup(msgspec.Struct):
    format: int
    records: msgspec.Raw


def write_backup(records: Records, settings: Settings) -> bytes:
    travelling = {name: codec.dump(getattr(settings, name)) for name in TRAVELLING}
    held = msgspec.json.encode(Records(records.games, records.notes, travelling))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as backup:
        backup.writestr(MEMBER, msgspec.json.encode(_Backup(FORMAT, msgspec.Raw(held))))
    return file.getvalue()


def read_backup(content: bytes) -> Records:
    """The records in a backup. Anything but a whole backup raises `Refused`."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as file:
            if file.getinfo(MEMBER).file_size > MOST_UNPACKED:
                raise Refused(f"A backup holds at most {MOST_UNPACKED // 10**6} MB, unpacked.")
            backup = msgspec.json.decode(file.read(MEMBER), type=_Backup)
        if backup.format > FORMAT:
            raise Refused("That backup is from a newer farklecam. Upgrade to load it.")
        return msgspec.json.decode(backup.records, type=Records)
    except (zipfile.BadZipFile, zlib.error, OSError, KeyError, ValueError, RuntimeError, EOFError):
        raise Refused(
            "That file is damaged, or is no backup. Choose a zip made by Save everything."
        ) from None


def what_came(merged: Merged, settings_changed: bool) -> str:
    """Tells the family what loading a backup did."""
    counts = ((merged.games, "game"), (merged.notes, "note"))
    came = [f"{number:,} {word}{'s' * (number > 1)}" for number, word in counts if number]
    came += ["its players, rule sets and dice"] * settings_changed
    said = f"Loaded {', '.join(came)}." if came else "Nothing in it was new."
    return said + f" Damaged games that were left out: {merged.unreadable}." * bool(
        merged.unreadable
    )
