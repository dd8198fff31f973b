"""The overlay of each covered square's chance of a mine, in percent."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.position import Tile, Tiles
from ..shapes import draw_rounded, draw_symbol
from ..sprites import MODERN_LOOKS
from ..theme import Theme, font

# The fill for certainly safe, from the least chance to a half, from there to the greatest, and for a certain
# mine; then the grid line. The grays change sharply at a half, to stay unlike the gray of an open square.
_FILLS = {
    "classic": ("#0A7A28", "#F4F8E0", "#FACAA8", "#FACAA8", "#FF9C70", "#B81414", "#707070"),
    "mono": ("#FFFFFF", "#F0F0F0", "#DEDEDE", "#606060", "#383838", "#000000", "#707070"),
    "dark": ("#0A7A28", "#56666A", "#866238", "#866238", "#A84C28", "#C81818", "#30343C"),
    "dark-mono": ("#404040", "#585858", "#707070", "#B8B8B8", "#DCDCDC", "#FFFFFF", "#282828"),
    "modern": ("#0A7F52", "#BCD2FF", "#EDB8F0", "#EDB8F0", "#FF8FA0", "#D6264A", "#FFFFFF"),
    "modern-mono": ("#E0E0E0", "#CCCCCC", "#A8A8A8", "#606060", "#383838", "#000000", "#FFFFFF"),
    "modern-dark": ("#0A7F52", "#3A4096", "#8440A8", "#8440A8", "#B03468", "#D6264A", "#12142A"),
    "modern-dark-mono": ("#404040", "#585858", "#707070", "#B8B8B8", "#DCDCDC", "#FFFFFF", "#141414"),
}
LABEL_CACHE_BYTES = 6 << 20


def percentages(odds: NDArray[np.float64]) -> NDArray[np.intp]:
    """Whole percentages, of which 0 and 100 are kept for certainty."""
    rounded = np.rint(odds * 100).clip(1, 99)
    return np.where(odds == 0, 0, np.where(odds == 1, 100, rounded)).astype(np.intp)


def with_odds(
    images: Iterable[pygame.Surface], theme: Theme, size: int, tiles: Tiles, odds: NDArray[np.float64]
) -> list[pygame.Surface]:
    """The tiles' images, row by row, with a label in place of each that has odds."""
    flagged = tiles == Tile.FLAG.value
    # A flag on a certain mine needs no label.
    labeled = (tiles >= Tile.COVERED.value) & ~np.isnan(odds) & ~(flagged & (odds == 1))
    kinds = (2 * percentages(odds[labeled]) + flagged[labeled]).tolist()
    # Once for each kind, since a frame may have more kinds than the cache holds.
    label = _labels(size, theme.look)
    labels = {kind: label(kind // 2, kind % 2) for kind in set(kinds)}
    shown = list(images)
    for place, kind in zip(np.flatnonzero(labeled).tolist(), kinds, strict=True):
        shown[place] = labels[kind]
    return shown


@lru_cache(maxsize=1)
def _labels(size: int, look: str) -> Callable[[int, bool], pygame.Surface]:
    return lru_cache(maxsize=LABEL_CACHE_BYTES // (4 * size * size))(partial(_label, size, look))


def _label(size: int, look: str, percent: int, flagged: bool) -> pygame.Surface:
    safe, low, under, over, high, mine, line = map(pygame.Color, _FILLS[look])
    between = low.lerp(under, percent / 50) if percent < 50 else over.lerp(high, percent / 50 - 1)
    fill = safe if percent == 0 else mine if percent == 100 else between
    ink = "#FFFFFF" if fill.grayscale().r < 128 else "#000000"
    image = pygame.Surface((size, size), depth=32)
    image.fill(line)
    if look in MODERN_LOOKS:
        gap = max(1, round(size / 32))
        square = pygame.Rect(gap, gap, *(size - gap - gap * (size > 16),) * 2)
        draw_rounded(image, square, f"#{int(fill):08X}", size * 3 // 16)
    else:
        square = image.fill(fill, (0, 0, size - max(1, size // 24), size - max(1, size // 24)))

    face = font(max(11, size * 7 // 16), bold=size >= 24)
    text = pygame.Surface((face.width(str(percent)), face.height), pygame.SRCALPHA)
    text.fill((*pygame.Color(ink)[:3], 0))
    face.draw(text, str(percent), ink, topleft=(0, 0))
    middle = square.centerx
    room = min(size - 1 - size // 24 - size // 32 * 4, square.width)
    if text.width > room:
        text = pygame.transform.smoothscale(text, (room, text.height))
    image.blit(text, text.get_rect(center=(middle, middle + flagged * size // 8)))
    if flagged:
        draw_symbol(image, "pennant", ink, size * 5 // 16, (size * 3 // 16, size * 3 // 16))
    return image
