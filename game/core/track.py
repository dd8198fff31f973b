"""The pointer's part of a record: every press and release, and the movement between them."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from .grid import Square
from .growing_table import GrowingTable


class Pointer(IntEnum):
    """A kind of pointer event. These values are stored with every game: add to them, never renumber."""

    MOVE = 1
    LEFT_DOWN = 2
    LEFT_UP = 3
    RIGHT_DOWN = 4
    RIGHT_UP = 5
    MIDDLE_DOWN = 6
    MIDDLE_UP = 7
    EARLY_FLAG = 8  # a flag that stood before recording began
    BOTH_DOWN = 9  # the second of left and right, where a file does not say which
    SHIFT_LEFT_DOWN = 10
    SWITCH_MARKS = 11
    CANCEL = 12  # the window lost the pointer, so every button counts as let go


class Track:
    """Events of `(time_ms, kind, x, y)`, with x and y measured from the board's top left corner."""

    def __init__(self, table: NDArray[np.integer] | None = None, resolution: int = 16) -> None:
        """The `table` is shared, not copied, so its owner must not change it afterward."""
        self.resolution = resolution  # units of x and y in one square
        self._events = GrowingTable(
            np.empty((0, 4), np.int32) if table is None else np.asarray(table, np.int32)
        )

    def __len__(self) -> int:
        return len(self._events)

    def append(self, time_ms: int, kind: Pointer, x: int, y: int) -> None:
        self._events.append((time_ms, int(kind), x, y))

    def reserve(self) -> None:
        self._events.reserve()

    def table(self, start: int = 0) -> NDArray[np.int32]:
        """A read-only view of the events, one to a row."""
        return self._events.view(start)

    def square_at(self, x: int, y: int, shape: tuple[int, int]) -> Square | None:
        row, column = y // self.resolution, x // self.resolution
        return (row, column) if 0 <= row < shape[0] and 0 <= column < shape[1] else None
