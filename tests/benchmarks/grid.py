"""Neighbor counts and flood fill, beside their naive versions."""

import numpy as np

from game.core.grid import count_neighbors, flood_fill, label_groups, pad

from ..core.naive import count_by_slices, fill_by_queue
from .report import faster, median_ms, within


def fill_ms(zeros, start, repeats=7):
    stride = zeros.shape[1] + 2
    cell, padded = (start[0] + 1) * stride + start[1] + 1, pad(zeros)
    fresh = [pad(np.ones_like(zeros)) for _ in range(repeats)]
    return median_ms(lambda: flood_fill([cell], padded, fresh.pop(), stride), repeats)


def queue_ms(zeros, start):
    rows, fresh = zeros.tolist(), [np.ones_like(zeros).tolist() for _ in range(3)]
    return median_ms(lambda: fill_by_queue(start, rows, fresh.pop()), 3)


def small_opening_ms(side):
    zeros = np.zeros((side, side), bool)
    zeros[5:10, 5:10] = True
    return fill_ms(zeros, (7, 7), 51)


def measure():
    random = np.random.default_rng(1)
    for percent, target in ((0.1, 10), (9, 5)):
        mines = random.random((1000, 1000)) < percent / 100
        zeros = ~mines & (count_neighbors(mines) == 0)
        labels, _ = label_groups(zeros)
        largest = np.argwhere(labels == np.bincount(labels[zeros]).argmax())
        start = tuple(largest[abs(largest - 500).sum(axis=1).argmin()].tolist())
        what = f"Flood fill, 1000 × 1000, {percent} % mines"
        yield faster(what, fill_ms(zeros, start), "plain queue", queue_ms(zeros, start), target)
    yield within(
        "A small opening on 1000 × 1000", small_opening_ms(1000), "on 16 × 16", small_opening_ms(16), 2
    )
    ours, slices = (median_ms(lambda f=f: f(mines), 51) for f in (count_neighbors, count_by_slices))
    yield faster("Neighbor counts, 1000 × 1000", ours, "eight slices", slices, 1)
