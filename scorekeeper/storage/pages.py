"""Reads rows straight from the pages of an SQLite file.

SQL reaches a row only through the pages above it, so one bad page can hide a whole table.
SQLite's own `.recover` is not in Python's build. See https://www.sqlite.org/fileformat2.html
"""

from collections.abc import Iterator
from contextlib import suppress

USUAL_SIZE = 4096
TABLE_LEAF, INDEX_LEAF, INDEX_BRANCH = 13, 10, 2  # a table with no rowid is kept as an index
INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
CONSTANTS = {0: None, 8: 0, 9: 1}

Value = str | int | None


def rows_in(file: bytes) -> Iterator[tuple[Value, ...]]:
    """Yields the values of each whole row of text and integers, from any table."""
    stated = _number(file, 16, 2)
    size = stated if stated in (512 << shift for shift in range(7)) else USUAL_SIZE
    pages = {at // size + 1: file[at : at + size] for at in range(0, len(file), size)}
    for free in _free(pages, _number(file, 32, 4)):  # they hold rows as they once were
        pages.pop(free, None)
    for page in (
        each for each in pages.values() if each[0] in (TABLE_LEAF, INDEX_LEAF, INDEX_BRANCH)
    ):
        first = 12 if page[0] == INDEX_BRANCH else 8
        for pointer in range(first, min(first + 2 * _number(page, 3, 2), size), 2):
            with suppress(LookupError, ValueError):
                yield _values(_payload(page, _number(page, pointer, 2), pages, size))


def _free(pages: dict[int, bytes], trunk: int) -> set[int]:
    free: set[int] = set()
    while trunk in pages and trunk not in free:
        page = pages[trunk]
        leaves = range(8, min(8 + 4 * _number(page, 4, 4), len(page)), 4)
        free |= {trunk, *(_number(page, at, 4) for at in leaves)}
        trunk = _number(page, 0, 4)
    return free


def _payload(page: bytes, at: int, pages: dict[int, bytes], size: int) -> bytes:
    """A cell's record, with whatever of it spills onto a chain of other pages."""
    length, at = _varint(page, at + 4 * (page[0] == INDEX_BRANCH))
    at = _varint(page, at)[1] if page[0] == TABLE_LEAF else at
    most = size - 35 if page[0] == TABLE_LEAF else (size - 12) * 64 // 255 - 23
    least = (size - 12) * 32 // 255 - 23
    filling = least + (length - least) % (size - 4)
    local = length if length <= most else filling if filling <= most else least
    parts, spill = [page[at : at + local]], _number(page, at + local, 4)
    for _ in range(min(-((local - length) // (size - 4)), len(pages))):
        parts.append(pages[spill][4:])
        spill = _number(pages[spill], 0, 4)
    return b"".join(parts)[:length]


def _values(record: bytes) -> tuple[Value, ...]:
    end, at = _varint(record, 0)
    values, start = list[Value](), end
    while at < end:
        kind, at = _varint(record, at)
        if kind >= 13 and kind % 2:
            length = (kind - 13) // 2
            values.append(record[start : start + length].decode())
        elif length := INTEGER_SIZES.get(kind, 0):
            values.append(_number(record, start, length))
        else:
            values.append(CONSTANTS[kind])
        start += length
    if start != len(record):
        raise ValueError("the record is cut short")
    return tuple(values)


def _varint(content: bytes, at: int) -> tuple[int, int]:
    """Reads SQLite's variable-length integer, and gives its value and the offset after it."""
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | content[place] & 0x7F
        if content[place] < 0x80:
            return value, place + 1
    raise ValueError("no length or rowid of ours is so large")


def _number(content: bytes, at: int, length: int) -> int:
    return int.from_bytes(content[at : at + length])
