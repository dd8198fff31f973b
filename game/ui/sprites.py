"""The sprite sheets, laid out by sprites/draw.py, and cut up for squares of any size.

A size that has no sheet of its own is shrunk from a master: the sheet for 64 pixels, or the one for 160.
"""

from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from ..core.position import Tile
from .assets import SPRITES
from .resampling import Edges, Hints, shrink

SQUARE_SIZES = (16, 24, 32, 48, 64)
SMALLEST_SQUARE, LARGEST_SQUARE = 16, 160
GRAY_LOOKS = ("mono", "dark-mono", "modern-mono", "modern-dark-mono")
MODERN_LOOKS = ("modern", "modern-mono", "modern-dark", "modern-dark-mono")
DIGITS = "0123456789-"
FLAG_ICON, CLOCK_ICON = len(DIGITS), len(DIGITS) + 1  # they follow the digits in a modern look
PRESSED_QUESTION = max(Tile) + 1


class Face(IntEnum):
    SMILING = 0
    ANXIOUS = 1
    DEAD = 2
    SUNGLASSES = 3
    PRESSED = 4


# Where sprites/line_art.py and sprites/draw.py put each picture's straight edges.
_OPEN, _COVERED = Hints((16, 16), rim=(1, 0)), Hints((16, 16), rim=(2, 2))
_STEMS, _BARS = Edges(3.5, (0, 3, 4, 3)), Edges(3.5, (0, 2, 2, 2, 2, 2))
_NUMERAL = _OPEN._replace(across=_STEMS, down=_BARS)
_SPIKES = Edges(2, (6, 1, 6))
_MINE = _OPEN._replace(across=_SPIKES, down=_SPIKES)
_BROAD_FLAG = _COVERED._replace(across=Edges(3, (1, 1, 1)), down=Edges(3, (9, 1)))
_TILES = (
    _OPEN,
    _NUMERAL._replace(across=Edges(5, (2, 3, 2))),
    _NUMERAL._replace(down=_BARS._replace(minor=(6.84,))),
    _NUMERAL,
    _NUMERAL._replace(across=Edges(3.5, (6, 3, 1))),
    _NUMERAL,
    _NUMERAL._replace(across=_STEMS._replace(minor=(12.5,))),
    _NUMERAL,
    _NUMERAL,
    _COVERED,
    _COVERED._replace(across=Edges(4.5, (2, 0, 1.5, 1, 1.5, 0, 2)), down=Edges(10, (1.4, 1.6))),
    _COVERED._replace(across=Edges(4, (3, 2, 3)), down=Edges(3, (7, 0, 1, 2), minor=(6,))),
    _MINE,
    _MINE,
    _MINE,
    _OPEN._replace(across=Edges(5, (3, 2, 3)), down=Edges(4, (7, 0, 1, 2), minor=(7,))),
)
_DIGIT = Hints((13, 23), (0, 0), across=Edges(2, (0, 2, 5, 2)), down=Edges(2, (0, 2, 6.5, 2, 6.5, 2)))
_FACES = (*[Hints((24, 24), rim=(2, 2))] * Face.PRESSED, Hints((24, 24), rim=(1, 0)))
# In sprites/modern.py only the gaps between squares are straight.
_GAPS = Edges(minor=(0.5, 15.5))
_MODERN_TILE = Hints((16, 16), (0, 0), _GAPS, _GAPS)
_MODERN_DIGIT, _MODERN_FACE = Hints((9, 16), (0, 0)), Hints((24, 24), (0, 0))


class SpriteRow:
    """A row of sprites. Each is made when it is first wanted, since a resize wants few at each size."""

    def __init__(self, make: Callable[[int], pygame.Surface], count: int) -> None:
        self.get = cache(make)  # for inner loops: indexing this class is slower
        self._count = count

    def __getitem__(self, index: int) -> pygame.Surface:
        return self.get(int(index))

    def __iter__(self) -> Iterator[pygame.Surface]:
        return map(self.get, range(self._count))


class Sprites(NamedTuple):
    tiles: SpriteRow
    digits: SpriteRow
    faces: SpriteRow


@lru_cache(maxsize=4)
def load_sprites(look: str, size: int, color_blind: bool) -> Sprites:
    drawn = size if size in SQUARE_SIZES else SQUARE_SIZES[-1] if size < SQUARE_SIZES[-1] else LARGEST_SQUARE

    def cut(top: int, index: int, hints: Hints) -> pygame.Surface:
        # Copied into a 32-bit surface, which blits to the window without conversion.
        piece = pygame.Surface(hints.pixels(drawn), depth=32)
        piece.blit(_sheet(look, drawn), (-index * piece.width, -top))
        return piece if size == drawn else shrink(piece, hints, drawn, size)

    def tile(index: int) -> pygame.Surface:
        hints = _BROAD_FLAG if index == Tile.FLAG and look in GRAY_LOOKS else _TILES[index]
        return cut(
            drawn if color_blind and index < Tile.COVERED else 0, index, _MODERN_TILE if modern else hints
        )

    modern = look in MODERN_LOOKS
    digit = _MODERN_DIGIT if modern else _DIGIT
    faces_top = 2 * drawn + digit.pixels(drawn)[1]
    return Sprites(
        SpriteRow(tile, len(_TILES)),
        SpriteRow(lambda index: cut(2 * drawn, index, digit), len(DIGITS)),
        SpriteRow(lambda index: cut(faces_top, index, _MODERN_FACE if modern else _FACES[index]), len(Face)),
    )


@lru_cache(maxsize=3)
def _sheet(look: str, size: int) -> pygame.Surface:
    return pygame.image.load(SPRITES / f"{look}-{size}.png")


def load_icon() -> pygame.Surface:
    return pygame.image.load(SPRITES / "icon.png")
