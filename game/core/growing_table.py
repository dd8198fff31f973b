"""A numpy table that grows at its end, for whatever a long game has millions of.

Unlike a list of objects it costs the garbage collector nothing, is freed at once, and pickles as one buffer.
Moving a long table to a larger array would stall a frame, so each of the last appends before it is full moves
a part.
"""

from collections.abc import Sequence
from typing import Generic

import numpy as np
from numpy.typing import NDArray

from .grid import Scalar

_LEAST_ROOM = 64
_ROWS_MOVED_PER_APPEND = 4096


class GrowingTable(Generic[Scalar]):
    """Rows are only ever added, so a view of them stays true, and another thread may read it."""

    def __init__(self, rows: NDArray[Scalar], length: int | None = None) -> None:
        """The `rows` are shared and never written to. With a `length`, those after it are room to grow in."""
        self._length = len(rows) if length is None else length
        self._rows: NDArray[Scalar] = np.ascontiguousarray(
            rows if rows.flags.writeable else rows[: self._length]
        )
        self._larger: NDArray[Scalar] | None = None
        self._moved = 0  # how many rows are in the larger array already

    def __len__(self) -> int:
        return self._length

    def __reduce__(self) -> tuple[object, ...]:
        room = self._length // _ROWS_MOVED_PER_APPEND + _LEAST_ROOM
        return GrowingTable, (self._rows[: self._length + room], self._length)

    def append(self, row: Sequence[int] | int) -> None:
        room = len(self._rows) - self._length
        if not room:
            self.reserve()
        elif room * _ROWS_MOVED_PER_APPEND < self._length - self._moved:
            self._move(_ROWS_MOVED_PER_APPEND)
        self._rows[self._length] = row
        self._length += 1

    def extend(self, rows: NDArray[np.generic]) -> None:
        if count := len(rows):
            self.reserve(count)
            self._rows[self._length : self._length + count] = rows
            self._length += count

    def reserve(self, room: int = _LEAST_ROOM) -> None:
        """Make sure of room for so many more rows, now."""
        if self._length + room > len(self._rows):
            self._rows = self._move(self._length - self._moved, room)
            self._larger, self._moved = None, 0

    def view(self, start: int = 0) -> NDArray[Scalar]:
        rows = self._rows[: self._length][start:]
        rows.setflags(write=False)
        return rows

    def _move(self, count: int, room: int = _LEAST_ROOM) -> NDArray[Scalar]:
        if self._larger is None or len(self._larger) < self._length + room:
            size = max(2 * self._length, self._length + room, _LEAST_ROOM)
            self._larger = np.zeros((size, *self._rows.shape[1:]), self._rows.dtype)
            count, self._moved = self._moved + count, 0
        part = slice(self._moved, self._moved + count)
        self._larger[part] = self._rows[part]
        self._moved += count
        return self._larger
