"""Choose the square to open next. The safest square is not always the one that wins most often.

With few layouts left, `endgame` plays perfectly. Before that, `fifty_fifties` corrects each square's safety
for the 50/50s that may form, and `lookahead` compares the best squares by where they lead.
"""

from contextlib import suppress
from enum import Enum, auto
from functools import cache
from math import log
from typing import NamedTuple

import numpy as np

from ...core.grid import Mask, Square, count_neighbors, neighbor_offsets, pad, unpad
from ...core.position import Position
from ...core.rules import Rules
from ..odds import Odds
from ..odds.errors import TooMuchWork
from ..odds.first_pass import FirstPass
from ..odds.float_weights import Floats
from .endgame import EndgameSearch, list_layouts
from .fifty_fifties import worth_of_guesses
from .lookahead import BEST_STANDING, outlook
from .what_if import ROUNDING, LayoutCount, count_layouts

MOST_CLUES = 600  # with more, one guess hardly decides the game, and looking ahead is slow
ENDGAME_LAYOUTS = 1500
ENDGAME_SQUARES = 150
ENDGAME_BUDGET = 200_000
MOST_CANDIDATES = 16
OUTSIDE_CANDIDATES = 6
TOLERANCE = 0.9  # a candidate is at least this safe, as a share of the safest


class GuessReason(Enum):
    WINS_MOST = auto()  # proven, by searching every layout
    FIFTY_FIFTY = auto()  # it is in one that no number can resolve
    SAFE_OR_FIFTY_FIFTY = auto()  # it is a mine only as part of one
    SAFEST = auto()
    TELLING_AMONG_SAFEST = auto()
    MORE_TELLING = auto()  # than the squares that are safer
    AVERTS_FIFTY_FIFTY = auto()  # it beats the safest once the layouts that a 50/50 loses are left out


class Guess(NamedTuple):
    square: Square
    reason: GuessReason
    win_chance: float | None = None  # known only where it wins most


