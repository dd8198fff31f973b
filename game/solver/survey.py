"""A first look at a position, on whole arrays: what the simplest rules prove, and which clues remain.

A covered square is *unknown* until a rule proves it. A *clue* is an open square with unknown neighbours,
and *wants* its number less the proven mines around it. All grids here are padded (see `core.grid`).
"""

from functools import lru_cache
from typing import NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..core.errors import GameError
from ..core.grid import Cells, Mask, Square, neighbour_offsets, pad
from ..core.position import Position

Clue = tuple[tuple[int, ...], int]  # its unknown cells, and the mines it wants among them
Number = TypeVar("Number", np.uint8, np.float32)

MAX_ROUNDS = 40  # a longer chain of deductions is left to the sweep
_BITS_SET = np.array([byte.bit_count() for byte in range(256)], np.int8)


class ImpossiblePosition(GameError):
    """No layout of the mines gives this position."""


def block_sums(values: NDArray[Number], stride: int) -> NDArray[Number]:
    """The sum of the 3 x 3 block around each cell: `count_neighbours`, without leaving the padded grid."""
    across = values[:-2] + values[1:-1]
    across += values[2:]
    sums = np.zeros(values.size, values.dtype)
    inner = sums[stride + 1 : -stride - 1]
    np.add(across[: -2 * stride], across[2 * stride :], out=inner)
    inner += across[stride:-stride]
    return sums


class Survey:
    def __init__(self, position: Position) -> None:
        covered = position.covered
        self.stride = covered.shape[1] + 2
        self.total_mines = position.mines
        self.covered = pad(covered)
        self.unknown = self.covered.copy()
        self.mines = np.zeros(self.covered.size, np.bool_)
        self._open = pad(~covered)
        self._wanted = pad(position.tiles).astype(np.uint8, copy=False)
        self._room = self._count(self.unknown)  # how many unknown squares each clue has

    @property
    def safe(self) -> Mask:
        return self.covered ^ self.unknown ^ self.mines

    @property
    def mines_left(self) -> int:
        return self.total_mines - int(np.count_nonzero(self.mines))

    def square(self, cell: int) -> Square:
        return cell // self.stride - 1, cell % self.stride - 1

    def cell(self, square: Square) -> int:
        return (square[0] + 1) * self.stride + square[1] + 1

    def unknown_around(self, cell: int) -> tuple[int, ...]:
        return tuple([cell + step for step in neighbour_offsets(self.stride) if self.unknown[cell + step]])

    def apply_one_clue_rule(self, rounds: int = MAX_ROUNDS) -> None:
        """A clue that wants all its squares proves them mines, and one that wants none proves them safe."""
        for done in range(rounds):
            if not self.mark_mines(self._around(self._wanted == self._room)) and done:
                break
            if not self.mark_safe(self._around(self._wanted == 0)):
                break

    def apply_two_clue_rule(self) -> bool:
        """Prove what overlapping pairs of clues can, and say whether that was anything.

        If one clue wants more than the other by as many as it has squares of its own, those are all
        mines and the other's own squares are all safe.
        """
        cells = self.clue_cells()
        rings, wanted = np.zeros(self.covered.size, np.uint8), self._wanted.view(np.int8)
        rings[cells] = self._rings(cells)
        mines, safe = np.zeros_like(self.mines), np.zeros_like(self.mines)
        for step, ours, theirs in _overlaps(self.stride):
            first = cells[rings.take(cells + step, mode="clip") != 0]
            second = first + step
            decides = wanted[first] - wanted[second] == _BITS_SET[rings[first] & ours]
            first, second = first[decides], second[decides]
            for offset in _ring_offsets(self.stride)[ours]:
                mines[first + offset] = True
            for offset in _ring_offsets(self.stride)[theirs]:
                safe[second + offset] = True
        if (both := mines & safe & self.unknown).any():
            self.reject(int(both.argmax()))
        return self.mark_mines(mines & self.unknown) | self.mark_safe(safe & self.unknown)

    def mark_mines(self, proven: Mask) -> bool:
        if not np.count_nonzero(proven):
            return False
        self.mines |= proven
        self.unknown ^= proven
        around = self._count(proven)
        self._wanted -= around
        self._room -= around
        return True

    def mark_safe(self, proven: Mask) -> bool:
        if not np.count_nonzero(proven):
            return False
        self.unknown ^= proven
        self._room -= self._count(proven)
        return True

    def clue_cells(self) -> Cells:
        # A number with too many mines around it has wrapped below zero, so one test finds both faults.
        if np.count_nonzero(broken := (self._wanted > self._room) & self._open):
            self.reject(int(broken.argmax()))
        return np.logical_and(self._room, self._open).nonzero()[0]

    def wanted(self, cells: Cells) -> NDArray[np.uint8]:
        return self._wanted[cells]

    def clues(self, cells: Cells) -> list[Clue]:
        offsets = _ring_offsets(self.stride)
        rings = zip(cells.tolist(), self._rings(cells).tolist(), self._wanted[cells].tolist(), strict=True)
        return [(tuple([cell + step for step in offsets[ring]]), wanted) for cell, ring, wanted in rings]

    def reject(self, cell: int) -> NoReturn:
        row, column = self.square(cell)
        raise ImpossiblePosition(f"no layout of mines fits the numbers around row {row}, column {column}")

    def _count(self, mask: Mask) -> NDArray[np.uint8]:
        return block_sums(mask.view(np.uint8), self.stride)

    def _around(self, numbers: Mask) -> Mask:
        """The unknown neighbours of those of `numbers` that are open."""
        around: Mask = np.logical_and(self._count(numbers & self._open), self.unknown)
        return around

    def _rings(self, cells: Cells) -> NDArray[np.uint8]:
        """For each cell a *ring*: a byte with one bit per neighbour, set where that is unknown."""
        return np.packbits(self.unknown[cells[:, np.newaxis] + _offsets(self.stride)], bitorder="little")


@lru_cache(maxsize=4)
def _offsets(stride: int) -> Cells:
    return np.array(neighbour_offsets(stride), np.intp)


@lru_cache(maxsize=4)
def _ring_offsets(stride: int) -> list[list[int]]:
    offsets = neighbour_offsets(stride)
    return [[step for bit, step in enumerate(offsets) if ring >> bit & 1] for ring in range(256)]


def _overlaps(stride: int) -> list[tuple[int, int, int]]:
    """Each step from a clue to one that may overlap it, with each one's ring of squares of its own."""
    offsets = neighbour_offsets(stride)

    def own_ring(step: int) -> int:
        return sum(1 << bit for bit, offset in enumerate(offsets) if offset - step not in offsets)

    steps = {ours - theirs for ours in offsets for theirs in offsets if ours != theirs}
    return [(step, own_ring(step), own_ring(-step)) for step in sorted(steps)]
