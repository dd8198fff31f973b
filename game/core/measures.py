"""How much work a board holds, and how well a player did it.

A *zero* is a safe square with no mine beside it, and an *opening* a connected group of zeros. A *lone
number* is a safe square that no opening uncovers, and an *island* a connected group of those. *3BV* is
openings plus lone numbers: the fewest left clicks that clear the board.
"""

from typing import NamedTuple

import numpy as np

from .grid import Mask, count_neighbors, label_groups
from .position import Tile, Tiles


class Terrain:
    """The openings and lone numbers of a layout."""

    def __init__(self, layout: Mask) -> None:
        self.zeros: Mask = ~layout & (count_neighbors(layout) == 0)
        self.lone_numbers: Mask = ~layout & ~self.zeros & (count_neighbors(self.zeros) == 0)
        self.opening_labels, self.openings = label_groups(self.zeros)
        self.bbbv = self.openings + int(np.count_nonzero(self.lone_numbers))

    def islands(self) -> int:
        return label_groups(self.lone_numbers)[1]

    def solved_bbbv(self, tiles: Tiles) -> int:
        covered = tiles >= Tile.COVERED.value
        # Zeros side by side are in one opening, so only the first of each covered run is looked up.
        firsts = self.zeros & covered
        firsts[:, 1:] &= ~firsts[:, :-1]
        unopened = np.count_nonzero(np.bincount(self.opening_labels.take(np.flatnonzero(firsts))))
        return self.bbbv - int(unopened) - int(np.count_nonzero(self.lone_numbers & covered))


class Performance(NamedTuple):
    time_ms: int
    bbbv: int
    solved_bbbv: int
    clicks: int

    @property
    def speed(self) -> float | None:
        """3BV/s, which a game of no time does not have."""
        return self.solved_bbbv * 1000 / self.time_ms if self.time_ms else None

    @property
    def efficiency(self) -> float | None:
        return self.solved_bbbv / self.clicks if self.clicks else None

    @property
    def progress(self) -> float:
        """The share of the board's 3BV that is solved."""
        return self.solved_bbbv / max(self.bbbv, 1)
