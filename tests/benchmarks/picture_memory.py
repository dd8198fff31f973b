"""The peak memory of a process that reads a picture at the limit of pixels."""

import contextlib
import multiprocessing
import random
import sys
import tempfile
from pathlib import Path

import pygame

from game.core.errors import GameError
from game.features.screenshots.header import MAX_PIXELS
from game.features.screenshots.picture import read_picture

from ..features.screenshots import render
from .report import within

LIMIT_MB = 300
SIZE = 6250, MAX_PIXELS // 6250


def save(path, has_board):
    dice, page = random.Random(1), pygame.Surface(SIZE, pygame.SRCALPHA)
    page.fill("#3a6ea5")
    page.fill((0, 0, 0, 0), (0, 0, 40, SIZE[1]))
    if has_board:
        squares = render.board(render.position(dice, 16, 30), render.own_tiles("classic", 64))
        page.blit(render.framed(dice, squares, 64), (100, 20))
    pygame.image.save(page, path)


def peak_mb(path, has_board):
    import resource  # Windows has none, and the other benchmarks should still load there

    with contextlib.nullcontext() if has_board else contextlib.suppress(GameError):
        assert read_picture(path.read_bytes()).tiles.shape == (16, 30)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure():
    for has_board, what in ((True, "read"), (False, "refuse")):
        # A process for each step, since a peak never falls.
        pool = multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1)
        with pool, tempfile.TemporaryDirectory() as folder:
            pool.apply(save, [path := Path(folder, "shot.png"), has_board])
            used = pool.apply(peak_mb, [path, has_board])
        yield within(f"Memory to {what} {MAX_PIXELS // 10**6} megapixels", used, "limit", LIMIT_MB, 1, "MB")
