"""Random layouts. A *layout* is a 2-D mask of the mines."""

import numpy as np

from .grid import Mask, Square
from .rules import Rules


def spared_squares(rules: Rules, first: Square) -> Mask:
    """Where no mine may go: the first square, and its neighbors if the rules ask and there is room."""
    row, column = first
    spared = np.zeros(rules.shape, np.bool_)
    spared[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = True
    if not rules.opening or rules.squares - np.count_nonzero(spared) < rules.mines:
        spared[:] = False
        spared[first] = True
    return spared


def deal(rules: Rules, first: Square, random: "np.random.Generator") -> Mask:
    """Draw the mines uniformly, and without retries, so that the densest board is as quick as any."""
    allowed = np.flatnonzero(~spared_squares(rules, first))
    layout = np.zeros(rules.squares, np.bool_)
    layout[random.choice(allowed, rules.mines, replace=False, shuffle=False)] = True
    return layout.reshape(rules.shape)
