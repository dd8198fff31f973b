"""Reviewing real Expert games and splitting their time, beside ms_toollib's odds before each move."""

import statistics
import sys
import time
from functools import partial

import ms_toollib
import numpy as np

from game.coach.review import review
from game.coach.time_split import time_split
from game.core.record import Origin
from game.core.rules import Level
from game.core.timeline import Timeline
from game.formats.registry import REPLAY_EXTENSIONS, load
from game.solver.odds.sweep import sweep_shape

from ..needs import REPLAYS
from .report import faster, median_ms

PEER_COVERED = 10


def positions_before_moves(record):
    timeline, judged = Timeline(record), {move.entry for move in review(record).moves}
    for index, entry in enumerate(record.entries):
        if index in judged:
            position = timeline.board.position()
            yield np.where(position.covered, PEER_COVERED, position.tiles).tolist()
        timeline.apply(entry.move)


def review_afresh(record):
    sweep_shape.cache_clear()  # or a repeat would find every front counted already
    time_split(record, review(record))


def ask_peer(positions, mines):
    for position in positions:
        ms_toollib.cal_probability_onboard(position, mines)


def measure():
    if not REPLAYS.is_dir():
        sys.exit("this benchmark needs the sample replays")
    files = [file for file in sorted(REPLAYS.iterdir()) if file.suffix in REPLAY_EXTENSIONS]
    ours, theirs = [], []
    for record in (load(file.name, file.read_bytes()) for file in files):
        if record.origin is Origin.REPLAY and record.rules.level is Level.EXPERT:
            positions = list(positions_before_moves(record))
            ours.append(median_ms(partial(review_afresh, record), 3, time.process_time))
            theirs.append(median_ms(partial(ask_peer, positions, record.rules.mines), 3, time.process_time))
    what = f"Reviewing an Expert game with its reasoning, mean of {len(ours)}"
    yield faster(what, statistics.mean(ours), "ms_toollib's odds", statistics.mean(theirs), 3)
