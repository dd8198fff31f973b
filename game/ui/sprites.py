"""The sprite sheets, cut up. There is one for each look and square size, laid out by sprites/draw.py."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import pygame

from ..core.position import Tile
from .assets import SPRITES

SQUARE_SIZES = (16, 24, 32, 48, 64)
SMALLEST_SQUARE, LARGEST_SQUARE = 16, 160
DIGITS = "0123456789-"
PRESSED_QUESTION = max(Tile) + 1


class Face(IntEnum):
    SMILING = 0
    ANXIOUS = 1
    DEAD = 2
    SUNGLASSES = 3
    PRESSED = 4


class Sprites(NamedTuple):
    tiles: list[pygame.Surface]
    digits: list[pygame.Surface]
    faces: list[pygame.Surface]


@lru_cache(maxsize=4)
def load_sprites(look: str, size: int, colour_blind: bool) -> Sprites:
    if size not in SQUARE_SIZES:
        shapes = (size, size), (13 * size // 16, 23 * size // 16), (24 * size // 16,) * 2
        rows = zip(load_sprites(look, SQUARE_SIZES[-1], colour_blind), shapes, strict=True)
        return Sprites(
            *([pygame.transform.smoothscale(piece, shape) for piece in row] for row, shape in rows)
        )
    sheet = pygame.image.load(SPRITES / f"{look}-{size}.png")

    def cut(top: int, width: int, height: int, count: int) -> list[pygame.Surface]:
        # Copied into 32-bit surfaces, which blit to the window without conversion.
        pieces = [pygame.Surface((width, height), depth=32) for _ in range(count)]
        for index, piece in enumerate(pieces):
            piece.blit(sheet, (-index * width, -top))
        return pieces

    digit_width, digit_height, face = (side * size // 16 for side in (13, 23, 24))
    tiles = cut(0, size, size, PRESSED_QUESTION + 1)
    if colour_blind:
        tiles[: Tile.COVERED] = cut(size, size, size, Tile.COVERED)
    digits = cut(2 * size, digit_width, digit_height, len(DIGITS))
    return Sprites(tiles, digits, cut(2 * size + digit_height, face, face, len(Face)))


def load_icon() -> pygame.Surface:
    return pygame.image.load(SPRITES / "icon.png")
