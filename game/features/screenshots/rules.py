"""What the rules say of a board that is only partly read."""

from dataclasses import dataclass

import numpy as np

from ...core.grid import Mask, Square
from ...core.position import Edge, Position, Tile, Tiles
from ...solver.odds.counting import count_fronts
from ...solver.odds.errors import ImpossibleNumbers
from .groups import Indexes

UNREAD = 255  # in place of a tile: the square is open, but its number is not known
_BUDGET = 100_000


@dataclass
class Clues:
    """Its tiles are numbers, `UNREAD` or covered. More mines may lie beyond the unseen edges."""

    tiles: Tiles
    unseen: set[Edge]

    def contradiction(self) -> Square | None:
        """A place where no layout fits."""
        try:
            self._proved(_BUDGET)
        except ImpossibleNumbers as error:
            return error.square[0] - (Edge.TOP in self.unseen), error.square[1] - (Edge.LEFT in self.unseen)
        return None

    def allows(self, squares: Indexes, tile: int) -> bool:
        """Whether a layout fits with that tile on these squares, or none fits even without it."""
        tiles = self.tiles.copy()
        tiles.flat[squares] = tile
        return not Clues(tiles, self.unseen).contradiction() or bool(self.contradiction())

    def mines_and_safe(self) -> tuple[Mask, Mask]:
        """In reading order, the covered squares of which the simplest rules prove either."""
        try:
            return self._proved(0)
        except ImpossibleNumbers:
            return (np.zeros(self.tiles.size, np.bool_),) * 2

    def _proved(self, budget: int) -> tuple[Mask, Mask]:
        top, bottom, left, right = (int(edge in self.unseen) for edge in Edge)
        tiles = np.pad(self.tiles, ((top, bottom), (left, right)), constant_values=Tile.COVERED)
        is_read = tiles != UNREAD
        found, *_ = count_fronts(Position(tiles * is_read, 0), budget, is_read)  # it ignores the mine count
        inside = np.s_[1 + top : -1 - bottom, 1 + left : -1 - right]
        mines, safe = (each.reshape(-1, found.stride)[inside].ravel() for each in (found.mines, found.safe))
        return mines, safe
