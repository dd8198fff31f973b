"""Neighbor counts and flood fill.

A *square* is `(row, column)`. The fast code works on a *padded* grid: the board inside a border one
square wide, flattened to one dimension. A *cell* is an index into it and the *stride* is the length of a
padded row, so the eight neighbors of any cell lie at fixed offsets and no edge needs a test.
"""

from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Square = tuple[int, int]
Mask = NDArray[np.bool_]
Cells = NDArray[np.intp]
Scalar = TypeVar("Scalar", bound=np.generic)


def pad(grid: NDArray[Scalar]) -> NDArray[Scalar]:
    """Copy a 2-D grid into a padded one whose border is zero."""
    rows, columns = grid.shape
    padded = np.zeros((rows + 2, columns + 2), grid.dtype)
    padded[1:-1, 1:-1] = grid
    return padded.ravel()


def unpad(padded: NDArray[Scalar], stride: int) -> NDArray[Scalar]:
    """The board inside a padded grid, as a 2-D view."""
    return padded.reshape(-1, stride)[1:-1, 1:-1]


def cell_of(square: Square, stride: int) -> int:
    return (square[0] + 1) * stride + square[1] + 1


def square_of(cell: int, stride: int) -> Square:
    return cell // stride - 1, cell % stride - 1


def neighbor_offsets(stride: int) -> tuple[int, ...]:
    return (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)


def neighbors(square: Square, shape: tuple[int, ...]) -> list[Square]:
    """The up to eight squares around one, in reading order."""
    row, column = square
    return [
        (near_row, near_column)
        for near_row in range(max(row - 1, 0), min(row + 2, shape[0]))
        for near_column in range(max(column - 1, 0), min(column + 2, shape[1]))
        if near_row != row or near_column != column
    ]


def squares_of(mask: Mask) -> list[Square]:
    """The squares where a 2-D mask is set, in reading order."""
    rows, columns = mask.nonzero()
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def count_neighbors(mask: Mask) -> NDArray[np.uint8]:
    """For every square, how many of its neighbors are set in `mask`.

    A 3 x 3 sum is separable: add threes along the rows, then threes of those down the columns. On the
    padded grid both passes run over contiguous memory, which beats adding eight 2-D slices.
    """
    stride = mask.shape[1] + 2
    cells = pad(mask).view(np.uint8)
    across = cells[:-2] + cells[1:-1]
    across += cells[2:]
    # Each inner cell's count replaces its own value: first take the cell itself out of its row's sum.
    counts = cells[stride + 1 : -stride - 1]
    np.subtract(across[stride:-stride], counts, out=counts)
    counts += across[: -2 * stride]
    counts += across[2 * stride :]
    return unpad(cells, stride)


def flood_fill(starts: list[int], zeros: Mask, closed: Mask, stride: int) -> Cells:
    """Open the `starts`, and spread from every zero to its `closed` neighbors. Return all that opened.

    The masks are padded, and `closed` is cleared as cells open. Each round opens the whole ring around
    the last one at once, so there is no recursion and the cost follows the opening, not the board.
    """
    ring = np.array(starts, np.intp)
    opened = [ring]
    closed[ring] = False
    while (frontier := ring[zeros[ring]]).size:
        reached = (offset_array(stride)[:, np.newaxis] + frontier).ravel()
        ring = _distinct(reached.compress(closed.take(reached)))
        closed[ring] = False
        opened.append(ring)
    return np.concatenate(opened) if len(opened) > 1 else ring


@lru_cache(maxsize=4)
def offset_array(stride: int) -> Cells:
    return np.array(neighbor_offsets(stride), np.intp)


def _distinct(cells: Cells) -> Cells:
    """Like `np.unique`, but quick on a ring: it is eight sorted runs, which a stable sort only merges."""
    cells.sort(kind="stable")
    first = np.ones(cells.size, np.bool_)
    np.not_equal(cells[1:], cells[:-1], out=first[1:])
    return cells.compress(first)


def label_groups(mask: Mask) -> tuple[NDArray[np.int32], int]:
    """Number the connected groups of `mask` from 1, diagonals included. Return the labels and the count.

    Unbroken *runs* within a row are numbered first. Runs that touch are then merged by a union-find in
    which all pairs hook at once, each onto the lower root.
    """
    stride = mask.shape[1] + 2
    cells = pad(mask)
    edges = np.flatnonzero(cells[1:] != cells[:-1]) + 1  # where each run begins, and then where it has ended
    lengths = np.diff(np.concatenate(([0], edges, [cells.size])))  # of the gaps and the runs, in turn
    begins, numbers = edges[::2], np.zeros(lengths.size, np.int32)
    numbers[1::2] = np.arange(1, begins.size + 1)
    run_of = numbers.repeat(lengths)
    # Of two runs that touch, one begins no further left than the other, and touches it there or just before.
    near = np.concatenate(
        [np.maximum(run_of[begins + by], run_of[begins + by - 1]) for by in (-stride, stride)]
    )
    touching = np.flatnonzero(near)
    runs, others = np.tile(numbers[1::2], 2)[touching].astype(np.intp), near[touching].astype(np.intp)
    root = np.arange(begins.size + 1)
    while (apart := np.flatnonzero(runs != others)).size:
        runs, others = runs[apart], others[apart]
        root[np.maximum(runs, others)] = np.minimum(runs, others)
        while ((above := root[root]) != root).any():
            root = above
        runs, others = root[runs], root[others]
    label_of_root = np.cumsum(root == np.arange(root.size)) - 1
    numbers[1::2] = label_of_root[root[1:]]
    return unpad(numbers.repeat(lengths), stride).copy(), int(label_of_root[-1])
