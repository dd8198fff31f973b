"""Dealing no-guess boards, beside the faster of Tatham's Mines and ms_toollib. All times are CPU time.

Tatham's dealer also deduces from the mine count, so it accepts boards that ours deals again.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from functools import partial

import ms_toollib
import numpy as np

from game.core.rules import Level, Rules
from game.dealing.no_guess import deal_no_guess

from .report import faster, median_ms

# Each board, with how many the peers deal. We deal five times as many.
BOARDS = {(16, 30, 99): 201, (16, 30, 130): 101, (16, 30, 170): 61, (100, 100, 2000): 5}


def tatham_ms(rows, columns, mines, count):
    program = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not program:
        sys.exit("this benchmark needs sgt-mines, from Debian's sgt-puzzles")
    command = [program, "--generate", str(count), "--time-generation", f"{columns}x{rows}n{mines}"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return [float(line.split()[-1]) * 1000 for line in lines]


def times_ms(work, count):
    return [median_ms(work, 1, time.process_time) for _ in range(count)]


def measure():
    random = np.random.default_rng(2027)
    for size, count in BOARDS.items():
        first = size[0] // 2, size[1] // 2
        dealers = [ms_toollib.laymine_solvable_adjust]
        if size == Level.EXPERT.value:  # on denser boards its re-dealer all but never succeeds
            dealers.append(ms_toollib.laymine_solvable)
        peers = [(times_ms(partial(each, *size, *first), count), "ms_toollib") for each in dealers]
        peers.append((tatham_ms(*size, count), "Tatham's Mines"))
        ours = times_ms(partial(deal_no_guess, Rules(*size), first, random), 5 * count)
        for average in (statistics.median, statistics.mean):
            theirs, peer = min((average(times), name) for times, name in peers)
            what = "No-guess board, {} × {} with {:,} mines, {}".format(*size, average.__name__)
            yield faster(what, average(ours), peer, theirs, 5)
