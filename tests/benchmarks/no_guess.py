"""Dealing no-guess boards, beside the faster of Tatham's Mines and ms_toollib. All times are CPU time.

Tatham's dealer also deduces from the mine count, so it accepts boards that ours deals again.
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import time
from functools import partial
from itertools import product
from pathlib import Path

import ms_toollib
import numpy as np

from game.core.rules import Grade, Level, Rules
from game.dealing.no_guess import deal_no_guess

from .report import Row, faster, figure, median_ms, within

# Each board, with how many the peers deal. We deal five times as many.
BOARDS = {(16, 30, 99): 201, (16, 30, 130): 101, (16, 30, 170): 61, (100, 100, 2000): 5}
ROOT = Path(__file__).parents[2]
TURNS = 5  # ours and the peer's alternate, so that a busy spell slows both
GENERATED = 2000  # boards in one run of `generate`
CLICKS = 1000  # for each level, grade and first square
LONGEST_WAIT_MS = 50

# The play screen is loaded before any click, and the dealers are not.
FIRST_DEAL = """
import sys, time
import game.cli, game.shell.app
import numpy as np
from game.core.rules import Grade, Level, Rules
from game.dealing import no_guess

rules, began = Rules(*Level.EXPERT.value, grade=Grade(sys.argv[1])), time.thread_time()
no_guess.deal_no_guess(rules, (0, 0), np.random.default_rng(int(sys.argv[2])))
print(1000 * (time.thread_time() - began))
"""


def tatham_ms(rows, columns, mines, count):
    program = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not program:
        sys.exit("this benchmark needs sgt-mines, from Debian's sgt-puzzles")
    command = [program, "--generate", str(count), "--time-generation", f"{columns}x{rows}n{mines}"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return [float(line.split()[-1]) * 1000 for line in lines]


def times_ms(work, count):
    return [median_ms(work, 1, time.process_time) for _ in range(count)]


def run_python(*arguments):
    """What it printed, and its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, *map(str, arguments)]
    compiled = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as an installed copy is
    done = subprocess.run(command, cwd=ROOT, env=compiled, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout, 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def measure():
    random = np.random.default_rng(2027)
    yield from standard_boards(random)
    run_python("-c", FIRST_DEAL, Grade.HARD, 0)  # compiles the modules
    yield from expert_boards(random)
    yield from first_clicks(random)


def expert_boards(random):
    deal_hard = partial(deal_no_guess, Rules(*Level.EXPERT.value, grade=Grade.HARD), (8, 15), random)
    theirs, hard, generated = [], [], []
    for turn in range(TURNS):
        theirs += tatham_ms(*Level.EXPERT.value, 200)
        hard += times_ms(deal_hard, 200)
        _, taken = run_python("main.py", "generate", "--no-guess", "--count", GENERATED, "--seed", turn)
        generated.append(taken / GENERATED)
    what = f"Standard Expert board, mean of {GENERATED:,} through `generate` with its start"
    yield faster(what, statistics.mean(generated), "Tatham's Mines", statistics.mean(theirs), 5)
    for average in (statistics.median, statistics.mean):
        what = f"Hard Expert board, {average.__name__}"
        yield within(what, average(hard), "Tatham's Mines, ungraded", average(theirs), 1)


def first_clicks(random):
    def waited(what, times):
        worst = max(times)
        return Row(what, f"{figure(worst)} ms", "", "", f"≤ {LONGEST_WAIT_MS} ms", worst <= LONGEST_WAIT_MS)

    for grade in Grade:
        times = []
        for level, in_corner in product(Level, (False, True)):
            rules = Rules(*level.value, grade=grade)
            first = (0, 0) if in_corner else (rules.rows // 2, rules.columns // 2)
            times += times_ms(partial(deal_no_guess, rules, first, random), CLICKS)
        yield waited(
            f"{grade.label} first click, worst of {len(times):,} on all levels, half in a corner", times
        )
        times = [float(run_python("-c", FIRST_DEAL, grade, seed)[0].split()[-1]) for seed in range(TURNS)]
        yield waited(f"{grade.label} first click of a run, loading the dealer, worst of {TURNS}", times)


def standard_boards(random):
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
