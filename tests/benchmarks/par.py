"""Par on the sample boards beside DeepChain, on other boards beside ms_toollib, and on the largest board."""

import time
from functools import partial

import ms_toollib

from game.par.search import find_route

from ..needs import SAMPLES
from ..par.boards import samples, scattered
from .report import Row, median_ms, within

PEER_TRIES = 100
PEER_RUNS_ALLOWED = 52  # a tenth of DeepChain's time, which is that of 520 runs


def timed_par(layout):
    began = time.process_time()
    return len(find_route(layout)), (time.process_time() - began) * 1000


def peer_clicks(layout):
    return ms_toollib.cal_rzini((-layout.astype(int)).tolist(), PEER_TRIES)


def fewer(what, ours, baseline, theirs):
    return Row(
        what, f"{ours:,}", f"{baseline}: {theirs:,}", f"{theirs - ours} fewer", "below it", ours < theirs
    )


def measure():
    boards = samples(SAMPLES / "par")
    clicks = ours_ms = peer_ms = 0
    for layout, _ in boards:
        par, taken_ms = timed_par(layout)
        clicks += par
        ours_ms += taken_ms / len(boards)
        peer_ms += median_ms(partial(peer_clicks, layout), 3, time.process_time) / len(boards)
    yield fewer(
        f"Par's clicks on {len(boards)} Expert boards", clicks, "DeepChain", sum(n for _, n in boards)
    )
    yield within("Par of an Expert board", ours_ms, "52 runs of ms_toollib", PEER_RUNS_ALLOWED * peer_ms, 1)

    others = [scattered(seed, 16, 30, 99) for seed in range(30)]
    ours, theirs = sum(len(find_route(layout)) for layout in others), sum(map(peer_clicks, others))
    yield fewer("Par's clicks on 30 other Expert boards", ours, "ms_toollib", theirs)

    largest = scattered(0, 100, 100, 2062)
    per_square = timed_par(largest)[1] / largest.size
    yield within("Par of 100 × 100, for each square", per_square, "Expert", ours_ms / (16 * 30), 2)
