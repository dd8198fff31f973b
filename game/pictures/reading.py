"""A screenshot's position, with the squares that could not be read for certain."""

from typing import NamedTuple

import numpy as np

from ..core.errors import GameError
from ..core.grid import Square, squares_of
from ..core.plural import fill
from ..core.position import Position, Tile, Tiles
from ..solver.odds import odds
from ..solver.odds.errors import ImpossibleMineCount, ImpossibleNumbers
from .lattice import Lattice, Pixels, brightness, find_lattices, is_cut_off, refined, regrown
from .pixels import decode
from .squares import SeenSquares, find_covered, read_squares

MOST_SQUARES = 40_000
_USUAL_MINES = {(8, 8): 10, (9, 9): 10, (16, 16): 40, (16, 30): 99}
_CHECK_BUDGET = 100_000
_MOST_CONTRADICTIONS = 8
_SQUARES_NAMED = 12


class Reading(NamedTuple):
    tiles: Tiles  # 0 to 8, covered or flag; for a doubtful square, the likeliest
    doubtful: list[Square]
    mines: int | None

    def certain(self) -> Position:
        """The position, for a caller that cannot ask the player about it."""
        if self.doubtful:
            named = " ".join(f"[{row}, {column}]" for row, column in self.doubtful[:_SQUARES_NAMED])
            text = "{count} {count:square|squares} of the picture cannot be read for certain: {named}"
            more = " ..." * (len(self.doubtful) > _SQUARES_NAMED)
            raise GameError(fill(text, count=len(self.doubtful), named=named + more))
        if self.mines is None:
            rows, columns = self.tiles.shape
            raise GameError(
                f"a board of {rows} rows and {columns} columns has no usual mine count; add --mines"
            )
        return Position(self.tiles, self.mines)


def read_picture(data: bytes, mines: int | None = None) -> Reading:
    tiles, unsure = _find_board(data)
    doubtful = sorted(
        {*squares_of(unsure), *_contradictions(np.where(unsure, np.uint8(Tile.COVERED), tiles))}
    )
    return Reading(tiles, doubtful, _USUAL_MINES.get((len(tiles), len(tiles[0]))) if mines is None else mines)


def _find_board(data: bytes) -> SeenSquares:
    pixels = decode(data)
    grey = brightness(pixels)
    refusal = "no Minesweeper board was found in the picture"
    for block in find_lattices(grey):
        if not (board := _on_bevels(grey, block)):
            continue
        seen = read_squares(pixels, board)
        if seen.unsure.mean() < 0.3:
            if not is_cut_off(grey, board):
                return seen
            refusal = "the board in the picture is cut off, or partly hidden"
    raise GameError(refusal)


def _on_bevels(grey: Pixels, board: Lattice) -> Lattice | None:
    """The lattice fitted exactly, or None if it has no covered square."""
    for _ in range(3):
        if board.squares > MOST_SQUARES:
            raise GameError(f"the grid in the picture has more than {MOST_SQUARES:,} squares")
        covered = find_covered(grey, board)
        if not covered.any():
            return None
        before, board = board, regrown(grey, refined(grey, board, covered))
        if (before.rows.span(), before.columns.span()) == (board.rows.span(), board.columns.span()):
            break
    return board


def _contradictions(tiles: Tiles) -> list[Square]:
    """The squares around each place where no layout fits. Each is covered in turn, to find the next."""
    found: list[Square] = []
    mines = int((tiles >= Tile.COVERED).sum()) // 2  # the count may be unknown or wrong, so any will do
    for _ in range(_MOST_CONTRADICTIONS):
        try:
            odds(Position(tiles, mines), _CHECK_BUDGET)
            break
        except ImpossibleMineCount as error:
            if error.least <= mines <= error.most:
                break
            mines = (error.least + error.most) // 2
        except ImpossibleNumbers as error:
            near = np.zeros(tiles.shape, np.bool_)
            near[tuple(slice(max(0, middle - 1), middle + 2) for middle in error.square)] = True
            found += squares_of(near)
            tiles[near] = Tile.COVERED
    return found
