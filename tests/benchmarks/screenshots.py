"""Reading screenshots: the time for a full-HD one, and how many are right in styles that were set aside."""

import io
import random
from collections import Counter

import pygame

from game.features.screenshots.picture import read_picture

from ..features.screenshots import render
from .report import Row, median_ms, within

BOARDS = 1000
FIRST_SEED = 70_000  # lower ones have been looked at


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


def accuracy(what, draw, least):
    seeds = range(FIRST_SEED, FIRST_SEED + BOARDS)
    counts = Counter(render.outcome(*draw(seed, render.SET_ASIDE)) for seed in seeds)
    return Row(
        f"{BOARDS:,} {what} in styles set aside",
        ", ".join(f"{counts[each]} {each}" for each in ("right", "asked", "refused", "misread")),
        "",
        f"{counts['right'] / BOARDS:.1%} right",
        f"≥ {least:.0%}, none misread",
        counts["right"] >= least * BOARDS and not counts["misread"],
    )


def measure():
    yield from map(full_hd, (16, 48))
    yield accuracy("classic screenshots", render.screenshot, 0.98)
    yield accuracy("screenshots of other looks", render.other_screenshot, 0.95)
