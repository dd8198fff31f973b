"""Exact odds beside ms_toollib's on Expert positions from real play, and their cost on the largest board."""

import statistics
import time
import tracemalloc

import ms_toollib
import numpy as np

from game.core.grid import count_neighbors
from game.solver.odds import odds, sweep

from ..solver.brute_force import position_showing, scattered
from ..solver.real_play import distance_from_peer, expert_positions, peer_board
from .report import Row, faster, figure, median_ms

POSITIONS = 6000
SEED = 2


def afresh(position):
    """The odds with no help from the fronts of earlier positions."""
    sweep.sweep_shape.cache_clear()
    return odds(position)


def times_ms(work, inputs):
    return [median_ms(lambda each=each: work(each), 1, time.process_time) for each in inputs]


def beside_peer(what, positions, work):
    sweep.sweep_shape.cache_clear()
    ours, theirs = [], []
    for start in range(0, len(positions), 100):  # in turns, so that both meet the same noise
        batch = positions[start : start + 100]
        ours += times_ms(work, batch)
        theirs += times_ms(
            lambda board: ms_toollib.cal_probability_onboard(board, 99), list(map(peer_board, batch))
        )
    for average in (statistics.mean, statistics.median):
        title = f"Odds, {average.__name__} of {len(positions):,} Expert positions {what}"
        yield faster(title, average(ours), "ms_toollib", average(theirs), 5)


def every_zero_opened(random, density):
    layout = random.random((1000, 1000)) < density
    zeros = ~layout & (count_neighbors(layout) == 0)
    return position_showing(layout, zeros | (count_neighbors(zeros) > 0))


def on_the_largest_board(what, position):
    began = time.process_time()
    answer = "exact" if afresh(position).exact else "an estimate"
    seconds = time.process_time() - began
    tracemalloc.start()
    afresh(position)
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    ours = f"{figure(seconds)} s, {figure(megabytes)} MB"
    return Row(f"Odds, 1000 × 1000, {what}", ours, "", answer, "< 500 MB", megabytes < 500)


def measure():
    positions = expert_positions(SEED, POSITIONS)
    worst = max(distance_from_peer(ms_toollib, position, odds(position)) for position in positions)
    what = f"Odds, largest difference on {len(positions):,} Expert positions"
    yield Row(
        what, f"{worst:.0e}", "ms_toollib", "equal" if worst < 1e-9 else "differ", "< 1e-9", worst < 1e-9
    )
    yield from beside_peer("move after move", positions, odds)
    yield from beside_peer("with the cache emptied for each", positions, afresh)
    guesses = [each for each in expert_positions(SEED, 10 * POSITIONS) if not odds(each).safe.any()]
    yield from beside_peer("that need a guess, cache emptied", guesses, afresh)

    random = np.random.default_rng(SEED)
    yield on_the_largest_board("20 % mines, every opening open", every_zero_opened(random, 0.2))
    yield on_the_largest_board(
        "20 % mines, 30 % open at random", scattered(random, (1000, 1000), 0.2, 0.3)[1]
    )
