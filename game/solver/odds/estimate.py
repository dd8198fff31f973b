"""Approximate odds, for when counting layouts is too much work.

Squares are taken as independent. A square's log-odds of a mine are a *tilt* that all squares share plus a
*pull* from each clue that it touches. Both are nudged until every clue, and the board as a whole, expects
as many mines as it wants. That is the most even spread of chances that agrees with them on average.
"""

import numpy as np
from numpy.typing import NDArray

from .first_pass import BlockSums, Survey

Singles = NDArray[np.float32]

ROUNDS = 60
STEP = 0.3  # several clues pull on a square at once, so each takes a part of its step
SUREST = 12.0  # log-odds; an estimate stays clear of 0 and 1
SLACK = 1e-3  # keeps the log-odds of none and of all finite


def estimate(survey: Survey) -> tuple[Singles, float]:
    """The chance of a mine on each unknown cell, and the tilt."""
    clues = survey.clue_cells()
    chances, pulls = survey.unknown.astype(np.float32), np.zeros(survey.unknown.size, np.float32)
    expected, pulled = BlockSums(chances, survey.stride), BlockSums(pulls, survey.stride)
    room, squares = expected()[clues], chances.sum(keepdims=True)
    clue_goals = _log_odds(survey.wanted(clues).astype(np.float32), room)
    tilt = board_goal = _log_odds(np.array([survey.mines_left], np.float32), squares)
    for _ in range(ROUNDS):
        np.divide(survey.unknown, 1 + np.exp(-np.clip(pulled() + tilt, -SUREST, SUREST)), chances)
        pulls[clues] += STEP * (clue_goals - _log_odds(expected()[clues], room))
        tilt = tilt + STEP * (board_goal - _log_odds(chances.sum(keepdims=True), squares))
    return chances, tilt.item()


def _log_odds(mines: Singles, squares: Singles) -> Singles:
    log_odds: Singles = np.log((mines + SLACK) / (squares - mines + SLACK))
    return log_odds
