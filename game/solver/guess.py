"""Choose the square to open next."""

import numpy as np

from ..core.grid import Square, count_neighbours
from ..core.position import Position
from ..core.rules import Rules
from .odds import Odds


def first_square(rules: Rules) -> Square:
    if not rules.opening:
        return 0, 0
    return min(3, (rules.rows - 1) // 2), min(3, (rules.columns - 1) // 2)


def best_square(position: Position, odds: Odds) -> Square | None:
    """A safe square if there is one, else the best guess. None if nothing is left to open."""
    unknown = position.covered & ~odds.mines
    if not unknown.any():
        return None
    chances = np.where(unknown, odds.probabilities, np.inf)
    crowding = np.where(chances == chances.min(), count_neighbours(unknown), 9)
    return divmod(int(crowding.argmin()), unknown.shape[1])
