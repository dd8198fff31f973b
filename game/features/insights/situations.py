"""The *situations* in which an easy move may be harder to see, and how often a player pauses in each."""

import math
from collections.abc import Container
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...coach.review import Review
from ...core.board import Board
from ...core.grid import neighbors
from ...core.position import Tile
from ...core.record import Record
from ...solver.grades import Reasoning

LARGE_OPENING = 8  # squares
HIGH_NUMBER = 3
FEWEST_MOVES = 30  # in a situation and out of it
LEAST_FACTOR = 1.5
SURE = 4.0  # standard errors; generous, because the moves of one game are not independent


class Situation(IntEnum):
    """These values are stored in digests."""

    APART = 0  # the move is not next to the last one
    HIGH_NUMBERS = 1  # it opens a square that touches only high numbers
    AFTER_OPENING = 2  # the last one opened many squares


COUNTS = 2 * (len(Situation) + 1)


class Contrast(NamedTuple):
    """The shares of easy moves that follow a pause."""

    situation: Situation
    within: float
    otherwise: float


def count_pauses(record: Record, found: Review, paused: Container[int]) -> tuple[int, ...]:
    """The easy moves and those among the `paused` entries: for each situation, and then in all."""
    easy = {move.entry: move.squares for move in found.moves if move.reasoning is Reasoning.SINGLE}
    board, counts = Board(record.rules, record.layout), [0] * COUNTS
    last_square, last_opened = None, 0
    for index, (_, move, _) in enumerate(record.entries):
        if index in easy and move.square and last_square:
            around = [board.tile(near) for near in neighbors(easy[index][0], record.rules.shape)]
            lowest = min((tile for tile in around if tile < Tile.COVERED), default=0)
            apart = math.dist(move.square, last_square) >= 2
            for place, holds in enumerate((apart, lowest >= HIGH_NUMBER, last_opened >= LARGE_OPENING, True)):
                counts[2 * place] += holds
                counts[2 * place + 1] += holds and index in paused
        change = board.play(move)
        if opened := change.counts_before.safe_left - change.counts_after.safe_left:
            last_square, last_opened = move.square, opened
    return tuple(counts)


def contrasts(counts: NDArray[np.float64]) -> list[Contrast]:
    """The situations that clearly bring pauses, from summed counts. The one that adds most comes first."""
    *by_situation, (all_moves, all_pauses) = counts.reshape(-1, 2).tolist()
    added = {}
    for situation, (moves, pauses) in zip(Situation, by_situation, strict=True):
        if min(moves, others := all_moves - moves) >= FEWEST_MOVES:
            within, otherwise, usual = pauses / moves, (all_pauses - pauses) / others, all_pauses / all_moves
            error = math.sqrt(usual * (1 - usual) * (1 / moves + 1 / others))
            if within > max(LEAST_FACTOR * otherwise, otherwise + SURE * error):
                added[Contrast(situation, within, otherwise)] = moves * (within - otherwise)
    return sorted(added, key=lambda contrast: -added[contrast])
