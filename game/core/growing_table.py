"""A numpy table that grows at its end, for whatever a long game has millions of.

Unlike a list of objects it costs the garbage collector nothing, is freed at once, and pickles as one buffer.
"""

from collections.abc import Sequence
from typing import Generic

import numpy as np
from numpy.typing import NDArray

from .grid import Scalar

_LEAST_ROOM = 64


class GrowingTable(Generic[Scalar]):
    """Rows are only ever added, so a view of them stays true, and another thread may read it."""

    def __init__(self, rows: NDArray[Scalar]) -> None:
        """The `rows` are shared and never written to: they leave no room, so an addition moves them."""
        self._rows: NDArray[Scalar] = np.ascontiguousarray(rows)
        self._length = len(rows)

    def __len__(self) -> int:
        return self._length

    def __reduce__(self) -> tuple[object, ...]:
        return GrowingTable, (self._rows[: self._length],)

    def append(self, row: Sequence[int] | int) -> None:
        if self._length == len(self._rows):
            self._make_room(1)
        self._rows[self._length] = row
        self._length += 1

    def extend(self, rows: NDArray[np.generic]) -> None:
        end = self._length + len(rows)
        if end > len(self._rows):
            self._make_room(len(rows))
        if end > self._length:
            self._rows[self._length : end] = rows
            self._length = end

    def view(self, start: int = 0, stop: int | None = None) -> NDArray[Scalar]:
        rows = self._rows[: self._length][start:stop]
        rows.setflags(write=False)
        return rows

    def _make_room(self, more: int) -> None:
        size = max(2 * self._length, self._length + more, _LEAST_ROOM)
        rows = np.empty((size, *self._rows.shape[1:]), self._rows.dtype)
        rows[: self._length] = self._rows[: self._length]
        self._rows = rows
