"""Small drawings: bevels, and the symbols on buttons and highlights."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import product

import numpy as np
import pygame

Outline = list[tuple[float, float]]


def _spokes(count: int, radii: tuple[float, float]) -> Outline:
    """Points evenly round the center, from the top, at each of two distances in turn."""
    turns = [(math.tau * n / count, radii[n % 2]) for n in range(count)]
    return [(0.5 + radius * math.sin(turn), 0.5 - radius * math.cos(turn)) for turn, radius in turns]


def _rounded_square(radius: float) -> Outline:
    circle = _spokes(48, (radius, radius))
    shift = 0.5 - radius
    shifts = (shift, -shift), (shift, shift), (-shift, shift), (-shift, -shift)
    return [
        (x + across, y + down)
        for quarter, (across, down) in enumerate(shifts)
        for x, y in (circle * 2)[12 * quarter : 12 * quarter + 13]
    ]


def _arc(radius: float) -> Outline:
    """A wave of sound, to the right of a speaker."""
    turns = [(step - 4) / 5 for step in range(9)]
    edges = [(radius, turn) for turn in turns] + [(radius - 0.11, turn) for turn in reversed(turns)]
    return [(0.45 + reach * math.cos(turn), 0.5 + reach * math.sin(turn)) for reach, turn in edges]


_SPEAKER = [(0, 0.35), (0.2, 0.35), (0.48, 0.08), (0.48, 0.92), (0.2, 0.65), (0, 0.65)]
_EXCLAMATION = [
    (0, 0.86),
    (0.07, 0.86),
    (0.07, 0.74),
    (0, 0.74),
    (0, 0.66),
    (0.06, 0.66),
    (0.07, 0.34),
    (0, 0.34),
]
# Each symbol is polygons in a unit square.
_SYMBOLS: dict[str, list[Outline]] = {
    "tick": [[(0.05, 0.58), (0.2, 0.42), (0.38, 0.6), (0.8, 0.12), (0.96, 0.27), (0.39, 0.92)]],
    "cross": [
        [(0.08, 0.22), (0.22, 0.08), (0.92, 0.78), (0.78, 0.92)],
        [(0.78, 0.08), (0.92, 0.22), (0.22, 0.92), (0.08, 0.78)],
    ],
    "warning": [  # a triangle in two halves, which leave an exclamation mark between them
        [(0.5, 0.04), (0.5 + side * 0.5, 0.94), (0.5, 0.94), *((0.5 + side * x, y) for x, y in _EXCLAMATION)]
        for side in (-1, 1)
    ],
    "badge": [_rounded_square(1 / 6)],
    "diamond": [[(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]],
    "dot": [_spokes(48, (0.5, 0.5))],
    "star": [_spokes(10, (0.52, 0.22))],
    "up": [[(0.5, 0.22), (1, 0.75), (0, 0.75)]],
    "down": [[(0.5, 0.78), (1, 0.25), (0, 0.25)]],
    "left": [[(0.22, 0.5), (0.75, 0), (0.75, 1)]],
    "right": [[(0.78, 0.5), (0.25, 0), (0.25, 1)]],
    "play": [[(0.95, 0.5), (0.15, 0), (0.15, 1)]],
    "pause": [[(x, 0), (x + 0.3, 0), (x + 0.3, 1), (x, 1)] for x in (0.1, 0.6)],
    "back": [[(0.25, 0.5), (0.95, 0), (0.95, 1)], [(0, 0), (0.2, 0), (0.2, 1), (0, 1)]],
    "forward": [[(0.75, 0.5), (0.05, 0), (0.05, 1)], [(0.8, 0), (1, 0), (1, 1), (0.8, 1)]],
    "pennant": [[(0, 0.35), (0.8, 0), (0.8, 0.7)], [(0.75, 0), (0.95, 0), (0.95, 1), (0.75, 1)]],
    "speaker": [_SPEAKER, _arc(0.3), _arc(0.55)],
    "muted": [
        _SPEAKER,
        [(0.6, 0.37), (0.67, 0.3), (1, 0.63), (0.93, 0.7)],
        [(0.93, 0.3), (1, 0.37), (0.67, 0.7), (0.6, 0.63)],
    ],
    "calendar": [
        [(0, 0.05), (1, 0.05), (1, 0.3), (0, 0.3)],
        *(
            [(x, y), (x + 0.26, y), (x + 0.26, y + 0.24), (x, y + 0.24)]
            for x in (0, 0.37, 0.74)
            for y in (0.4, 0.74)
        ),
    ],
    "book": [
        [(0.5 + side * x, y) for x, y in ((0.05, 0.22), (0.5, 0.08), (0.5, 0.8), (0.05, 0.94))]
        for side in (-1, 1)
    ],
    "pointer": [[(0, 0), (0.62, 0.62), (0.37, 0.64), (0.5, 0.93), (0.36, 1), (0.22, 0.7), (0, 0.88)]],
}


def draw_symbol(surface: pygame.Surface, name: str, color: str, size: int, center: tuple[int, int]) -> None:
    image = symbol(name, color, size)
    surface.blit(image, image.get_rect(center=center))


@lru_cache(maxsize=64)
def symbol(name: str, color: str, size: int) -> pygame.Surface:
    """Drawn large and scaled down, which smooths its edges."""
    side = size * (6 if size <= 48 else 3)  # a large symbol needs less smoothing, and costs more
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    image.fill((*pygame.Color(color)[:3], 0))
    for outline in _SYMBOLS[name]:
        pygame.draw.polygon(image, color, [(x * side, y * side) for x, y in outline])
    return pygame.transform.smoothscale(image, (size, size))


def draw_bevel(
    surface: pygame.Surface, rect: pygame.Rect, width: int, top_left: str, bottom_right: str
) -> None:
    """An edge in two colors that meet on the diagonal."""
    x, y, across, down = rect
    surface.fill(top_left, (x, y, across - width, width))
    surface.fill(top_left, (x, y, width, down - width))
    surface.fill(bottom_right, (x + width, y + down - width, across - width, width))
    surface.fill(bottom_right, (x + across - width, y + width, width, down - width))
    corner = _miter(width, top_left, bottom_right)
    surface.fblits([(corner, (x + across - width, y)), (corner, (x, y + down - width))])


@lru_cache(maxsize=16)
def _miter(width: int, top_left: str, bottom_right: str) -> pygame.Surface:
    """As in the original, the diagonal itself has neither color."""
    corner = pygame.Surface((width, width), pygame.SRCALPHA)
    for row in range(width):
        corner.fill(top_left, (0, row, width - row - 1, 1))
        corner.fill(bottom_right, (width - row, row, row, 1))
    return corner


def draw_rounded(surface: pygame.Surface, rect: pygame.Rect, color: str, radius: int, width: int = 0) -> None:
    """A rectangle with smooth round corners: filled, or a line of some width."""
    x, y, across, down = rect
    radius = max(0, min(radius, across // 2, down // 2))
    end, side = width or radius, width or across
    for strip in (
        (x + radius, y, across - 2 * radius, end),
        (x + radius, y + down - end, across - 2 * radius, end),
        (x, y + radius, side, down - 2 * radius),
        (x + across - width, y + radius, width, down - 2 * radius),
    ):
        surface.fill(color, surface.get_clip().clip(strip))
    for right, low in product((0, 1), repeat=2) if radius else ():
        place = x + right * (across - radius), y + low * (down - radius)
        surface.blit(_ring(color, radius, width), place, (right * radius, low * radius, radius, radius))


@lru_cache(maxsize=64)
def _ring(color: str, radius: int, width: int) -> pygame.Surface:
    """With no width, a disc."""
    steps = np.arange(2 * radius) + 0.5 - radius
    depth = radius + 0.5 - np.hypot(steps, steps[:, None])
    pixels = np.full((*depth.shape, 4), tuple(pygame.Color(color)), np.uint8)
    pixels[..., 3] = 255 * (depth.clip(0, 1) - (depth - width).clip(0, 1) * bool(width))
    return pygame.image.frombytes(pixels.tobytes(), (2 * radius, 2 * radius), "RGBA")


def draw_shadow(surface: pygame.Surface, rect: pygame.Rect, reach: int) -> None:
    """Under a rectangle and a little lower, fading over `reach` pixels."""
    shadow = pygame.Surface(rect.inflate(2 * reach, 2 * reach).size, pygame.SRCALPHA)
    for inset in range(reach + 1):
        layer, shade = shadow.get_rect().inflate(-2 * inset, -2 * inset), (0, 0, 0, 48 * inset**2 // reach**2)
        pygame.draw.rect(shadow, shade, layer, border_radius=2 * reach - inset)
    surface.blit(shadow, shadow.get_rect(center=rect.move(0, reach // 3).center))


def fill_around(surface: pygame.Surface, color: str, outer: pygame.Rect, inner: pygame.Rect) -> None:
    """Fill a rectangle but for an inner one."""
    surface.fill(color, (outer.left, outer.top, outer.width, inner.top - outer.top))
    surface.fill(color, (outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom))
    surface.fill(color, (outer.left, inner.top, inner.left - outer.left, inner.height))
    surface.fill(color, (inner.right, inner.top, outer.right - inner.right, inner.height))


@contextmanager
def clipped(surface: pygame.Surface, rect: pygame.Rect) -> Iterator[None]:
    outer = surface.get_clip()
    surface.set_clip(rect.clip(outer))
    try:
        yield
    finally:
        surface.set_clip(outer)
