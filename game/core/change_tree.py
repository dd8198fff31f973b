"""Every change that a game's moves made, kept in flat tables.

Changes are numbered from 1 as they are first made, and a number also names the board that its change led to:
0 is the untouched board. A change's *parent* is the board that it was made on, so a move after an undo starts
a branch. The *path* to a board is the changes that stand on it, oldest first.
"""

import numpy as np
from numpy.typing import NDArray

from .board import Change, Counts, Effect, Outcome
from .growing_table import GrowingTable
from .position import Tiles

_ENTRY, _EFFECT, _FLAGS, _SAFE_LEFT, _OUTCOME = range(5)
_EFFECTS, _OUTCOMES = tuple(Effect), tuple(Outcome)


class ChangeTree:
    def __init__(self, untouched: Counts) -> None:
        self._parents = GrowingTable(np.zeros(1, np.int32))
        self._details = GrowingTable(np.array([_details_of(0, Effect.NOTHING, untouched)], np.int32))
        self._ends = GrowingTable(np.zeros(1, np.int64))  # where each change stops in the three tables below
        self._cells = GrowingTable(np.empty(0, np.int32))
        self._before = GrowingTable(np.empty(0, np.uint8))
        self._after = GrowingTable(np.empty(0, np.uint8))

    def add(self, change: Change, parent: int, entry: int) -> int:
        """Keep the change that an entry made, and return its number. The parent is on the last one's path."""
        self._cells.extend(change.cells)
        self._before.extend(change.before)
        self._after.extend(change.after)
        self._ends.append(len(self._cells))
        self._details.append(_details_of(entry, change.effect, change.counts_after))
        self._parents.append(parent)
        return len(self._parents) - 1

    def parent(self, number: int) -> int:
        return self._parents.view().item(number)

    def entries(self) -> NDArray[np.int32]:
        """For each number, the index of the entry that first made the change."""
        return self._details.view()[:, _ENTRY]

    def change(self, number: int) -> Change:
        effect = _EFFECTS[self._details.view().item(number, _EFFECT)]
        squares = self._squares(np.array([number]))
        return Change(effect, *squares, self._counts(self.parent(number)), self._counts(number))

    def path(self, number: int) -> NDArray[np.int32]:
        """Found without following parents one by one, from a running minimum.

        A branch that was left is never added to, so all that was made on top of a change is numbered straight
        after it. A change therefore stands exactly if no later one, up to `number`, has a parent below it.
        """
        lowest_later = np.minimum.accumulate(self._parents.view()[number:0:-1])[::-1]
        numbers = np.arange(1, number + 1, dtype=np.int32)
        stands = np.ones(number, np.bool_)
        stands[:-1] = lowest_later[1:] >= numbers[:-1]
        return numbers[stands]

    def combined(self, numbers: NDArray[np.int32], *, backward: bool = False) -> Change:
        """A stretch of a path as one change, which makes them all or, `backward`, takes them all back.

        A cell may be in it many times. Numpy assigns in order, so the board is left with the last of them.
        """
        cells, before, after = self._squares(numbers)
        first, last = self._counts(self.parent(numbers.item(0))), self._counts(numbers.item(-1))
        if backward:
            return Change(Effect.NOTHING, cells[::-1].copy(), after[::-1], before[::-1].copy(), last, first)
        return Change(Effect.NOTHING, cells, before, after, first, last)

    def _squares(self, numbers: NDArray[np.integer]) -> tuple[NDArray[np.int32], Tiles, Tiles]:
        ends, first, last = self._ends.view(), numbers.item(0), numbers.item(-1)
        rows: slice | NDArray[np.int64] = slice(ends[first - 1], ends[last])
        if last - first >= len(numbers):  # some between them were undone
            stops = ends.take(numbers)
            sizes = stops - ends.take(numbers - 1)
            rows = np.repeat(stops - sizes.cumsum(), sizes)
            rows += np.arange(rows.size)
        return self._cells.view()[rows], self._before.view()[rows], self._after.view()[rows]

    def _counts(self, number: int) -> Counts:
        flags, safe_left, outcome = self._details.view()[number, _FLAGS:].tolist()
        return Counts(flags, safe_left, _OUTCOMES[outcome])


def _details_of(entry: int, effect: Effect, counts: Counts) -> tuple[int, ...]:
    return entry, _EFFECTS.index(effect), counts.flags, counts.safe_left, _OUTCOMES.index(counts.outcome)
