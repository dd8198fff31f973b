"""What the player sees: a tile for every square, and the number of mines."""

from collections.abc import Collection
from enum import IntEnum, StrEnum
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .grid import Mask, Square, squares_of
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
# By tile, what the player knew of the square: a loss's mines were covered, and its wrong flags were flags.
AS_KNOWN = np.array(
    [*range(9), *(Tile.FLAG if "FLAG" in tile.name else Tile.COVERED for tile in Tile)], np.uint8
)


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


class Doubt(NamedTuple):
    """Squares of a picture that look alike and could not be read, so one answer settles them all."""

    squares: tuple[Square, ...]
    likeliest: int


class Picture(NamedTuple):
    """A board as a screenshot shows it, cut out along its edges."""

    rgb: bytes
    size: tuple[int, int]  # width and height, in pixels
    shape: tuple[int, int]  # rows and columns


class Ending(NamedTuple):
    """What is kept of a loss. Where the other mines lay is not, so no advice can rest on that."""

    hit: tuple[Square, ...] = ()  # empty if the last click cannot be told
    unflagged: int = 0  # how many more mines it showed than there were flags


class Draft(NamedTuple):
    """A position that comes from outside or is being drawn. It holds what was given, and no assumption."""

    tiles: Tiles  # of a lost game, as they stood before the last click
    mines: int | None
    doubts: tuple[Doubt, ...] = ()
    unseen: tuple[Edge, ...] = ()  # where a picture does not show that the board ends
    count_remark: str = ""  # a line of a text that speaks of mines, but is not plainly their count
    lost: Ending | None = None
    picture: Picture | None = None
    others: tuple["Draft", ...] = ()  # further boards in the same screenshot

    def showing(self, tiles: Tiles) -> "Draft":
        """With these tiles, of which those of a loss are covered again."""
        hit, lost = squares_of(tiles == Tile.EXPLODED.value), self.lost
        covered, mines, wrong = (
            int(np.count_nonzero(tiles == tile.value)) for tile in (Tile.COVERED, Tile.MINE, Tile.WRONG_FLAG)
        )
        # With no safe square left, the program has opened them all; or it shows the mines of a won game.
        unfinished = covered or wrong
        if hit or (unfinished and mines + wrong):
            before, unflagged = lost or Ending()
            lost = Ending((*before, *hit) if unfinished else (), unflagged + len(hit) + mines - wrong)
        return self._replace(tiles=AS_KNOWN[tiles], lost=lost)

    @property
    def doubtful(self) -> tuple[Square, ...]:
        return tuple(sorted(square for doubt in self.doubts for square in doubt.squares))

    @property
    def counted(self) -> bool:
        """Whether it is known to be a whole board, and with how many mines."""
        return self.mines is not None and not self.unseen

    @property
    def settled(self) -> bool:
        """Whether nothing is left to ask."""
        return self.counted and not self.doubts

    @property
    def mines_shown(self) -> int:
        """By a loss. Some programs show only a part of them."""
        return self.lost.unflagged + int(np.count_nonzero(self.tiles == Tile.FLAG.value)) if self.lost else 0

    @property
    def likely_mines(self) -> int | None:
        """The count that was given, or else the usual one unless the text hinted at another."""
        rows, columns = self.tiles.shape
        return (
            USUAL_MINES.get((rows, columns)) if self.mines is None and not self.count_remark else self.mines
        )

    @property
    def in_full_view(self) -> Mask:
        return in_full_view(self.tiles.shape, self.unseen)


def in_full_view(shape: tuple[int, ...], unseen: Collection[Edge]) -> Mask:
    """The squares that have no neighbor beyond an unseen edge."""
    inside = np.ones(shape, np.bool_)
    for edge, side in zip(Edge, (inside[0], inside[-1], inside[:, 0], inside[:, -1]), strict=True):
        side &= edge not in unseen
    return inside
