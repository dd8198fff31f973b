"""50/50s: patterns of mines that no number could ever tell from their mirror image.

Two squares side by side hold one mine, and every square that touches just one of them is a mine too. Or
four in a block hold two on a diagonal, and the four squares off its corners are mines. Those mines are the
50/50's *walls*. Of a layout with a 50/50 and its mirror image only one can be won, whatever the player does,
so a guess should be judged on the other layouts: hitting a mine in one that was lost anyway costs nothing.
"""

from typing import NamedTuple

import numpy as np

from ...core.grid import Cells, Mask
from ..odds.first_pass import Constraint
from ..odds.float_weights import Floats
from .what_if import ROUNDING, LayoutCount

FAINTEST = 0.01  # a 50/50 that looks less likely than this is not counted
MOST_COUNTED = 16
TRUST = 0.8  # 50/50s overlap, so taking each at its full chance would count some layouts twice


class FiftyFifty(NamedTuple):
    """Cells, or offsets from the first cell. The mirror image swaps `safe` and `mines`."""

    safe: tuple[int, ...]
    mines: tuple[int, ...]
    walls: tuple[int, ...]

    def at(self, cell: int) -> "FiftyFifty":
        return FiftyFifty(*(tuple(cell + offset for offset in offsets) for offsets in self))


def worth_of_guesses(counted: LayoutCount, chances: Floats, on_front: Mask, stride: int) -> Floats:
    """Each cell's *worth*: its chance to be safe in the layouts that can be won.

    It is infinite for a cell that is only ever a mine as part of a 50/50, since that guess is free.
    `chances` is padded, and holds 0 on open squares and 1 on the border, which tells no more than a mine.
    """
    worth = 1 - chances
    for fifty_fifty in _likely_fifty_fifties(chances, on_front, stride):
        clues: list[Constraint] = [((cell,), 0) for cell in fifty_fifty.safe]
        clues += [((cell,), 1) for cell in fifty_fifty.mines + fifty_fifty.walls if chances[cell] < 1]
        if (lost := counted.given(clues)) is None:
            continue
        share = lost.share_of(counted)
        for cell in fifty_fifty.safe + fifty_fifty.mines:
            if share > chances[cell] * (1 - ROUNDING):
                worth[cell] = np.inf
                return worth
        safe_when_lost = np.full_like(chances, 1 - lost.weights.outside)
        for chance, box in lost.boxes():
            safe_when_lost[box] = 1 - chance
        # Whoever opens one of these gives up the mirror image instead.
        safe_when_lost[list(fifty_fifty.safe)] = 0
        share *= TRUST
        worth *= (1 - share * safe_when_lost / np.maximum(1 - chances, ROUNDING)) / (1 - share)
    return worth


def _patterns(stride: int) -> list[FiftyFifty]:
    def walls(rows: tuple[int, ...], columns: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(row * stride + column for row in rows for column in columns)

    return [
        FiftyFifty((0,), (1,), walls((-1, 0, 1), (-1, 2))),
        FiftyFifty((0,), (stride,), walls((-1, 2), (-1, 0, 1))),
        FiftyFifty((0, stride + 1), (1, stride), walls((-1, 2), (-1, 2))),
    ]


def _likely_fifty_fifties(chances: Floats, on_front: Mask, stride: int) -> list[FiftyFifty]:
    """The 50/50s on a front that are worth counting, by a rough chance that takes walls as independent."""
    doubt = np.minimum(chances, 1 - chances)
    found = []
    for pattern in _patterns(stride):
        inside = np.array(pattern.safe + pattern.mines)
        starts: Cells = np.unique(on_front.nonzero()[0][:, np.newaxis] - inside)[:, np.newaxis]
        rough = doubt[starts + inside].min(axis=1)
        rough *= (2 * rough) ** (len(pattern.mines) - 1)
        rough *= chances.take(starts + pattern.walls, mode="clip").prod(axis=1)
        found += [(rough[i], pattern.at(starts.item(i))) for i in np.flatnonzero(rough >= FAINTEST)]
    return [fifty_fifty for _, fifty_fifty in sorted(found, reverse=True)[:MOST_COUNTED]]
