"""The peak memory of a process that reads a picture at the limits of pixels and of squares."""

import math
import multiprocessing
import random
import sys
import tempfile
from pathlib import Path

import pygame

from game.core.errors import GameError
from game.features.screenshots.extent import MOST_SQUARES
from game.features.screenshots.header import MAX_PIXELS
from game.features.screenshots.picture import read_picture

from ..features.screenshots import render
from .report import within

LIMIT_MB = 300
WIDE, SQUARE = (6250, MAX_PIXELS // 6250), (math.isqrt(MAX_PIXELS),) * 2
LIMIT = f"{MAX_PIXELS // 10**6} megapixels"
SIDE = math.isqrt(MOST_SQUARES)
# The picture's size, the board's rows and columns if it has one, and the size of a square.
CASES = {
    f"read Expert in {LIMIT}": (WIDE, (16, 30), 64),
    f"read {MOST_SQUARES:,} squares in {LIMIT}": (SQUARE, (SIDE, SIDE), SQUARE[0] // (SIDE + 2)),
    f"find no board in {LIMIT}": (WIDE, None, 0),
    "refuse 50 megapixels": ((10_000, 5000), None, 0),
}


def save(path, size, shape, side):
    page = pygame.Surface(size, pygame.SRCALPHA)
    page.fill("#3a6ea5")
    page.fill((0, 0, 0, 0), (0, 0, 20, size[1]))
    if shape:
        images = [
            pygame.transform.smoothscale(each, (side, side)) for each in render.own_tiles("classic", 64)
        ]
        page.blit(render.board(render.position(random.Random(1), *shape), images), (50, 50))
    pygame.image.save(page, path)


def peak_mb(path, shape):
    import resource  # Windows has none, and the other benchmarks should still load there

    try:
        found = read_picture(path.read_bytes()).tiles.shape
    except GameError:
        found = None
    assert found == shape
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure():
    for what, (size, shape, side) in CASES.items():
        # A process for each step, since a peak never falls.
        pool = multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1)
        with pool, tempfile.TemporaryDirectory() as folder:
            pool.apply(save, [path := Path(folder, "shot.png"), size, shape, side])
            used = pool.apply(peak_mb, [path, shape])
        yield within(f"Memory to {what}", used, "limit", LIMIT_MB, 1, "MB")
