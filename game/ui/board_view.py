"""Draws the squares in view, and a layer of highlights over them. It shows what it is handed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from ..core.grid import Square
from ..core.position import Tile, Tiles
from .camera import Camera
from .input import Point
from .odds_view import draw_odds
from .shapes import clipped, draw_symbol, symbol
from .sprites import PRESSED_QUESTION
from .theme import Theme

CURSOR_COLOUR = "#000000"


@dataclass(frozen=True)
class Highlights:
    """Each kind has a shape as well as a colour."""

    clues: Sequence[Square] = ()  # outlined
    safe: Sequence[Square] = ()  # ticked
    mines: Sequence[Square] = ()  # crossed
    earlier_mines: Sequence[Square] = ()  # lightly crossed: proved by an earlier step
    noted: Sequence[Square] = ()  # a diamond: a guess, or the square being talked about

    @property
    def squares(self) -> list[Square]:
        return [*self.clues, *self.safe, *self.mines, *self.noted]


@dataclass(frozen=True)
class BoardPicture:
    tiles: Tiles
    pressed: Sequence[Square] = ()
    highlights: Highlights = Highlights()
    odds: NDArray[np.float64] | None = None
    cursor: Square | None = None
    trail: Sequence[Sequence[float]] = ()  # a replay's pointer, oldest first, in sixteenths of a square


def draw_board(surface: pygame.Surface, theme: Theme, camera: Camera, picture: BoardPicture) -> None:
    sprites = theme.sprites(camera.size).tiles
    rows, columns = camera.visible()
    tiles = picture.tiles[rows, columns]
    corner = camera.rect_of((rows.start, columns.start)).topleft
    with clipped(surface, camera.view):
        places = _places(corner, tiles.shape, camera.size)
        surface.fblits(list(zip(map(sprites.__getitem__, tiles.tobytes()), places, strict=True)))
        if picture.odds is not None:
            draw_odds(surface, theme, camera.size, tiles, picture.odds[rows, columns], places)
        for square in picture.pressed:
            sunken = PRESSED_QUESTION if picture.tiles[square] == Tile.QUESTION else 0
            surface.blit(sprites[sunken], camera.rect_of(square))
        _draw_highlights(surface, theme, camera, picture.highlights)
        if picture.cursor:
            draw_outline(surface, camera.rect_of(picture.cursor), CURSOR_COLOUR)
        if picture.trail:
            _draw_pointer(surface, theme, camera.size, [camera.pixel_of(*point) for point in picture.trail])


@lru_cache(maxsize=1)
def _places(corner: Point, shape: tuple[int, int], size: int) -> list[Point]:
    lefts = range(corner[0], corner[0] + shape[1] * size, size)
    return [(left, top) for top in range(corner[1], corner[1] + shape[0] * size, size) for left in lefts]


def _draw_highlights(surface: pygame.Surface, theme: Theme, camera: Camera, highlights: Highlights) -> None:
    colours, size = theme.colours, camera.size
    for square in highlights.clues:
        draw_outline(surface, camera.rect_of(square), colours.clue)
    for square in highlights.earlier_mines:
        draw_symbol(surface, "cross", colours.mine, size // 2, camera.rect_of(square).center)
    for squares, name, colour in (
        (highlights.noted, "diamond", colours.guess),
        (highlights.mines, "cross", colours.mine),
        (highlights.safe, "tick", colours.safe),
    ):
        for square in squares:
            badge = camera.rect_of(square).inflate(-size // 4, -size // 4)
            pygame.draw.rect(surface, colour, badge, border_radius=size // 8)
            draw_symbol(surface, name, "#FFFFFF", size * 9 // 16, badge.center)


def draw_outline(surface: pygame.Surface, rect: pygame.Rect, colour: str) -> None:
    """Lined with white, so that it shows on any tile in any look."""
    thin = max(1, rect.width // 24)
    thick = max(2, rect.width // 12)
    pygame.draw.rect(
        surface, "#FFFFFF", rect.inflate(2 * thin, 2 * thin), thick + 2 * thin - (rect.width < 24)
    )
    pygame.draw.rect(surface, colour, rect, thick)


def _draw_pointer(surface: pygame.Surface, theme: Theme, size: int, trail: list[Point]) -> None:
    if len(trail) > 1:
        pygame.draw.lines(surface, theme.colours.guess, False, trail, max(1, size // 16))
    (x, y), edge, length = trail[-1], theme.line, max(theme.px(18), size * 2 // 3)
    for across, down in ((-edge, 0), (edge, 0), (0, -edge), (0, edge), (edge, -edge), (-edge, edge)):
        surface.blit(symbol("pointer", "#000000", length), (x + across, y + down))
    surface.blit(symbol("pointer", "#FFFFFF", length), (x, y))
