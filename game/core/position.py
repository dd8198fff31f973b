"""What the player sees: a tile for every square, and the number of mines."""

from enum import IntEnum, StrEnum
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .grid import Mask, Square
from .rules import USUAL_MINES

Tiles = NDArray[np.uint8]


class Tile(IntEnum):
    """How a square looks. The values 0 to 8, below these, are the open squares and their numbers."""

    COVERED = 9
    FLAG = 10
    QUESTION = 11
    MINE = 12
    EXPLODED = 13
    WRONG_FLAG = 14


SYMBOLS = "012345678HF?*X!"  # one per tile, for the text form


class Position:
    def __init__(self, tiles: Tiles, mines: int) -> None:
        self.tiles: Final = tiles
        self.mines: Final = mines

    @property
    def covered(self) -> Mask:
        """Every square that shows no number, whatever mark it carries."""
        return self.tiles >= Tile.COVERED.value

    @property
    def flagged(self) -> Mask:
        flagged: Mask = self.tiles == Tile.FLAG.value
        return flagged

    def __str__(self) -> str:
        return "\n".join("".join(SYMBOLS[tile] for tile in row) for row in self.tiles.tolist())


class Edge(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"


class Draft(NamedTuple):
    """A position that comes from outside or is being drawn. It holds what was given, and no assumption."""

    tiles: Tiles
    mines: int | None
    doubtful: tuple[Square, ...] = ()  # read from a picture, and perhaps wrongly
    unseen: tuple[Edge, ...] = ()  # where a picture does not show that the board ends
    count_remark: str = ""  # a line of a text that speaks of mines, but is not plainly their count

    @property
    def settled(self) -> bool:
        """Whether it is known to be a whole board, and with how many mines."""
        return self.mines is not None and not self.unseen

    @property
    def likely_mines(self) -> int | None:
        """The count that was given, or else the usual one unless the text hinted at another."""
        rows, columns = self.tiles.shape
        return (
            USUAL_MINES.get((rows, columns)) if self.mines is None and not self.count_remark else self.mines
        )

    @property
    def in_full_view(self) -> Mask:
        """The squares that have no neighbor beyond an unseen edge."""
        inside = np.ones(self.tiles.shape, np.bool_)
        for edge, side in zip(Edge, (inside[0], inside[-1], inside[:, 0], inside[:, -1]), strict=True):
            side &= edge not in self.unseen
        return inside
