"""A record's timed moves: a sequence of `Entry` that is kept as one table of numbers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from .growing_table import GrowingTable
from .moves import AIDS, Action, Move

TIME, ACTION, ROW, COLUMN, POINTER_EVENTS = range(5)
NOWHERE = (-1, -1)  # the row and column of a move that has no square
_ACTIONS = {action.value: action for action in Action}
_ROWS_AT_ONCE = 1024  # turned into objects, so that going through a long game takes little memory


class Entry(NamedTuple):
    time_ms: int
    move: Move
    pointer_events: int = 0  # the length of the track by then, so a click's own event is the last of them


class Entries(Sequence[Entry]):
    """Reads like a list, and can only be added to. A slice shares its rows, so it costs nothing."""

    def __init__(self, source: NDArray[np.integer] | Iterable[Entry] = ()) -> None:
        """A table is shared, not copied, so its owner must not change it afterward."""
        self._rows = GrowingTable(_table_of(source))

    def first_aid(self) -> int | None:
        aids = np.flatnonzero(np.isin(self.table()[:, ACTION], [aid.value for aid in AIDS]))
        return int(aids[0]) if aids.size else None

    def table(self, start: int = 0) -> NDArray[np.int32]:
        """A read-only view, with a row of `(time_ms, action, row, column, pointer_events)` for each entry."""
        return self._rows.view(start)

    def append(self, entry: Entry) -> None:
        self._rows.append(_row_of(entry))

    def reserve(self) -> None:
        self._rows.reserve()

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> "Entries": ...
    def __getitem__(self, index: int | slice) -> "Entry | Entries":
        if isinstance(index, slice):
            return Entries(self.table()[index])
        return next(_entries_of(self.table()[index, np.newaxis]))

    def __iter__(self) -> Iterator[Entry]:
        return _entries_of(self.table())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Entries):
            return np.array_equal(self.table(), other.table())
        return list(self) == other if isinstance(other, list) else NotImplemented

    def __repr__(self) -> str:
        return f"Entries({list(self)})"


def _row_of(entry: Entry) -> tuple[int, ...]:
    time_ms, (action, square), pointer_events = entry
    return time_ms, int(action), *(square or NOWHERE), pointer_events


def _table_of(source: NDArray[np.integer] | Iterable[Entry]) -> NDArray[np.int32]:
    if isinstance(source, Entries):
        return source.table()
    if isinstance(source, np.ndarray):
        return source.astype(np.int32, copy=False)
    return np.fromiter(map(_row_of, source), np.dtype((np.int32, 5)))


def _entries_of(table: NDArray[np.int32]) -> Iterator[Entry]:
    for start in range(0, len(table), _ROWS_AT_ONCE):
        for time_ms, action, row, column, pointer_events in table[start : start + _ROWS_AT_ONCE].tolist():
            yield Entry(time_ms, Move(_ACTIONS[action], None if row < 0 else (row, column)), pointer_events)
