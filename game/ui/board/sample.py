"""A few squares, to show a look where the game's own board is hidden."""

import pygame

from ...core.position import SYMBOLS
from ..geometry import Size
from ..theme import Theme
from ..widgets.widget import Widget

ROWS = ("HHF012340X", "H?H056780*")


class SampleBoard(Widget):
    role = "image"
    name = "Sample squares"

    def measure(self, theme: Theme, width: int) -> Size:
        return len(ROWS[0]) * theme.px(24), len(ROWS) * theme.px(24)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        size = self.theme.px(24)
        tiles = self.theme.sprites(size).tiles
        for row, symbols in enumerate(ROWS):
            for column, symbol in enumerate(symbols):
                surface.blit(tiles[SYMBOLS.index(symbol)], self.rect.move(column * size, row * size))
