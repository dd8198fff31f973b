"""Options in equal cells under a line of headings. A *place* counts the cells under those, line by line."""

from collections.abc import Sequence

import pygame

from ..geometry import Point, Size
from ..theme import Theme
from .picker import Option, Picker

CELL_WIDTH = 38


class CellGrid(Picker):
    headings: Sequence[str]
    lines: int
    children: Sequence[Option]

    def measure(self, theme: Theme, width: int) -> Size:
        return len(self.headings) * theme.px(CELL_WIDTH), (self.lines + 1) * theme.row_height + 2 * theme.line

    def option_at(self, pos: Point) -> Option | None:
        return next((each for each in self.children if each.enabled and each.rect.collidepoint(pos)), None)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        """The frame and the headings."""
        theme, colors, columns = self.theme, self.theme.colors, len(self.headings)
        theme.box(surface, self.rect, colors.paper, colors.accent if focused else colors.faint)
        theme.selection(surface, self.cell(-columns).union(self.cell(-1)), colors.sunken)
        for place, heading in enumerate(self.headings, -columns):
            self.draw_text(surface, heading, self.cell(place))

    def draw_text(self, surface: pygame.Surface, text: str, cell: pygame.Rect) -> None:
        font = self.theme.font
        font.draw(surface, font.shortened(text, cell.width), self.theme.colors.text, center=cell.center)

    def cell(self, place: int) -> pygame.Rect:
        theme, columns = self.theme, len(self.headings)
        inside = self.rect.inflate(-2 * theme.line, -2 * theme.line)
        line, column = divmod(place, columns)
        left, right = (inside.left + inside.width * edge // columns for edge in (column, column + 1))
        return pygame.Rect(left, inside.top + (line + 1) * theme.row_height, right - left, theme.row_height)
