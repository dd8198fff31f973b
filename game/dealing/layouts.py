"""Random layouts, for dealers that try many."""

from collections.abc import Iterator

import numpy as np

from ..core.grid import Mask
from ..core.rules import Level, Rules
from .bitboard import pack_each

BATCH_SQUARES = 4000  # layouts are drawn several at a time, since a numpy call costs more than its work


def batch_size(squares: int) -> int:
    return max(BATCH_SQUARES // squares, 1)


def draw_layouts(count: int, mines: int, spared: Mask, random: "np.random.Generator") -> Mask:
    """Every square draws a key, and the lowest keys are the mines. If two tie, a layout lacks a mine."""
    keys = random.random((count, spared.size))
    keys[:, np.flatnonzero(spared)] = 2
    lowest_safe = np.partition(keys, mines)[:, mines, np.newaxis]
    layouts: Mask = keys < lowest_safe
    return layouts.reshape(count, *spared.shape)


def random_layouts(mines: int, spared: Mask, random: "np.random.Generator") -> Iterator[int]:
    """Uniform layouts without end."""
    while True:
        for layout in pack_each(draw_layouts(batch_size(spared.size), mines, spared, random)):
            if layout.bit_count() == mines:
                yield layout


def is_no_worse(rules: Rules, level: Level) -> bool:
    """Whether these boards are small, and get stuck no more often than the level's."""
    return rules.squares <= BATCH_SQUARES and _difficulty(*rules.size) <= _difficulty(*level.value)


def _difficulty(rows: int, columns: int, mines: int) -> float:
    """Grows with the number of places where a deal may get stuck: a mine with a few others close by."""
    return mines * (mines / (rows * columns)) ** 3
