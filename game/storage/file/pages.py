"""Reads rows straight from the pages of an SQLite file that SQLite itself will not read.

SQLite reaches a row only from the header, through the schema and down the table's tree, so one bad page on
that way hides every row behind it. Here any page can be read by itself.

A table or index is a *tree* of pages, and a page holds *cells*. In a table with row ids only the leaves hold
rows. In an index, or a table without row ids, every cell does. A row too long for its page goes on in a chain
of overflow pages. Numbers are big-endian, and a *varint* has seven bits a byte.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

Value = int | float | str | bytes | None

INDEX_BRANCH, TABLE_BRANCH, INDEX_LEAF, TABLE_LEAF = 2, 5, 10, 13
_PAGE_SIZES = [2**power for power in range(9, 16)]
# A page's size, and how much of it is not reserved. Apple's library reserves 12 bytes.
_LAYOUTS = [(size, size - reserved) for size in _PAGE_SIZES for reserved in (0, 4, 8, 12, 16, 32)]
_FIXED_BYTES = bytes([64, 32, 32])
_SAMPLE_BYTES = 2**18
_INTEGER_WIDTHS = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_NONSENSE = (ValueError, IndexError, struct.error)


class RawRow(NamedTuple):
    rowid: int | None
    values: list[Value]


class TreePage(NamedTuple):
    children: list[int]
    rows: list[RawRow]
    whole: bool


class PageFile:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        header = file.read(100)
        size = int.from_bytes(header[16:18])
        if header.startswith(b"SQLite") and size in _PAGE_SIZES and header[21:24] == _FIXED_BYTES:
            self._size, self._usable = size, size - header[20]
        else:
            self._size, self._usable = max(_LAYOUTS, key=self._rows_in_sample)
        self.count = file.seek(0, 2) // self._size

    def tree(self, root: int, visited: set[int]) -> Iterator[TreePage]:
        """The pages under a root, which are added to `visited`. So a bad pointer cannot lead in a circle."""
        waiting = [root]
        while waiting:
            number = waiting.pop()
            page = TreePage([], [], False) if number in visited else self.page(number)
            visited.add(number)
            waiting += reversed(page.children)
            yield page

    def page(self, number: int) -> TreePage:
        data, start = self._read(number), 100 if number == 1 else 0
        if not data or (kind := data[start]) not in (INDEX_BRANCH, TABLE_BRANCH, INDEX_LEAF, TABLE_LEAF):
            return TreePage([], [], False)
        branch, cells = kind in (INDEX_BRANCH, TABLE_BRANCH), int.from_bytes(data[start + 3 : start + 5])
        first = start + (12 if branch else 8)
        children, rows, read = [], [], 0
        for pointer in range(first, min(first + 2 * cells, self._usable), 2):
            at = int.from_bytes(data[pointer : pointer + 2])
            with suppress(*_NONSENSE):
                if at < first + 2 * cells:
                    continue
                if branch:
                    children.append(int.from_bytes(data[at : at + 4]))
                if kind != TABLE_BRANCH:
                    rows.append(self._row(data, at + 4 * branch, kind == TABLE_LEAF))
                read += 1
        if branch:
            children.append(int.from_bytes(data[start + 8 : start + 12]))
        return TreePage(children, rows, read == cells)

    def free_pages(self) -> set[int]:
        """Those not in use, which may still hold rows that were deleted."""
        free: set[int] = set()
        trunk = int.from_bytes(self._read(1)[32:36])
        while trunk not in free and (data := self._read(trunk)):
            free.add(trunk)
            trunk, length = struct.unpack_from(">II", data)
            with suppress(struct.error):
                free.update(struct.unpack_from(f">{length}I", data, 8))
        return free

    def _rows_in_sample(self, layout: tuple[int, int]) -> tuple[int, int]:
        """How many rows the start of the file gives if cut into such pages. Of equals, the tighter fits."""
        (self._size, self._usable), self.count = layout, _SAMPLE_BYTES // layout[0]
        return sum(len(self.page(number).rows) for number in range(1, self.count + 1)), -self._usable

    def _read(self, number: int) -> bytes:
        if not 1 <= number <= self.count:
            return b""
        self._file.seek((number - 1) * self._size)
        return self._file.read(self._usable).ljust(self._usable, b"\0")

    def _row(self, data: bytes, at: int, has_rowid: bool) -> RawRow:
        length, at = _varint(data, at)
        rowid, at = _varint(data, at) if has_rowid else (None, at)
        most = self._usable - 35 if has_rowid else (self._usable - 12) * 64 // 255 - 23
        least = (self._usable - 12) * 32 // 255 - 23
        local = length if length <= most else least + (length - least) % (self._usable - 4)
        local = local if local <= most else least
        payload, overflow, chain = bytearray(data[at : at + local]), data[at + local : at + local + 4], set()
        while len(payload) < length:
            if (number := int.from_bytes(overflow)) in chain or not (more := self._read(number)):
                raise ValueError("the chain of overflow pages is broken")
            chain.add(number)
            overflow = more[:4]
            payload += more[4:]
        return RawRow(rowid, _values(bytes(payload[:length])))


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where the next thing begins. A ninth byte gives all its eight bits."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    number = number << 8 | data[at + 8]
    return number - (number >> 63 << 64), at + 9


def _values(payload: bytes) -> list[Value]:
    """A row is a header with a code for each value's type and width, and then the values."""
    at, header_at = _varint(payload, 0)
    header_end = at
    values: list[Value] = []
    while header_at < header_end:
        code, header_at = _varint(payload, header_at)
        width = (code - 12) // 2 if code >= 12 else 8 if code == 7 else _INTEGER_WIDTHS.get(code, 0)
        raw, at = payload[at : at + width], at + width
        if code >= 12:
            values.append(raw.decode(errors="replace") if code % 2 else raw)
        elif code in _INTEGER_WIDTHS:
            values.append(int.from_bytes(raw, signed=True))
        elif code == 7:
            values += struct.unpack(">d", raw)
        else:
            values.append((None, 0, 1)[(0, 8, 9).index(code)])
    if at != len(payload) or not values:
        raise ValueError("the values do not fill the row")
    return values
