"""The rules of `bitboard` on hundreds of layouts at once, for a caller that wants many boards.

A *stack* is an array of rows, columns and bytes, with a border of empty squares. Each layout has the same
one bit in every square, so one numpy operation serves them all. The order of work cannot change where the
rules end up, so they solve exactly the layouts that `Bitboards.solvable` does.
"""

import numpy as np
from numpy.typing import NDArray

from ..core.grid import Mask, Square

Stack = NDArray[np.uint8]

SINGLES_PER_PAIR = 3  # rounds; the two-clue rule costs more, and is seldom needed


def solvable_each(layouts: Mask, first: Square) -> Mask:
    """For each of the layouts, whether the rules open every safe square from `first`."""
    safe = _stacked(~layouts)
    hidden_mines, hidden_safe = _stacked(layouts), safe.copy()
    hidden_safe[first[0] + 1, first[1] + 1] = 0
    before = np.zeros_like(safe)
    while not np.array_equal(before, unknown := hidden_mines | hidden_safe):
        before = unknown
        for _ in range(SINGLES_PER_PAIR):
            clues = safe ^ hidden_safe
            hidden_mines &= ~_around(clues & ~_around(hidden_safe))
            hidden_safe &= ~_around(clues & ~_around(hidden_mines))
        downward = (safe ^ hidden_safe, hidden_mines, hidden_safe)
        undecided = ~(_by_pairs(*downward) | _turned(_by_pairs(*map(_turned, downward))))
        hidden_mines &= undecided
        hidden_safe &= undecided
    stuck = np.bitwise_or.reduce(hidden_safe, axis=(0, 1))
    solvable: Mask = np.unpackbits(stuck, count=len(layouts)) == 0
    return solvable


def _stacked(masks: Mask) -> Stack:
    packed = np.packbits(np.ascontiguousarray(masks.transpose(1, 2, 0)), axis=2)
    return np.pad(packed, ((1, 1), (1, 1), (0, 0)))


def _turned(stack: Stack) -> Stack:
    return stack.swapaxes(0, 1)


def _bars(stack: Stack) -> Stack:
    """The squares, and those to their left and right."""
    bars = stack.copy(order="K")
    bars[:, 1:] |= stack[:, :-1]
    bars[:, :-1] |= stack[:, 1:]
    return bars


def _around(stack: Stack) -> Stack:
    return _turned(_bars(_turned(_bars(stack))))


def _by_pairs(clues: Stack, mines: Stack, safe: Stack) -> Stack:
    """What pairs of clues in a column decide. Clues `gap` apart each have `gap` bars to themselves."""
    mines, safe, decided = _bars(mines), _bars(safe), np.zeros_like(clues)
    for gap in (1, 2):
        if gap == 2:
            mines, safe = mines[:-1] | mines[1:], safe[:-1] | safe[1:]
        mixed = (safe[:-3] | mines[3:]) & (mines[:-3] | safe[3:])
        pairs = clues[1 : -1 - gap] & clues[1 + gap : -1] & ~mixed
        for row in (*range(gap), *range(3, 3 + gap)):
            decided[row : row + len(pairs)] |= pairs
    return _bars(decided)