def first_square(rules: Rules) -> Square:
    """A corner is the likeliest to be a zero. If a zero is promised, a little way in opens more."""
    if not rules.opening:
        return 0, 0
    return min(3, (rules.rows - 1) // 3), min(3, (rules.columns - 1) // 3)


def best_square(position: Position, odds: Odds) -> Square | None:
    """A safe square if there is one, or else the best guess. None if only mines are left."""
    if odds.safe.any():
        return _first_of(odds.safe)
    guess = best_guess(position, odds)
    return guess.square if guess else None


def best_guess(position: Position, odds: Odds) -> Guess | None:
    """For a position with no safe square. None if only mines are left."""
    if (square := safest_square(position, odds)) is None:
        return None
    safest = Guess(square, GuessReason.SAFEST)
    if not odds.exact:
        return safest
    first_pass = FirstPass(position)
    first_pass.prove_mines(pad(odds.mines))
    clues, squares = first_pass.clue_cells(), int(np.count_nonzero(first_pass.unknown))
    if len(clues) <= MOST_CLUES:
        with suppress(TooMuchWork):
            counted = count_layouts(first_pass.clues(clues), squares, first_pass.mines_left)
            if counted and (guess := _by_counting(first_pass, counted, odds)):
                return guess
    return safest


def safest_square(position: Position, odds: Odds) -> Square | None:
    """The lowest chance of a mine; of equals, the one with the fewest unknown neighbors."""
    unknown = position.covered & ~odds.mines
    if not unknown.any():
        return None
    safest = odds.probabilities == odds.probabilities[unknown].min()
    crowding = count_neighbors(unknown)
    return _first_of(safest & (crowding == crowding[safest].min()))


def _first_of(mask: Mask) -> Square:
    return divmod(int(mask.argmax()), len(mask[0]))


def _by_counting(first_pass: FirstPass, counted: LayoutCount, odds: Odds) -> Guess | None:
    with suppress(TooMuchWork):
        return _endgame(first_pass, counted)
    on_front = np.zeros_like(first_pass.unknown)
    on_front[[cell for front in counted.fronts for box in front.boxes for cell in box]] = True
    chances = np.ones(on_front.size)
    unpad(chances, first_pass.stride)[:] = np.nan_to_num(odds.probabilities)
    worth = worth_of_guesses(counted, chances, on_front, first_pass.stride)
    if worth.max() == np.inf:
        even = abs(chances[worth.argmax()] - 0.5) < ROUNDING
        reason = GuessReason.FIFTY_FIFTY if even else GuessReason.SAFE_OR_FIFTY_FIFTY
        return Guess(first_pass.square(int(worth.argmax())), reason)
    cell = _look_ahead(first_pass, counted, _candidates(first_pass, on_front, worth), chances, worth)
    if cell is None:
        return None
    return Guess(first_pass.square(cell), _reason(cell, first_pass.unknown, chances, worth))


def _reason(cell: int, unknown: Mask, chances: Floats, worth: Floats) -> GuessReason:
    """Why looking ahead chose this cell."""
    safest = unknown & (chances <= chances[unknown].min() * (1 + ROUNDING))
    if safest[cell]:
        equals = np.count_nonzero(safest & (worth >= worth[cell] * (1 - ROUNDING)))
        return GuessReason.TELLING_AMONG_SAFEST if equals > 1 else GuessReason.SAFEST
    return GuessReason.AVERTS_FIFTY_FIFTY if worth[cell] > worth[safest].max() else GuessReason.MORE_TELLING


def _endgame(first_pass: FirstPass, counted: LayoutCount) -> Guess:
    if counted.weights.log_layouts > log(ENDGAME_LAYOUTS) or counted.squares > ENDGAME_SQUARES:
        raise TooMuchWork
    cells = first_pass.unknown.nonzero()[0].tolist()
    layouts = list_layouts(counted, cells)
    wins, cell = EndgameSearch(cells, layouts, first_pass.stride, ENDGAME_BUDGET).best()
    return Guess(first_pass.square(cell), GuessReason.WINS_MOST, wins / len(layouts))


def _candidates(first_pass: FirstPass, on_front: Mask, worth: Floats) -> list[int]:
    """The squares of the fronts and a few from outside, by worth.

    Of equals, those with fewer neighbors come first: their number is likelier to settle something.
    """
    outside = first_pass.unknown & ~on_front
    beside_outside, beside_front = first_pass.count_around(outside), first_pass.count_around(on_front)
    crowding = 10 * beside_outside + beside_front  # a neighbor outside makes a number say the least
    # Away from the fronts, squares with as many neighbors are as good as each other.
    remote = np.flatnonzero(outside & (beside_front == 0))
    remote = remote[np.unique(crowding[remote], return_index=True)[1]]
    chosen = np.append(remote, np.flatnonzero(outside & (beside_front > 0)))
    chosen = chosen[crowding[chosen] > 0]  # a square with no unknown neighbor reveals nothing
    chosen = chosen[crowding[chosen].argsort(kind="stable")[:OUTSIDE_CANDIDATES]]
    cells = np.append(np.flatnonzero(on_front & (crowding > 0)), chosen)
    ranked: list[int] = cells[np.lexsort((crowding[cells], -worth[cells].round(9)))].tolist()
    return ranked[:MOST_CANDIDATES]


def _look_ahead(
    first_pass: FirstPass, counted: LayoutCount, candidates: list[int], chances: Floats, worth: Floats
) -> int | None:
    """The candidate with the best product of worth and outlook. None if none can reveal anything."""

    @cache
    def around(cell: int) -> set[int]:
        return {
            cell + step for step in neighbor_offsets(first_pass.stride) if first_pass.unknown[cell + step]
        }

    best, best_score, least_worth = None, 0.0, 0.0
    for cell in candidates:
        if worth[cell] <= max(least_worth, best_score / BEST_STANDING):
            break
        to_beat = best_score / worth[cell] * (1 + ROUNDING)  # a tie goes to the earlier candidate
        mean = outlook(counted, cell, 1 - chances[cell], around, to_beat)
        if mean is not None:
            least_worth = least_worth or worth[cell] * TOLERANCE
            if mean > to_beat:
                best, best_score = cell, mean * worth[cell]
    return best
