"""The first pass and the splitting into fronts, on a board so small that calling numpy is most of its cost.

A padded grid is held in one Python integer, a byte for each cell, so that one operation acts on every cell.
No byte ever carries into the next. A *set* of cells is such a grid of ones and zeros. A cell's *ring* is a
byte with a bit for each neighbor, in the order of `neighbor_offsets`.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...core.grid import pad
from ...core.position import Position, Tile
from .first_pass import MAX_ROUNDS, ring_offsets
from .fronts import FIELD, SHORT_FRONT, FrontShape, boxed

MOST_SQUARES = 2000
MOST_CLUES = 2 * SHORT_FRONT  # in a front; a longer one is worth the better order that `fronts.split` finds

_TOP = 4  # the bit of a byte that is set once a sum reaches 16, which is how every cell is compared at once
_PAST_NUMBERS = 16 - Tile.COVERED.value
_IS_CLUE = bytes(state > 3 for state in range(256))


class SmallBoard(NamedTuple):
    states: bytes  # per cell: 1 safe, 2 unknown, 3 a mine; 16 less what it wants for a clue; or else 0
    unknown: int  # how many squares
    mines_left: int
    fronts: list[tuple[FrontShape, list[list[int]]]]  # each with its boxes


def take_apart(position: Position) -> SmallBoard | None:
    """None if the board is large, a number cannot be met or a front is long: `counting` handles those."""
    tiles = position.tiles
    if tiles.size > MOST_SQUARES:
        return None
    size, stride, ones, inside, fifteens = _geometry(tiles.shape)
    row = 8 * stride  # in bits

    def block_sums(cells: int) -> int:
        across = cells * 0x010101  # each cell and the two before it
        return (across + (across << row) + (across >> row)) >> 8

    def beside(cells: int) -> int:
        """The set of cells that touch these. Its other bits mean nothing until it is masked."""
        return (block_sums(cells) + fifteens) >> _TOP

    shown = int.from_bytes(pad(tiles).astype(np.uint8, copy=False).tobytes(), "little")
    unknown = covered = (shown + ones * _PAST_NUMBERS) >> _TOP & ones
    opened, mines = inside ^ covered, 0
    # On an open square, each reaches 16 when its unknown neighbors must all be mines, or all be safe.
    all_mines = (ones << _TOP) + shown - block_sums(covered)
    all_safe = (ones << _TOP) - shown
    for done in range(MAX_ROUNDS):
        if proven := beside(all_mines >> _TOP & opened) & unknown:
            unknown ^= proven
            mines |= proven
            all_safe += block_sums(proven)
        elif done:
            break
        if not (proven := beside(all_safe >> _TOP & opened) & unknown):
            break
        unknown ^= proven
        all_mines += block_sums(proven)
    if ((all_mines + fifteens) | (all_safe + fifteens)) >> (_TOP + 1) & opened:  # over 16: too many of either
        return None

    clues = beside(unknown) & opened
    of_clues = clues * 255
    # A clue's ring leads to its unknown squares, and an unknown square's ring to its clues.
    rings = _rings(unknown, row) & of_clues | _rings(clues, row) & unknown * 255
    states = (covered + unknown + 2 * mines + (all_safe & of_clues)).to_bytes(size, "little")
    fronts = _fronts(states, rings.to_bytes(size, "little"), stride)
    if fronts is None:
        return None
    return SmallBoard(states, unknown.bit_count(), position.mines - mines.bit_count(), fronts)


def _rings(cells: int, row: int) -> int:
    left, right = cells << 8, cells >> 8
    across = left + 2 * cells + 4 * right
    return (across << row) + ((left + 2 * right) << 3) + (across >> (row - 5))


def _fronts(states: bytes, rings: bytes, stride: int) -> list[tuple[FrontShape, list[list[int]]]] | None:
    """Walk from clue to clue, as `fronts.split` does."""
    waiting = bytearray(states.translate(_IS_CLUE))
    steps, fronts, start = ring_offsets(stride), [], 0
    while (start := waiting.find(1, start)) > 0:
        waiting[start] = 0
        order, wanted, field = [start], [], 1
        signatures: dict[int, int] = {}
        for clue in order:
            wanted.append(16 - states[clue])
            for step in steps[rings[clue]]:
                if (cell := clue + step) in signatures:
                    signatures[cell] += field
                    continue
                signatures[cell] = field
                for onward in steps[rings[cell]]:
                    if waiting[cell + onward]:
                        waiting[cell + onward] = 0
                        order.append(cell + onward)
            field <<= FIELD
        if len(order) > MOST_CLUES:
            return None
        fronts.append(boxed(wanted, signatures))
    return fronts


@lru_cache(maxsize=4)
def _geometry(shape: tuple[int, int]) -> tuple[int, int, int, int, int]:
    """The number of cells, the stride, the sets of all cells and of the squares, and 15 in every cell."""
    inside = pad(np.ones(shape, np.uint8)).tobytes()
    ones = int.from_bytes(b"\1" * len(inside), "little")
    return len(inside), shape[1] + 2, ones, int.from_bytes(inside, "little"), 15 * ones
