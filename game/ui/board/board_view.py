"""Draws the squares in view, and a layer of highlights over them. It shows what it is handed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.grid import Square
from ...core.highlights import LETTERS, NO_HIGHLIGHTS, Highlights
from ...core.position import Tile, Tiles
from ..geometry import Point
from ..shapes import clipped, draw_symbol, fill_around, symbol
from ..sprites import PRESSED_QUESTION
from ..theme import Theme, font
from .camera import Camera
from .effects import Effects
from .odds_view import with_odds

CURSOR_COLOR = "#000000"
ROOM_FOR_TWO_MARKS = 24  # pixels
SMOOTH_BADGE = 24  # pixels: smoothing would only blur the corners of a smaller one
INK, PAPER = "#000000", "#FFFFFF"  # the same in every look, so marks of reasoning are known by their shape
SMOOTHING = 4  # a circle is drawn this many times too large, and scaled down


class BoardPicture(NamedTuple):
    tiles: Tiles
    pressed: Sequence[Square] = ()
    highlights: Highlights = NO_HIGHLIGHTS
    odds: NDArray[np.float64] | None = None
    cursor: Square | None = None
    trail: Sequence[Sequence[float]] = ()  # a replay's pointer, oldest first, in sixteenths of a square


def draw_board(
    surface: pygame.Surface,
    theme: Theme,
    camera: Camera,
    picture: BoardPicture,
    effects: Effects | None = None,
) -> None:
    sprites = theme.sprites(camera.size).tiles
    rows, columns = camera.squares_in(surface.get_clip())
    tiles = picture.tiles[rows, columns]
    corner = camera.rect_of((rows.start, columns.start)).topleft
    images: Iterable[pygame.Surface] = map(sprites.get, tiles.tobytes())
    if picture.odds is not None:
        images = with_odds(images, theme, camera.size, tiles, picture.odds[rows, columns])
    with clipped(surface, camera.view):
        surface.fblits(zip(images, _places(corner, tiles.shape, camera.size), strict=True))
        for square in picture.pressed:
            sunken = PRESSED_QUESTION if picture.tiles[square] == Tile.QUESTION else 0
            surface.blit(sprites[sunken], camera.rect_of(square))
        if effects:
            effects.draw(surface, theme, picture.tiles)
        _draw_highlights(surface, theme, camera, picture)
        _draw_reasoning(surface, camera, picture.tiles, picture.highlights)
        if picture.cursor:
            _draw_cursor(surface, camera.rect_of(picture.cursor))
        if picture.trail:
            trail = [camera.pixel_of(*point) for point in picture.trail]
            draw_pointer(surface, theme, camera.size, trail, theme.colors.guess)


def changed_area(camera: Camera, before: BoardPicture, after: BoardPicture) -> pygame.Rect:
    """The part of the view in which two pictures differ. `before` holds only the tiles that are in view."""
    if before.trail or after.trail or before.odds is not after.odds or before.highlights != after.highlights:
        return camera.view
    rows, columns = camera.squares_in(camera.view)
    squares = [*before.pressed, *after.pressed, *filter(None, {before.cursor} ^ {after.cursor})]
    down, across = (before.tiles != after.tiles[rows, columns]).nonzero()
    if down.size:
        squares += [(rows.start + down.item(0), columns.start + int(across.min()))]
        squares += [(rows.start + down.item(-1), columns.start + int(across.max()))]
    # An outline reaches a little beyond its square.
    rects = [camera.rect_of(square).inflate(camera.size // 4, camera.size // 4) for square in squares]
    return rects[0].unionall(rects).clip(camera.view) if rects else pygame.Rect(0, 0, 0, 0)


@lru_cache(maxsize=1)
def _places(corner: Point, shape: tuple[int, int], size: int) -> list[Point]:
    lefts = range(corner[0], corner[0] + shape[1] * size, size)
    return [(left, top) for top in range(corner[1], corner[1] + shape[0] * size, size) for left in lefts]


def _draw_highlights(surface: pygame.Surface, theme: Theme, camera: Camera, picture: BoardPicture) -> None:
    """A mark moves into a corner of its square rather than hide a flag or another mark."""
    marks, colors, size = picture.highlights, theme.colors, camera.size
    for square in marks.clues:
        draw_outline(surface, camera.rect_of(square), colors.clue)
    taken: set[Square] = set()
    for squares, name, color, badged in (
        (marks.mines, "cross", colors.mine, True),
        (marks.safe, "tick", colors.safe, True),
        (marks.best, "star", colors.best, True),
        (marks.dotted, "dot", colors.clue, False),
        (marks.earlier_mines, "cross", colors.mine, False),
        (marks.earlier_safe, "tick", colors.safe, False),
        (marks.noted, "diamond", colors.guess, True),
    ):
        for square in squares:
            rect = camera.rect_of(square)
            if square in taken and size < ROOM_FOR_TWO_MARKS:
                continue
            if square in taken or picture.tiles[square] > Tile.COVERED:
                corner = rect.move_to(size=(max(9, size * 7 // 16),) * 2)
                # A flag's cloth is on the left, and its pole in the middle.
                place = {"topright": rect.topright} if square in taken else {"bottomright": rect.bottomright}
                _draw_badge(surface, corner.move_to(**place), name, color)
            elif badged:
                _draw_badge(surface, rect.inflate(-size // 4, -size // 4), name, color)
            else:
                draw_symbol(surface, name, color, size * (3 if name == "dot" else 4) // 8, rect.center)
            taken.add(square)


def _draw_badge(surface: pygame.Surface, rect: pygame.Rect, name: str, color: str) -> None:
    ink, rim = _ink_on(color), max(1, rect.width // 24)
    for layer, fill in (rect.inflate(2 * rim, 2 * rim), ink), (rect, color):
        if rect.width < SMOOTH_BADGE:
            pygame.draw.rect(surface, fill, layer, border_radius=rect.width // 6 + rect.left - layer.left)
        else:
            draw_symbol(surface, "badge", fill, layer.width, rect.center)
    draw_symbol(surface, name, ink, rect.width - 2 * max(1, rect.width // 8), rect.center)


def _ink_on(color: str) -> str:
    return "#000000" if pygame.Color(color).grayscale().r > 170 else "#FFFFFF"


def _draw_cursor(surface: pygame.Surface, rect: pygame.Rect) -> None:
    """A broken frame, which cannot be taken for a clue's outline even without color."""
    draw_outline(surface, rect, CURSOR_COLOR)
    thick, gap = max(2, rect.width // 10), rect.width * 3 // 8
    across, down = pygame.Rect(0, 0, gap, thick), pygame.Rect(0, 0, thick, gap)
    for side in (
        across.move_to(midtop=rect.midtop),
        across.move_to(midbottom=rect.midbottom),
        down.move_to(midleft=rect.midleft),
        down.move_to(midright=rect.midright),
    ):
        surface.fill("#FFFFFF", side)


def draw_outline(surface: pygame.Surface, rect: pygame.Rect, color: str) -> None:
    """Lined with white, or black if it is pale, so that it shows on any tile in any look."""
    thin = max(1, rect.width // 24)
    thick = max(2, rect.width // 10)
    # Not `pygame.draw.rect`, which fills an outline whose visible part is thin.
    lined = rect.inflate(2 * thin, 2 * thin)
    for outer, width, ink in (
        (lined, thick + 2 * thin - (rect.width < 24), _ink_on(color)),
        (rect, thick, color),
    ):
        fill_around(surface, ink, outer, outer.inflate(-2 * width, -2 * width))


def draw_pointer(surface: pygame.Surface, theme: Theme, size: int, trail: list[Point], color: str) -> None:
    if len(trail) > 1:
        width = max(1, size // 16)
        pygame.draw.lines(surface, color, False, trail, width)
        for bend in trail:  # thick lines leave a notch where they meet
            pygame.draw.circle(surface, color, bend, width // 2)
    (x, y), length = trail[-1], max(theme.px(18), size * 2 // 3)
    edge = max(1, length // 24)
    for across, down in product((-edge, 0, edge), repeat=2):
        surface.blit(symbol("pointer", "#000000", length), (x + across, y + down))
    surface.blit(symbol("pointer", "#FFFFFF", length), (x, y))


def _draw_reasoning(surface: pygame.Surface, camera: Camera, tiles: Tiles, marks: Highlights) -> None:
    """Marks of reasoning under way: a number's letter, what is left of it, and what is only supposed."""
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
    overhang = max(5, size // 8)  # over a corner, as a subscript does, so that the number can still be read
    for square, left in marks.remaining:
        image, corner = _tag(str(left), size, INK, PAPER), camera.rect_of(square).move(overhang, overhang)
        surface.blit(image, image.get_rect(bottomright=corner.bottomright).clamp(camera.board_rect))
    for square, letter in zip(marks.lettered, LETTERS, strict=False):
        image, corner = _tag(letter, size, PAPER, INK), camera.rect_of(square).move(-overhang, -overhang)
        surface.blit(image, image.get_rect(topleft=corner.topleft).clamp(camera.board_rect))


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
def _tag(sign: str, size: int, ink: str, paper: str) -> pygame.Surface:
    face = font(max(10, size * 2 // 5), bold=True)
    line = pygame.Surface((face.width(sign), face.height), pygame.SRCALPHA)
    face.draw(line, sign, ink, topleft=(0, 0))
    digit = line.subsurface(line.get_bounding_rect(min_alpha=32))
    edge, margin = max(1, size // 40), max(2, size // 14)
    image = pygame.Surface((digit.width + 2 * margin, digit.height + 2 * margin), pygame.SRCALPHA)
    pygame.draw.rect(image, paper, image.get_rect(), border_radius=margin)
    pygame.draw.rect(image, ink, image.get_rect(), edge, border_radius=margin)
    image.blit(digit, (margin, margin))
    return image
