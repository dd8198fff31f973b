"""Approximate odds, for when counting layouts is too much work.

Squares are taken as independent. A square's log-odds of a mine are a *tilt* that all squares share plus a
*pull* from each clue that it touches. Both are nudged until every clue, and the board as a whole, expects
as many mines as it wants. That is the most even spread of chances that agrees with them on average.
"""

import numpy as np
from numpy.typing import NDArray

from .survey import Survey, block_sums

ROUNDS = 60
STEP = 0.3  # several clues pull on a square at once, so each takes a part of its step
SUREST = 6.0  # log-odds; an estimate stays clear of 0 and 1


def estimate(survey: Survey) -> tuple[NDArray[np.float32], float]:
    """The chance of a mine on each unknown cell, and the tilt."""
    clues = survey.clue_cells()
    unknown = survey.unknown.astype(np.float32)
    wanted, room = survey.wanted(clues), block_sums(unknown, survey.stride)[clues]
    squares = np.count_nonzero(survey.unknown)
    clue_goals, board_goal = _log_odds(wanted, room), _log_odds(survey.mines_left, squares)
    pulls, tilt = np.zeros_like(unknown), float(board_goal)
    for _ in range(ROUNDS):
        log_odds = np.clip(block_sums(pulls, survey.stride) + tilt, -SUREST - 6, SUREST + 6)
        chances = unknown / (1 + np.exp(-log_odds))
        pulls[clues] += STEP * (clue_goals - _log_odds(block_sums(chances, survey.stride)[clues], room))
        tilt += float(board_goal - _log_odds(chances.sum(), squares)) / 2
    return chances, tilt


def _log_odds(mines, squares):  # type: ignore
    return np.log((mines + 1e-3) / (squares - mines + 1e-3))
