"""The peak memory of a fresh process that gives a hint on 1000 × 1000."""

import multiprocessing
import sys

import numpy as np

from game.coach.hint import hint
from game.core.grid import count_neighbors
from game.core.position import Position, Tile

from .report import within

LIMIT_MB = 500


def peak_mb(scattered):
    import resource  # Windows has none, and the other benchmarks should still load there

    random = np.random.default_rng(1)
    layout = random.random((1000, 1000)) < 0.2
    numbers = count_neighbors(layout)
    if scattered:  # the hardest kind: numbers all over the board, and few that settle anything
        opened = ~layout & (random.random(layout.shape) < 0.2) & (numbers > 1) & (numbers < 4)
    else:
        opened = ~layout & (np.arange(1000) < 500)
    assert hint(Position(np.where(opened, numbers, Tile.COVERED).astype(np.uint8), int(layout.sum()))).steps
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure():
    for scattered, what in ((False, "half solved"), (True, "90,000 scattered numbers")):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            used = pool.apply(peak_mb, [scattered])
        yield within(f"Memory for a hint on 1000 × 1000, {what}", used, "limit", LIMIT_MB, 1, "MB")
