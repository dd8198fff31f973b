"""The exact chance of winning with perfect play, where the layouts are few enough to search."""

from collections.abc import Iterable
from contextlib import suppress
from math import log
from typing import NamedTuple

import numpy as np

from ...core.grid import Square, pad
from ...core.position import Position
from ..odds import Odds, TooMuchWork
from ..odds.first_pass import FirstPass
from .endgame import EndgameSearch, list_layouts
from .what_if import ROUNDING, count_layouts

WIN_BUDGET = 1_000_000  # looks at a square: under a second
LOOKS_PER_LAYOUT = 100  # a budget seldom finishes more layouts than it has hundreds of looks
MOST_SQUARES = 250  # in doubt, or safe and beside one that is; it bounds the depth of the search


class WinChances(NamedTuple):
    best: float  # from here, with perfect play
    square: Square | None  # one that keeps that chance; None if no square is in doubt
    after: dict[Square, float]  # if this square is opened next, with its own risk, and play is then perfect


def win_chances(
    position: Position, known: Odds, squares: Iterable[Square] = (), budget: int = WIN_BUDGET
) -> WinChances | None:
    """None unless the chance is exact. Covered `squares` are searched in order, while the budget lasts."""
    doubtful = position.covered & ~known.safe & ~known.mines
    if not known.exact or np.count_nonzero(doubtful) > MOST_SQUARES:
        return None
    if not doubtful.any():
        return WinChances(1.0, None, {square: float(known.safe[square]) for square in squares})
    first_pass, found = FirstPass(position), None
    first_pass.prove_mines(pad(known.mines))
    first_pass.prove_safe(pad(known.safe))
    with suppress(TooMuchWork):
        search = _search(first_pass, budget)
        wins, cell = search.best()
        found = WinChances(wins / search.layouts, first_pass.square(cell), {})
        for square in squares:
            if doubtful[square]:
                found.after[square] = search.wins_after(first_pass.cell(square)) / search.layouts
            else:  # looking under a safe square never costs anything
                found.after[square] = found.best if known.safe[square] else 0.0
    return found


def _search(first_pass: FirstPass, budget: int) -> EndgameSearch:
    unknown = first_pass.unknown.nonzero()[0].tolist()
    counted = count_layouts(first_pass.clues(first_pass.clue_cells()), len(unknown), first_pass.mines_left)
    assert counted is not None
    telling = first_pass.safe & (first_pass.count_around(first_pass.unknown) > 0)
    cells = (first_pass.unknown | telling).nonzero()[0].tolist()
    too_many = counted.weights.log_layouts > log(max(budget // LOOKS_PER_LAYOUT, 1)) + ROUNDING
    if too_many or len(cells) > MOST_SQUARES:
        raise TooMuchWork
    return EndgameSearch(cells, list_layouts(counted, unknown), first_pass.stride, budget)
