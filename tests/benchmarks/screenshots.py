"""Reading screenshots: the time for a full-HD one, and how many are right in styles that were set aside."""

import io
import random
from collections import Counter

import pygame

from game.features.screenshots.picture import read_picture

from ..features.screenshots import render
from .report import Row, median_ms, within

BOARDS = 1000
FIRST_SEED = 30_000  # lower ones have been looked at


def full_hd(size):
    dice = random.Random(size)
    tiles = render.position(dice, 16, 30)
    window = render.framed(dice, render.board(tiles, render.own_tiles("classic", size)), size)
    data = render.encoded(render.on_page(dice, window, (1920, 1080)))
    assert render.outcome(data, render.as_read(tiles)) == "right"
    ours, decoding = (
        median_ms(lambda: read_picture(data)),
        median_ms(lambda: pygame.image.load(io.BytesIO(data))),
    )
    return within(
        f"Reading a full-HD screenshot, Expert at {size} pixels", ours, "decoding its PNG", decoding, 10
    )


def measure():
    yield from map(full_hd, (16, 48))
    seeds = range(FIRST_SEED, FIRST_SEED + BOARDS)
    counts = Counter(render.outcome(*render.screenshot(seed, render.SET_ASIDE)) for seed in seeds)
    yield Row(
        f"{BOARDS:,} screenshots in styles set aside",
        ", ".join(f"{counts[each]} {each}" for each in ("right", "marked", "refused", "misread")),
        "",
        f"{counts['right'] / BOARDS:.1%} right",
        "≥ 98%, none misread",
        counts["right"] >= 0.98 * BOARDS and not counts["misread"],
    )
