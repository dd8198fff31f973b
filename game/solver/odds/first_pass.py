"""A first look at a position, on whole arrays: what the simplest rules prove, and which clues remain.

A covered square is *unknown* until a rule proves it. A *clue* is an open square with unknown neighbors,
and *wants* its number less the proven mines around it. All grids here are padded (see `core.grid`).
"""

from functools import lru_cache
from itertools import islice
from typing import Any, Generic, NoReturn, TypeVar

import numpy as np
from numpy import add
from numpy.typing import NDArray

from ...core.grid import Cells, Mask, Square, cell_of, neighbor_offsets, offset_array, pad, square_of
from ...core.position import Position, Tile
from .errors import ImpossibleNumbers

Constraint = tuple[tuple[int, ...], int]  # a clue's unknown cells, and the mines it wants among them
Addend = TypeVar("Addend", np.uint8, np.float32)

MAX_ROUNDS = 40  # a longer chain of deductions is left to the sweep

_COVERED = np.array(Tile.COVERED, np.uint8)
_NO_NUMBER = np.array(100, np.uint8)  # what other cells want: more than any rule could act on
_BITS_SET = np.array([byte.bit_count() for byte in range(256)], np.int8)


class BlockSums(Generic[Addend]):
    """Adds up the 3 x 3 block around each cell of `values`, as `count_neighbors` does.

    On a standard board, making arrays and slices takes longer than the adding, so they are made once.
    """

    def __init__(self, values: NDArray[Addend], stride: int) -> None:
        across, sums = np.empty(values.size - 2, values.dtype), np.zeros(values.size, values.dtype)
        self._sums: NDArray[Addend] = sums
        # Each pass is three terms and their total: first along the rows, then down the columns.
        self._passes: list[tuple[NDArray[Any], ...]] = [
            (values[:-2], values[1:-1], values[2:], across),
            (
                across[: -2 * stride],
                across[stride:-stride],
                across[2 * stride :],
                sums[stride + 1 : -stride - 1],
            ),
        ]

    def __call__(self) -> NDArray[Addend]:
        """The sums for the values as they are now. The next call overwrites them."""
        for first, second, third, total in self._passes:
            add(add(first, second, total), third, total)
        return self._sums


class FirstPass:
    def __init__(self, position: Position, trusted: Mask | None = None) -> None:
        """With `trusted`, the numbers on all other squares are passed over."""
        tiles = pad(position.tiles).astype(np.uint8, copy=False)
        self.stride: int = position.tiles.shape[1] + 2
        self.total_mines = self.mines_left = position.mines
        self.covered: Mask = tiles >= _COVERED
        self.unknown = self.covered.copy()
        self.mines = np.zeros(tiles.size, np.bool_)
        self._open = _inside(position.tiles.shape) ^ self.covered
        if trusted is not None:
            self._open &= pad(trusted)
        self._marked = self.covered.copy()  # what a rule is working on
        self._marked_around = BlockSums(self._marked.view(np.uint8), self.stride)
        self._wanted = np.where(self._open, tiles, _NO_NUMBER)
        self._safe_wanted = self._marked_around() - self._wanted  # how many unknown neighbors are safe

    @property
    def safe(self) -> Mask:
        return self.covered ^ self.unknown ^ self.mines

    def square(self, cell: int) -> Square:
        return square_of(cell, self.stride)

    def cell(self, square: Square) -> int:
        return cell_of(square, self.stride)

    def count_around(self, mask: Mask) -> NDArray[np.uint8]:
        self._marked[:] = mask
        return self._marked_around() - mask

    def apply_one_clue_rule(self, rounds: int = MAX_ROUNDS) -> None:
        """A clue that wants all its squares proves them mines, and one that wants none proves them safe."""
        for done in range(rounds):
            np.logical_not(self._safe_wanted, self._marked)
            if not self.prove_mines(self._marked_around()) and done:
                break
            np.logical_not(self._wanted, self._marked)
            if not self.prove_safe(self._marked_around()):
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
            for offset in ring_offsets(self.stride)[ours]:
                mines[first + offset] = True
            for offset in ring_offsets(self.stride)[theirs]:
                safe[second + offset] = True
        if (both := mines & safe & self.unknown).any():
            self.reject(int(both.argmax()))
        return self.prove_mines(mines) + self.prove_safe(safe) > 0

    def clue_cells(self) -> Cells:
        # Too many mines or too few leave one of the two counts wrapped below zero, and so huge.
        needs = self._wanted | self._safe_wanted
        needs *= self._open
        if needs.item(worst := int(needs.argmax())) > 15:
            self.reject(worst)
        return needs.nonzero()[0]

    def wanted(self, cells: Cells) -> NDArray[np.uint8]:
        return self._wanted[cells]

    def clues(self, cells: Cells) -> list[Constraint]:
        """The clues at these cells, less any that only repeat another."""
        around = cells[:, np.newaxis] + offset_array(self.stride)
        unknown = iter(around[self.unknown[around]].tolist())
        counts = zip(self._wanted[cells].tolist(), self._safe_wanted[cells].tolist(), strict=True)
        return list({(tuple(islice(unknown, mines + safe)), mines): None for mines, safe in counts})

    def reject(self, cell: int) -> NoReturn:
        raise ImpossibleNumbers(self.square(cell))

    def prove_mines(self, where: Mask | NDArray[np.uint8]) -> int:
        if proven := self._take_unknown(where):
            self.mines |= self._marked
            self.mines_left -= proven
            self._wanted -= self._marked_around()
        return proven

    def prove_safe(self, where: Mask | NDArray[np.uint8]) -> int:
        if proven := self._take_unknown(where):
            self._safe_wanted -= self._marked_around()
        return proven

    def _take_unknown(self, where: Mask | NDArray[np.uint8]) -> int:
        """Mark the unknown squares at which `where` is not zero, as known from now on. Return how many."""
        if taken := int(np.count_nonzero(np.logical_and(where, self.unknown, self._marked))):
            self.unknown ^= self._marked
        return taken

    def _rings(self, cells: Cells) -> NDArray[np.uint8]:
        """For each cell a *ring*: a byte with one bit per neighbor, set where that is unknown."""
        return np.packbits(self.unknown[cells[:, np.newaxis] + offset_array(self.stride)], bitorder="little")


@lru_cache(maxsize=4)
def _inside(shape: tuple[int, int]) -> Mask:
    return pad(np.ones(shape, np.bool_))


@lru_cache(maxsize=4)
def ring_offsets(stride: int) -> list[list[int]]:
    offsets = neighbor_offsets(stride)
    return [[step for bit, step in enumerate(offsets) if ring >> bit & 1] for ring in range(256)]


def _overlaps(stride: int) -> list[tuple[int, int, int]]:
    """Each step from a clue to one that may overlap it, with each one's ring of squares of its own."""
    offsets = neighbor_offsets(stride)

    def own_ring(step: int) -> int:
        return sum(1 << bit for bit, offset in enumerate(offsets) if offset - step not in offsets)

    steps = {ours - theirs for ours in offsets for theirs in offsets if ours != theirs}
    return [(step, own_ring(step), own_ring(-step)) for step in sorted(steps)]
