"""Rush: made puzzles against the independent checker, and the time from an answer to the next position."""

import multiprocessing
import os
import statistics
import tempfile
import time

import numpy as np

from game.core.grid import count_neighbors, squares_of
from game.features.rush.supply import kind_at, made_task

from ..driver import Driver, motion, press, release
from ..solver import checker
from .report import Row, within

PUZZLES, RUN_LENGTH = 10_000, 30


def check_made(seed):
    random = np.random.default_rng(seed)
    task = made_task(kind_at(seed % RUN_LENGTH, random), random)
    position, view = task.position, checker.view_of(task.position)
    safe, flags = (
        checker.certain(view, position.mines, checker.covered(view), False),
        squares_of(position.flagged),
    )
    return (
        sorted(safe) == squares_of(task.safe) != []
        and checker.certain(view, position.mines, flags, True) == flags
        and task.layout.sum() == position.mines
        and (count_neighbors(task.layout) == position.tiles)[~position.covered].all()
    )


def answers_ms(game):
    """Each takes two frames: one with the square open, and one with the next position."""
    for _ in range(RUN_LENGTH):
        task = game.think().screen.task
        place = game.at(*squares_of(task.safe)[0])
        game.send(motion(place), press(place), after=600)
        began = time.perf_counter()
        game.send(release(place)).send()
        yield (time.perf_counter() - began) * 1000
        assert game.screen.task and game.screen.task is not task


def measure():
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as folder:
        game = Driver("--data-dir", folder, effects=True).choose("Coach", "Rush").think()
        game.patient = False
        taken = statistics.median(answers_ms(game))
        game.exit()
    yield within("From an answer to the next position in Rush", taken, "two frames at 60 Hz", 1000 / 30, 1)
    with multiprocessing.get_context("spawn").Pool() as pool:
        agreed = sum(pool.imap_unordered(check_made, range(PUZZLES), 50))
    ours = f"{PUZZLES:,} made"
    yield Row(
        "Rush's puzzles", ours, "the independent checker", f"{agreed:,} agree", "all", agreed == PUZZLES
    )
