"""Approximate odds, for when counting layouts is too much work.

Squares are taken as independent. A square's log-odds of a mine are a *bias* that all squares share plus a
*pull* from each clue that it touches. Both are nudged until every clue, and the board as a whole, expects
as many mines as it wants. That is the most even spread of chances that agrees with them on average.
"""

import numpy as np
from numpy.typing import NDArray

from .first_pass import BlockSums, FirstPass

Singles = NDArray[np.float32]

ROUNDS = 60
STEP = 0.3  # several clues pull on a square at once, so each takes a part of its step
SUREST = 12.0  # log-odds; an estimate stays clear of 0 and 1
SLACK = 1e-3  # keeps the log-odds of none and of all finite


def estimate(first_pass: FirstPass) -> tuple[Singles, float]:
    """The chance of a mine on each unknown cell, and the bias."""
    clues = first_pass.clue_cells()
    chances, pulls = first_pass.unknown.astype(np.float32), np.zeros(first_pass.unknown.size, np.float32)
    expected, pulled = BlockSums(chances, first_pass.stride), BlockSums(pulls, first_pass.stride)
    room, squares = expected()[clues], chances.sum(keepdims=True)
    clue_goals = _log_odds(first_pass.wanted(clues).astype(np.float32), room)
    bias = board_goal = _log_odds(np.array([first_pass.mines_left], np.float32), squares)
    for _ in range(ROUNDS):
        np.divide(first_pass.unknown, 1 + np.exp(-np.clip(pulled() + bias, -SUREST, SUREST)), chances)
        pulls[clues] += STEP * (clue_goals - _log_odds(expected()[clues], room))
        bias = bias + STEP * (board_goal - _log_odds(chances.sum(keepdims=True), squares))
    return chances, bias.item()


def _log_odds(mines: Singles, squares: Singles) -> Singles:
    log_odds: Singles = np.log((mines + SLACK) / (squares - mines + SLACK))
    return log_odds
