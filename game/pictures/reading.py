"""A screenshot's position, with the squares that could not be read for certain."""

from typing import NamedTuple

import numpy as np

from ..core.errors import GameError
from ..core.grid import Mask, Square, squares_of
from ..core.plural import fill
from ..core.position import Position, Tile, Tiles
from ..core.rules import USUAL_MINES
from ..solver.odds import odds
from ..solver.odds.errors import ImpossibleMineCount, ImpossibleNumbers
from .lattice import (
    LEAST_PITCH,
    LEAST_SIDE,
    Lattice,
    LongEdges,
    Pixels,
    brightness,
    find_another,
    find_edges,
    find_lattices,
    is_cut_off,
    refined,
    regrown,
    widened,
)
from .pixels import decode
from .squares import find_covered, read_squares

MOST_SQUARES = 40_000
_MOST_DOUBT = 0.25  # the share of doubtful squares above which a grid is taken for something else
_MOST_EXAMINED = 20_000  # squares of grids that were no board, before the search is given up
_SAMPLE_SIDE = 24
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
            raise GameError(f"a board of {rows} by {columns} has no usual mine count; give it with --mines")
        return Position(self.tiles, self.mines)


def read_picture(data: bytes, mines: int | None = None) -> Reading:
    """Raises `GameError` for a picture that is damaged or too large, or holds no whole board."""
    pixels = decode(data)
    grey = brightness(pixels)
    refusal = "no Minesweeper board was found in the picture"
    if min(grey.shape) < LEAST_SIDE * LEAST_PITCH:
        raise GameError(refusal)
    edges, examined = find_edges(grey), 0
    for block in find_lattices(grey, edges):
        if examined > _MOST_EXAMINED:
            break
        examined += block.squares
        if not (board := _on_bevels(pixels, grey, block)):
            continue
        tiles, unsure = read_squares(pixels, board)
        if not _is_board(tiles, unsure):
            continue
        if is_cut_off(grey, board) or _has_numbers_outside(pixels, grey, board):
            refusal = "the board in the picture is cut off, or partly hidden"
            continue
        unsure |= _contradictions(np.where(unsure, np.uint8(Tile.COVERED), tiles))
        if _is_board(tiles, unsure):
            if _has_second_board(pixels, grey, edges, board):
                raise GameError("the picture holds more than one board; crop it to one")
            usual = USUAL_MINES.get((board.rows.squares, board.columns.squares))
            return Reading(tiles, squares_of(unsure), usual if mines is None else mines)
    raise GameError(refusal)


def _is_board(tiles: Tiles, unsure: Mask, most_doubt: float = _MOST_DOUBT) -> bool:
    """A table's text can pass for covered squares, but an opening always has numbers around it."""
    opened = tiles[(tiles < Tile.COVERED) & ~unsure]
    return bool(unsure.mean() <= most_doubt and (opened.any() or not opened.size))


def _has_second_board(pixels: Pixels, grey: Pixels, edges: LongEdges, board: Lattice) -> bool:
    """One look, at the likeliest other grid, since every good picture pays for it."""
    block = find_another(grey, edges, board)
    if not block or min(block.rows.squares, block.columns.squares) < 5 or block.squares > _MOST_EXAMINED:
        return False
    other = _on_bevels(pixels, grey, block)
    return other is not None and _is_board(*read_squares(pixels, other), _MOST_DOUBT / 5)


def _has_numbers_outside(pixels: Pixels, grey: Pixels, board: Lattice) -> bool:
    """Where open squares have no lines, the block of lined squares ends at the first numbers."""
    wider, outside = widened(grey, board)
    if not outside.any():
        return False
    tiles, unsure = read_squares(pixels, wider)
    numbers = outside & ~unsure & np.isin(tiles, (2, 3))  # a frame's edge can pass for a 1
    sides = numbers[0], numbers[-1], numbers[:, 0], numbers[:, -1]
    return any(side.sum() >= max(3, len(side) / 8) for side in sides)


def _on_bevels(pixels: Pixels, grey: Pixels, board: Lattice) -> Lattice | None:
    """The lattice fitted exactly, or None if it has no covered square or is plainly no board."""
    for _ in range(3):
        if board.squares > MOST_SQUARES:
            raise GameError(f"the grid in the picture has more than {MOST_SQUARES:,} squares")
        covered = find_covered(grey, board)
        if not covered.any():
            return None
        before, board = board, regrown(grey, refined(grey, board, covered))
        if (before.rows.span(), before.columns.span()) == (board.rows.span(), board.columns.span()):
            break
    if board.squares > 2 * _SAMPLE_SIDE**2 and _is_unclear_in_part(pixels, before, covered):
        return None
    return board if abs(board.rows.pitch / board.columns.pitch - 1) < 0.05 else None


def _is_unclear_in_part(pixels: Pixels, board: Lattice, covered: Mask) -> bool:
    """Judge a large grid by the squares near a covered one, since to read all of a table takes seconds."""
    middle = np.argwhere(covered)[covered.sum() // 2].tolist()
    rows, columns = (
        lines.part(max(0, at - _SAMPLE_SIDE // 2), min(lines.squares, at + _SAMPLE_SIDE // 2))
        for lines, at in zip(board, middle, strict=True)
    )
    return bool(read_squares(pixels, Lattice(rows, columns)).unsure.mean() > _MOST_DOUBT)


def _contradictions(tiles: Tiles) -> Mask:
    """The squares around each place where no layout fits. Each is covered in turn, to find the next."""
    found = np.zeros(tiles.shape, np.bool_)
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
            found[tuple(slice(max(0, middle - 1), middle + 2) for middle in error.square)] = True
            tiles[found] = Tile.COVERED
    return found
