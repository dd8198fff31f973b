"""Draw one of the layouts that fit a position, each as likely as any other."""

from random import Random

import numpy as np

from ...core.grid import Mask, unpad
from ...core.position import Position
from .counting import DEFAULT_BUDGET, count_exactly
from .float_weights import draw_mine_counts
from .sweep import draw_filling


def random_layout(position: Position, random: np.random.Generator, budget: int = DEFAULT_BUDGET) -> Mask:
    """Flags count as covered squares. Raises `ImpossiblePosition` or `TooMuchWork`."""
    first_pass, fronts, tallies = count_exactly(position, budget)
    layout, unboxed = first_pass.mines.copy(), first_pass.unknown.copy()
    unboxed[[cell for front in fronts for box in front.boxes for cell in box]] = False
    outside = np.flatnonzero(unboxed)
    counts = draw_mine_counts(tallies, len(outside), first_pass.mines_left, random)
    unbounded = Random(random.bytes(16))  # a front can have more layouts than numpy's integers reach
    for front, tally, mines in zip(fronts, tallies, counts, strict=True):
        for box, held in zip(front.boxes, draw_filling(front, tally, mines, unbounded), strict=True):
            layout[unbounded.sample(box, held)] = True
    layout[random.choice(outside, first_pass.mines_left - sum(counts), replace=False)] = True
    return unpad(layout, first_pass.stride).copy()
