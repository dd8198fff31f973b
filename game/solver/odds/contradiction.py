"""Why no layout fits a position: numbers that cannot all hold, of which every one is needed.

Leaving a number out means ignoring what it says; its square stays open. Numbers are left out in ever smaller
batches for as long as the rest still clash, so after the batches of one, every number left is needed.
"""

from typing import NamedTuple

import numpy as np

from ...core.grid import (
    Cells,
    Square,
    cell_of,
    count_neighbors,
    neighbor_offsets,
    pad,
    square_of,
    squares_of,
)
from ...core.position import Position
from .counting import CLUE_WORK, DEFAULT_BUDGET, can_hold
from .errors import ImpossibleMineCount, ImpossibleNumbers
from .fronts import split
from .probabilities import odds
from .sweep import sweep
from .weights import squares_in

CHECKS = 20  # no one check may take more than this share of the budget


class Contradiction(NamedTuple):
    numbers: list[Square]  # in reading order; empty if the mines outnumber the covered squares
    mine_count: ImpossibleMineCount | None  # if they clash only with the count: it, and the board's bounds
    minimal: bool  # if not, the budget ran out: the numbers clash, but fewer might


def contradiction(position: Position, budget: int = DEFAULT_BUDGET) -> Contradiction | None:
    """None exactly when `odds` finds nothing wrong, which proves that a layout fits if they are exact."""
    if (short := ~position.covered & (position.tiles > count_neighbors(position.covered))).any():
        return Contradiction(squares_of(short)[:1], None, minimal=True)
    try:
        odds(position, budget)
    except ImpossibleNumbers as error:
        search = _ClashSearch(position, None, budget)
        return search.reduce(search.clash_around(error.square))
    except ImpossibleMineCount as error:
        search = _ClashSearch(position, error, budget)
        return search.reduce(search.numbers)
    return None


class _ClashSearch:
    def __init__(self, position: Position, mine_count: ImpossibleMineCount | None, budget: int) -> None:
        self._mine_count, self._budget, self._limit = mine_count, budget, budget // CHECKS
        self._stride = position.tiles.shape[1] + 2
        self._tiles, self._covered = pad(position.tiles), pad(position.covered)
        self._squares = int(np.count_nonzero(self._covered))
        self.numbers: Cells = pad(~position.covered & (count_neighbors(position.covered) > 0)).nonzero()[0]

    def clash_around(self, square: Square) -> Cells:
        """Enough of the numbers nearest to the square to clash, the furthest first; failing that, all."""
        rows, columns = np.divmod(self.numbers, self._stride)
        row, column = divmod(cell_of(square, self._stride), self._stride)
        nearest: Cells = self.numbers[((rows - row) ** 2 + (columns - column) ** 2).argsort(kind="stable")]
        count = 8
        while count < len(nearest) and not self._clash(nearest[:count]):
            count *= 2
        return nearest[:count][::-1]

    def reduce(self, numbers: Cells) -> Contradiction:
        """From numbers that are known to clash, leave out all that the clash does not need."""
        batch, minimal = 2 * len(numbers), True
        while batch > 1 and self._budget > 0:
            batch, start = (batch + 1) // 2, 0
            while start < len(numbers) and self._budget > 0:
                rest = np.delete(numbers, slice(start, start + batch))
                if clash := self._clash(rest):
                    numbers = rest
                else:
                    start += batch
                    minimal &= batch > 1 or clash is not None
        squares = [square_of(cell, self._stride) for cell in sorted(numbers.tolist())]
        return Contradiction(squares, self._mine_count, minimal and self._budget > 0)

    def _clash(self, numbers: Cells) -> bool | None:
        """Whether no layout fits these numbers, or None if that is too much work to tell."""
        self._budget -= min(CLUE_WORK * len(numbers), self._limit)
        if self._budget <= 0 or CLUE_WORK * len(numbers) > self._limit:
            return None
        around = numbers[:, np.newaxis] + neighbor_offsets(self._stride)
        cells = (tuple(filter(None, row)) for row in (around * self._covered[around]).tolist())
        fronts, tallies = split(list(zip(cells, self._tiles[numbers].tolist(), strict=True))), []
        for front in fronts:
            swept = sweep(front, min(self._limit, self._budget))
            self._budget -= swept.work
            if swept.tally:
                if not swept.tally.ways:
                    return True
                tallies.append(swept.tally)
        if len(tallies) < len(fronts):
            return None
        if self._mine_count is None:
            return False
        return not can_hold(tallies, self._squares - squares_in(tallies), self._mine_count.mines)
