"""Marks that show reasoning under way: what is left of a number, and what is only supposed."""

from functools import lru_cache

import pygame

from ...core.highlights import Highlights
from ...core.position import Tile, Tiles
from ..shapes import draw_symbol
from ..theme import font
from .camera import Camera

INK, PAPER = "#000000", "#FFFFFF"  # the same in every look, so that these marks are known by their shape
SMOOTHING = 4  # a circle is drawn this many times too large, and scaled down


def draw_reasoning(surface: pygame.Surface, camera: Camera, tiles: Tiles, marks: Highlights) -> None:
    size = camera.size
    for supposed, width in (
        (marks.earlier_supposed, max(12, size * 9 // 16)),
        (marks.supposed, size * 15 // 16),
    ):
        for square, mine in supposed:
            image, rect = _circled("cross" if mine else "tick", width), camera.rect_of(square)
            if tiles[square] > Tile.COVERED and width <= size * 3 // 4:  # leave the flag in view
                surface.blit(image, image.get_rect(bottomright=rect.bottomright))
            else:
                surface.blit(image, image.get_rect(center=rect.center))
    for square, left in marks.remaining:
        # It hangs over the corner, as a subscript does, so that the number itself can still be read.
        image, rect = _figure(left, size), camera.rect_of(square)
        overhang = max(5, size // 8)
        surface.blit(
            image,
            image.get_rect(bottomright=rect.move(overhang, overhang).bottomright).clamp(camera.board_rect),
        )


@lru_cache(maxsize=8)
def _circled(name: str, width: int) -> pygame.Surface:
    large = pygame.Surface((width * SMOOTHING,) * 2, pygame.SRCALPHA)
    center, radius = large.get_rect().center, large.width // 2
    # A mine is dark and a safe square light, which tells them apart where the symbol is only a few pixels.
    fill, ink = (INK, PAPER) if name == "cross" else (PAPER, INK)
    pygame.draw.circle(large, ink, center, radius)
    pygame.draw.circle(large, fill, center, radius - max(1, width // 16) * SMOOTHING)
    image = pygame.transform.smoothscale(large, (width, width))
    draw_symbol(image, name, ink, width - 2 * (width // 5), image.get_rect().center)
    return image


@lru_cache(maxsize=16)
def _figure(number: int, size: int) -> pygame.Surface:
    face = font(max(10, size * 2 // 5), bold=True)
    line = pygame.Surface((face.width(str(number)), face.height), pygame.SRCALPHA)
    face.draw(line, str(number), INK, topleft=(0, 0))
    digit = line.subsurface(line.get_bounding_rect(min_alpha=32))
    edge, margin = max(1, size // 40), max(2, size // 14)
    image = pygame.Surface((digit.width + 2 * margin, digit.height + 2 * margin), pygame.SRCALPHA)
    pygame.draw.rect(image, PAPER, image.get_rect(), border_radius=margin)
    pygame.draw.rect(image, INK, image.get_rect(), edge, border_radius=margin)
    image.blit(digit, (margin, margin))
    return image
