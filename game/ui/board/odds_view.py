"""The overlay of each covered square's chance of a mine, in percent."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.position import Tile, Tiles
from ..geometry import Point
from ..shapes import draw_symbol
from ..theme import Theme, font

# The fill for certainly safe, from the least chance to a half, from there to the greatest, and for a certain
# mine. The greys leap at a half, over the grey of an open square.
_COLOUR_FILLS = ("#0A7A28", "#F4F8E0", "#FACAA8", "#FACAA8", "#FF9C70", "#B81414")
_GREY_FILLS = ("#FFFFFF", "#F0F0F0", "#DEDEDE", "#606060", "#383838", "#000000")


def percentages(odds: NDArray[np.float64]) -> NDArray[np.intp]:
    """Whole percentages, of which 0 and 100 are kept for certainty."""
    rounded = np.rint(odds * 100).clip(1, 99)
    return np.where(odds == 0, 0, np.where(odds == 1, 100, rounded)).astype(np.intp)


def draw_odds(
    surface: pygame.Surface,
    theme: Theme,
    size: int,
    tiles: Tiles,
    odds: NDArray[np.float64],
    places: list[Point],
) -> None:
    flagged = tiles == Tile.FLAG.value
    # A flag on a certain mine says all that there is to say.
    labelled = (tiles >= Tile.COVERED.value) & ~np.isnan(odds) & ~(flagged & (odds == 1))
    labels = zip(percentages(odds[labelled]).tolist(), flagged[labelled].tolist(), strict=True)
    images = [_label(percent, flag, size, theme.look == "mono") for percent, flag in labels]
    surface.fblits(list(zip(images, map(places.__getitem__, np.flatnonzero(labelled).tolist()), strict=True)))


@lru_cache(maxsize=256)
def _label(percent: int, flagged: bool, size: int, grey: bool) -> pygame.Surface:
    safe, low, under, over, high, mine = map(pygame.Color, _GREY_FILLS if grey else _COLOUR_FILLS)
    between = low.lerp(under, percent / 50) if percent < 50 else over.lerp(high, percent / 50 - 1)
    fill = safe if percent == 0 else mine if percent == 100 else between
    ink = "#FFFFFF" if fill.grayscale().r < 128 else "#000000"
    image = pygame.Surface((size, size), depth=32)
    image.fill("#707070")
    image.fill(fill, (0, 0, size - max(1, size // 24), size - max(1, size // 24)))

    face = font(max(11, size * 7 // 16), bold=size > 16)
    text = pygame.Surface((face.width(str(percent)), face.height), depth=32)
    text.fill(fill)
    face.draw(text, str(percent), ink, topleft=(0, 0))
    text = pygame.transform.smoothscale(text, (min(text.width, size - 1 - size // 24), text.height))
    image.blit(text, text.get_rect(center=((size - 1) // 2, (size - 1) // 2 + flagged * size // 8)))
    if flagged:
        draw_symbol(image, "pennant", ink, size * 5 // 16, (size * 3 // 16, size * 3 // 16))
    return image
