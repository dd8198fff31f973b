"""A list in columns. It asks only for the rows in view, so it can be as long as the history."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from ..geometry import Size
from ..shapes import clipped, draw_symbol
from ..system.input import LEFT, Input
from ..theme import Theme
from .scrolling import Scroller
from .widget import Widget

FEWEST_LINES = 4


class Field(NamedTuple):
    title: str
    share: int = 1  # of the width
    numeric: bool = False


class Table(Widget):
    role = "table"
    focusable = True

    def __init__(
        self,
        name: str,
        fields: Sequence[Field],
        cells: Callable[[int], Sequence[str]],
        *,
        lines: int,
        width: int = 0,
    ) -> None:
        self.scroller: Scroller = Scroller()
        self.name, self.stretches = name, not width
        self.count = 0
        self.selected = 0
        self.empty_text = ""
        self.sorted_by: tuple[int, bool] | None = None  # a field, and whether it descends
        self.on_select: Callable[[], object] = lambda: None
        self.on_open: Callable[[], object] | None = None
        self.on_sort: Callable[[int], object] = lambda field: None
        self._fields, self._cells, self._lines, self._width = fields, cells, lines, width
        self._usual_lines = lines
        self._reveal_selected = False

    def fill(self, count: int, selected: int = 0) -> None:
        self.count = count
        self.selected, self._reveal_selected = max(0, min(selected, count - 1)), True

    def give_up_height(self, theme: Theme, pixels: int) -> None:
        fewer = self._usual_lines + -pixels // self._row_height(theme)
        self._lines = max(fewer, min(FEWEST_LINES, self._usual_lines))

    def measure(self, theme: Theme, width: int) -> Size:
        height = self._header_height(theme) + self._lines * self._row_height(theme) + 2 * theme.line
        return theme.px(self._width or 200), height

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        inside, header = rect.inflate(-2 * theme.line, -2 * theme.line), self._header_height(theme)
        body = inside.move_to(y=inside.y + header, height=inside.height - header)
        self.scroller.arrange(theme, body, (0, self.count * self._row_height(theme)), self._row_height(theme))
        if self._reveal_selected:
            self._reveal_selected = False
            self.scroller.reveal(self.row_rect(self.selected))

    def row_rect(self, index: int) -> pygame.Rect:
        height = self._row_height(self.theme)
        return self.scroller.view.move_to(y=self.scroller.origin[1] + index * height, height=height)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colours, view = self.theme, self.theme.colours, self.scroller.view
        theme.box(surface, self.rect, colours.paper, colours.accent if focused else colours.faint)
        if self._header_height(theme):
            self._draw_header(surface)
        with clipped(surface, view):
            if not self.count:
                theme.font.draw(surface, self.empty_text, colours.faint, center=view.center)
            for index in range(self._row_at(view.top), min(self._row_at(view.bottom - 1) + 1, self.count)):
                row, ink = self.row_rect(index), colours.text
                if index == self.selected:
                    surface.fill(colours.accent if focused else colours.sunken, row)
                    ink = colours.on_accent if focused else ink
                self._draw_cells(surface, self._cells(index), row, ink)
        self.scroller.draw(surface)

    def handle(self, event: Input) -> bool:
        page = self._lines - 1
        keys = {
            "Up": -1,
            "Down": 1,
            "PageUp": -page,
            "PageDown": page,
            "Home": -self.count,
            "End": self.count,
        }
        if event.key in keys:
            self._select(self.selected + keys[event.key])
        elif event.key == "Enter" and self.on_open and self.count:
            self.on_open()
        elif not self.scroller.handle_reading(event):
            return event.presses(LEFT) and self._click(event)
        return True

    def _click(self, event: Input) -> bool:
        x, y = event.pos
        if y < self.scroller.view.top:
            self.on_sort(sum(cell.right <= x for cell in self._cell_rects(self.row_rect(0))[:-1]))
        elif event.double and self._row_at(y) == self.selected < self.count and self.on_open:
            self.on_open()
        elif self._row_at(y) < self.count:
            self._select(self._row_at(y))
        return True

    def _select(self, index: int) -> None:
        if self.count:
            self.fill(self.count, index)
            self.on_select()

    def _row_at(self, y: int) -> int:
        return (y - self.scroller.origin[1]) // self._row_height(self.theme)

    @staticmethod
    def _row_height(theme: Theme) -> int:
        return theme.font.height + theme.px(4)

    def _header_height(self, theme: Theme) -> int:
        return theme.row_height if self._fields[0].title else 0

    def _cell_rects(self, row: pygame.Rect) -> list[pygame.Rect]:
        whole, before, cells = sum(field.share for field in self._fields), 0, []
        for field in self._fields:
            cells.append(
                row.move_to(x=row.x + row.width * before // whole, width=row.width * field.share // whole)
            )
            before += field.share
        return cells

    def _draw_header(self, surface: pygame.Surface) -> None:
        theme, view = self.theme, self.scroller.view
        header = view.move_to(y=view.y - theme.row_height, height=theme.row_height)
        surface.fill(theme.colours.sunken, header.move_to(width=self.rect.width - 2 * theme.line))
        titles = self._draw_cells(
            surface, [field.title for field in self._fields], header, theme.colours.text
        )
        if self.sorted_by:
            field, descending = self.sorted_by
            x = (
                titles[field].left - theme.px(7)
                if self._fields[field].numeric
                else titles[field].right + theme.px(7)
            )
            draw_symbol(
                surface, "down" if descending else "up", theme.colours.text, theme.px(7), (x, header.centery)
            )

    def _draw_cells(
        self, surface: pygame.Surface, texts: Sequence[str], row: pygame.Rect, ink: str
    ) -> list[pygame.Rect]:
        font, drawn = self.theme.font, []
        for field, text, cell in zip(self._fields, texts, self._cell_rects(row), strict=True):
            inside = cell.inflate(-self.theme.px(10), 0)
            anchor = {"midright": inside.midright} if field.numeric else {"midleft": inside.midleft}
            drawn.append(font.draw(surface, font.shortened(text, inside.width), ink, **anchor))
        return drawn
