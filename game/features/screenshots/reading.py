"""A screenshot's position, with the squares that could not be read for certain."""

from typing import NamedTuple

import numpy as np

from ...core.errors import GameError
from ...core.grid import Mask, Square, squares_of
from ...core.position import Edge, Position, Tile, Tiles
from ...solver.odds.counting import count_fronts
from ...solver.odds.errors import ImpossibleNumbers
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
    unseen_edges,
    widened,
)
from .squares import find_covered, read_squares

MOST_SQUARES = 40_000
_MOST_DOUBT = 0.25  # the share of doubtful squares above which a grid is taken for something else
_MOST_EXAMINED = 20_000  # squares of grids that were no board, before the search is given up
_SAMPLE_SIDE = 24
_CHECK_BUDGET = 100_000
_MOST_CONTRADICTIONS = 8


class Reading(NamedTuple):
    """One board, as the picture shows it: a lost game has its mines, wrong flags and exploded square."""

    tiles: Tiles  # a doubtful square has its likeliest tile
    doubts: tuple[
        tuple[Square, ...], ...
    ]  # groups that look alike and that one answer settles, largest first
    unseen: tuple[Edge, ...]  # where the picture does not show that the board ends
    row_edges: tuple[int, ...]  # in pixels, within the picture; one more than there are rows
    column_edges: tuple[int, ...]


def read_boards(pixels: Pixels) -> list[Reading]:
    """The boards in a picture of red, green and blue by row and column, likeliest first.

    With none, raises `GameError`, which says what was seen and what to try.
    """
    gray = brightness(pixels)
    refusal = "no Minesweeper board was found in the picture"
    if min(gray.shape) < LEAST_SIDE * LEAST_PITCH:
        raise GameError(refusal)
    edges, examined = find_edges(gray), 0
    for block in find_lattices(gray, edges):
        if examined > _MOST_EXAMINED:
            break
        examined += block.squares
        if not (board := _on_bevels(pixels, gray, block)):
            continue
        tiles, unsure = read_squares(pixels, board)
        if not _is_board(tiles, unsure):
            continue
        if is_cut_off(gray, board) or _has_numbers_outside(pixels, gray, board):
            refusal = "the board in the picture is cut off, or partly hidden"
            continue
        unsure |= _contradictions(np.where(unsure, np.uint8(Tile.COVERED), tiles))
        if _is_board(tiles, unsure):
            unseen = unseen_edges(gray, board)  # before the search for a second board rubs this one out
            if _has_second_board(pixels, gray, edges, board):
                raise GameError("the picture holds more than one board; crop it to one")
            ys, xs = (
                np.rint(lines.start + lines.pitch * np.arange(lines.squares + 1)).clip(0, size).astype(int)
                for lines, size in zip(board, gray.shape, strict=True)
            )
            doubts = tuple((square,) for square in squares_of(unsure))
            return [Reading(tiles, doubts, unseen, tuple(ys.tolist()), tuple(xs.tolist()))]
    raise GameError(refusal)


def _is_board(tiles: Tiles, unsure: Mask, most_doubt: float = _MOST_DOUBT) -> bool:
    """A table's text can pass for covered squares, but an opening always has numbers around it."""
    opened = tiles[(tiles < Tile.COVERED) & ~unsure]
    return bool(unsure.mean() <= most_doubt and (opened.any() or not opened.size))


def _has_second_board(pixels: Pixels, gray: Pixels, edges: LongEdges, board: Lattice) -> bool:
    """One look, at the likeliest other grid, since every good picture pays for it."""
    block = find_another(gray, edges, board)
    if not block or min(block.rows.squares, block.columns.squares) < 5 or block.squares > _MOST_EXAMINED:
        return False
    other = _on_bevels(pixels, gray, block)
    return other is not None and _is_board(*read_squares(pixels, other), _MOST_DOUBT / 5)


def _has_numbers_outside(pixels: Pixels, gray: Pixels, board: Lattice) -> bool:
    """Where open squares have no lines, the block of lined squares ends at the first numbers."""
    wider, outside = widened(gray, board)
    if not outside.any():
        return False
    tiles, unsure = read_squares(pixels, wider)
    numbers = outside & ~unsure & np.isin(tiles, (2, 3))  # a frame's edge can pass for a 1
    sides = numbers[0], numbers[-1], numbers[:, 0], numbers[:, -1]
    return any(side.sum() >= max(3, len(side) / 8) for side in sides)


def _on_bevels(pixels: Pixels, gray: Pixels, board: Lattice) -> Lattice | None:
    """The lattice fitted exactly, or None if it has no covered square or is plainly no board."""
    for _ in range(3):
        if board.squares > MOST_SQUARES:
            raise GameError(f"the grid in the picture has more than {MOST_SQUARES:,} squares")
        covered = find_covered(gray, board)
        if not covered.any():
            return None
        before, board = board, regrown(gray, refined(gray, board, covered))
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
    for _ in range(_MOST_CONTRADICTIONS):
        try:
            count_fronts(Position(tiles, 0), _CHECK_BUDGET)  # which never looks at the count
            break
        except ImpossibleNumbers as error:
            found[tuple(slice(max(0, middle - 1), middle + 2) for middle in error.square)] = True
            tiles[found] = Tile.COVERED
    return found
