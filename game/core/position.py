"""What the player sees: a tile for every square, and the number of mines."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .grid import Mask, Square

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


@dataclass(frozen=True, eq=False)
class Position:
    tiles: Tiles
    mines: int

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


class Draft(NamedTuple):
    """A position that comes from outside or is being drawn, and may not be complete."""

    tiles: Tiles
    mines: int | None
    doubtful: tuple[Square, ...] = ()  # read from a picture, and perhaps wrongly
