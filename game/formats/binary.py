"""The fields that the binary formats are made of. All numbers are big-endian."""

import re
from array import array
from collections.abc import Container
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.text import tr
from .errors import BadFileError

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.signedinteger[Any]]

CUT_IN_HEADER = tr("it is cut off or damaged: it ends inside the header")
CUT_IN_BOARD = tr("it is cut off or damaged: it ends inside the board")
# Translators: a replay's events are its recorded movements and clicks.
CUT_IN_EVENTS = tr("it is cut off or damaged: it ends inside the events")
CUT_IN_CHECKSUM = tr("it is cut off or damaged: it ends inside the checksum")


def unknown_event(code: int) -> BadFileError:
    return BadFileError(tr("it is damaged: {code} is not the code of any event", code=code))


class Cursor:
    """Reads fields in order. It only slices the data, so a false length can never cost memory."""

    def __init__(self, data: bytes, if_cut: str = CUT_IN_HEADER) -> None:
        self.data = data
        self.place = 0
        self.if_cut = if_cut  # the cause to give if the data ends

    def take(self, length: int) -> bytes:
        if self.place + length > len(self.data):
            raise BadFileError(self.if_cut)
        self.place += length
        return self.data[self.place - length : self.place]

    def number(self, length: int) -> int:
        return int.from_bytes(self.take(length))

    def counted(self, count_length: int = 1) -> bytes:
        """Bytes that follow their own length."""
        return self.take(self.number(count_length))

    def until(self, end: bytes = b"\0") -> bytes:
        """Bytes up to an end mark, which is passed over."""
        found = self.data.find(end, self.place)
        if found < 0:
            raise BadFileError(self.if_cut)
        return self.take(found + 1 - self.place)[:-1]

    def table(self, rows: int, width: int) -> Bytes:
        return np.frombuffer(self.take(rows * width), np.uint8).reshape(rows, width)

    def rest(self) -> Bytes:
        """Whatever is left, without passing over it."""
        return np.frombuffer(self.data, np.uint8)[self.place :]


def whole_rows(data: Bytes, width: int) -> Bytes:
    return data[: len(data) // width * width].reshape(-1, width)


def field(table: Bytes, *columns: int, signed: bool = False) -> Numbers:
    """From every row, the number whose bytes stand in these columns, the most significant first.

    There are at most three columns, so that it fits 32 bits.
    """
    first = table[:, columns[0]]
    numbers = (first.view(np.int8) if signed else first).astype(np.int32)
    for column in columns[1:]:
        numbers = numbers << 8 | table[:, column]
    return numbers


def walk(data: bytes, place: int, lengths: list[int], starts: "array[int]") -> int:
    """Step over records whose first byte gives their length, adding their places to `starts`.

    Return the place of the first one whose length is 0. Finding the records is all that has to be done one
    at a time; `gather` then lets numpy read their fields together.
    """
    add = starts.append
    try:
        while length := lengths[data[place]]:
            add(place)
            place += length
    except IndexError:
        raise BadFileError(CUT_IN_EVENTS) from None
    return place


def holds_at_least(count: int, wanted: Container[int], data: bytes, place: int, lengths: list[int]) -> bool:
    """Whether `walk` would find this many records with a wanted code. A regex is far faster than `walk`."""
    if len(data) < count:
        return False

    def records(are_wanted: bool) -> bytes:
        codes: dict[int, bytes] = {}
        for code, length in enumerate(lengths):
            if length and (code in wanted) == are_wanted:
                codes[length] = codes.get(length, b"") + b"\\x%02x" % code
        return b"|".join(b"[%s]%s" % (each, b"." * (length - 1)) for length, each in sorted(codes.items()))

    # The repeats are possessive, so that they keep no memory of where they have been.
    pattern = re.compile(b"(?:(?:%s)*+(?:%s)){%d}+" % (records(False), records(True), count), re.DOTALL)
    return pattern.match(data, place) is not None


def gather(data: bytes, starts: Numbers, width: int) -> Bytes:
    """A row of `width` bytes from each start. A shorter record's row runs on into whatever follows it."""
    padded = np.frombuffer(data + bytes(width), np.uint8)
    return np.lib.stride_tricks.sliding_window_view(padded, width)[starts]
