"""A list in columns. It asks only for the rows in view, so it can be as long as the history.

One row is *selected*. In a table with `marked` any number are *marked* as well, each by its check box.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import pygame

from ...core.grid import Mask
from ...core.text import tr
from ..geometry import Size
from ..shapes import clipped, draw_symbol
from ..system.input import LEFT, Input, InputKind
from ..theme import Theme
from .scrolling import BAR_WIDTH, Scroller, key_steps
from .widget import Widget

FEWEST_LINES = 4
MARK_WIDTH, CELL_PADDING, ARROW, NAME_WIDTH = 26, 10, 7, 70


class Field(NamedTuple):
    title: str
    share: int = 1  # of the width. A column whose text needs more takes what the others can spare
    numeric: bool = False
    names: bool = False  # it holds text of any length, such as a file's name, which may be cut short


class ColumnHeading(Widget):
    role = "column heading"

    def __init__(self, name: str) -> None:
        self.name = name


class Headings(Widget):
    """The row of titles. In a table that sorts it takes the focus, so that keys can sort too."""

    role = "row"

    def __init__(self, table_name: str, fields: Sequence[Field], scroller: Scroller) -> None:
        self.name = tr("Headings: {table}", table=table_name)
        self.children = [ColumnHeading(field.title) for field in fields]
        self.sorted_by: tuple[int, bool] | None = None  # a field, and whether it descends
        self.on_sort: Callable[[int], object] = lambda field: None
        self.cursor = 0
        self._fields, self._table_scroller = fields, scroller

    @property
    def current(self) -> Widget | None:
        return self.children[self.cursor]

    def sort_with(self, on_sort: Callable[[int], object]) -> None:
        self.on_sort, self.focusable = on_sort, True

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, ink, arrow = self.theme, self.theme.colors.text, self.theme.px(ARROW)
        with clipped(surface, self.rect):
            theme.selection(surface, self.rect, theme.colors.sunken)
            for place, (field, heading) in enumerate(zip(self._fields, self.children, strict=True)):
                title = _draw_cell(surface, theme, field, heading.name, heading.rect, ink)
                if self.sorted_by and self.sorted_by[0] == place:
                    x = title.left - arrow if field.numeric else title.right + arrow
                    draw_symbol(
                        surface, "down" if self.sorted_by[1] else "up", ink, arrow, (x, title.centery)
                    )
                if focused and place == self.cursor:
                    theme.focus_mark(surface, heading.rect.inflate(-theme.px(2), -theme.px(4)))

    def handle(self, event: Input) -> bool:
        if by := {"Left": -1, "Right": 1}.get(event.key):
            self.cursor = (self.cursor + by) % len(self.children)
            view = self._table_scroller.view
            self._table_scroller.reveal(self.children[self.cursor].rect.move_to(y=view.y, height=1))
        elif event.key in ("Space", "Enter"):
            self.on_sort(self.cursor)
        elif event.presses(LEFT) and event.pos[0] >= self.children[0].rect.left:
            self.cursor = sum(heading.rect.right <= event.pos[0] for heading in self.children[:-1])
            self.on_sort(self.cursor)
        else:
            return False
        return True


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
        least_width: int = 0,
    ) -> None:
        """With a `least_width`, it scrolls across when it is narrower than that, or than its text."""
        self.scroller: Scroller = Scroller()
        self.name, self.stretches = name, not width
        self.headings = Headings(name, fields, self.scroller)
        self.children = [self.headings] if fields[0].title else []
        self.count = 0
        self.selected = 0
        self.marked: Mask | None = None  # replaced and never changed, so that a thread may read it
        self.shows_selection = True
        self.empty_text = ""
        self.on_select: Callable[[], object] = lambda: None
        self.on_open: Callable[[], object] | None = None
        self._fields, self.cells, self._lines, self._width = fields, cells, lines, width
        self._usual_lines, self._least_width = lines, least_width
        self._reveal_selected = False
        self._needs: list[int] = []  # of each column, in pixels
        self._measured_in: Theme | None = None

    def fill(self, count: int, selected: int = 0) -> None:
        self.count = count
        self.selected, self._reveal_selected = max(0, min(selected, count - 1)), True

    def refill(self, count: int, selected: int) -> None:
        """Rows came or went. The selected one, now at `selected`, stays where it is on the screen."""
        selected = max(0, min(selected, count - 1))
        if self.scroller.offset[1]:  # at the top, stay there to show the new rows
            self.scroller.offset[1] += (selected - self.selected) * self._row_height(self.theme)
        self.count, self.selected = count, selected

    def mark_all(self) -> None:
        """Or none, if all are marked."""
        if self.marked is not None:
            self.marked = np.full(self.count, not self.marked.all())

    def leaves(self) -> Iterator[Widget]:
        yield self
        yield from self.children

    def give_up_height(self, theme: Theme, pixels: int) -> None:
        fewer = self._usual_lines + -pixels // self._row_height(theme)
        self._lines = max(fewer, min(FEWEST_LINES, self._usual_lines))

    def measure(self, theme: Theme, width: int) -> Size:
        height = self._header_height(theme) + self._lines * self._row_height(theme) + 2 * theme.line
        return max(theme.px(self._width), self.wanted_width(theme)) if self._width else theme.px(200), height

    def wanted_width(self, theme: Theme) -> int:
        self._measure_columns(theme, range(min(self.count, self._usual_lines)))
        return sum(self._needs) + 2 * theme.line + theme.px(BAR_WIDTH) * (self.count > self._lines)

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        inside, header = rect.inflate(-2 * theme.line, -2 * theme.line), self._header_height(theme)
        body = inside.move_to(y=inside.y + header, height=inside.height - header)
        self._arrange_scroller(body)
        if self._reveal_selected:
            self._reveal_selected = False
            self.scroller.reveal(self.row_rect(self.selected))
        self._measure_columns(theme, self.rows_in_view)
        self._arrange_scroller(body)
        self.headings.place(theme, top := inside.move_to(height=header))
        for heading, cell in zip(self.headings.children, self._cell_rects(top), strict=True):
            heading.place(theme, cell)

    @property
    def rows_in_view(self) -> range:
        return self.scroller.rows_in_view(self.count)

    def row_rect(self, index: int) -> pygame.Rect:
        return self.scroller.row_rect(index)

    def mark_rect(self, index: int) -> pygame.Rect:
        return self.row_rect(index).move_to(x=self.scroller.origin[0], width=self._mark_width)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, view = self.theme, self.theme.colors, self.scroller.view
        headings = self.headings.children
        theme.box(surface, self.rect, colors.paper, colors.accent if focused else colors.faint)
        with clipped(surface, view):
            if not self.count:
                theme.font.draw(surface, self.empty_text, colors.faint, center=view.center)
            for index in self.rows_in_view:
                row, ink = self.row_rect(index), colors.text
                if index == self.selected and self.shows_selection:
                    theme.selection(surface, row, colors.accent if focused else colors.rule)
                    ink = colors.on_accent if focused else ink
                if self.marked is not None:
                    box = pygame.Rect(0, 0, theme.px(13), theme.px(13)).move_to(
                        center=self.mark_rect(index).center
                    )
                    theme.check_box(surface, box, self.marked[index], colors.paper, colors.faint)
                for field, text, top in zip(self._fields, self.cells(index), headings, strict=True):
                    _draw_cell(surface, theme, field, text, row.move_to(x=top.rect.x, w=top.rect.w), ink)
        self.scroller.draw(surface)

    def handle(self, event: Input) -> bool:
        page = max(self.scroller.view.height // self._row_height(self.theme) - 1, 1)
        keys = key_steps(1, page, self.count)
        marking = self.marked is not None and self.count > 0
        if event.key in keys:
            self._select(self.selected + keys[event.key])
        elif marking and (by := keys.get(event.key.removeprefix("Shift+"))):
            self._mark_up_to(self.selected + by)
        elif marking and event.key == "Space":
            self._toggle_mark(self.selected)
        elif event.key in ("Left", "Right") and self._least_width:
            self.scroller.scroll(self.theme.px(60 if event.key == "Right" else -60), 0)
        elif event.key == "Enter" and self.on_open and self.count:
            self.on_open()
        elif event.kind is InputKind.MOTION and not self.scroller.scrolls:
            return False  # a finger's drag is then for whatever holds the table
        elif not self.scroller.handle_reading(event):
            return event.presses(LEFT) and self._click(event)
        return True

    def _click(self, event: Input) -> bool:
        row, marking = self.scroller.row_at(event.pos[1]), self.marked is not None
        if not (self.scroller.view.collidepoint(event.pos) and row < self.count):
            return True
        if marking and event.shift:
            self._mark_up_to(row)
        elif marking and (event.ctrl or self.mark_rect(row).collidepoint(event.pos)):
            self._toggle_mark(row)
        elif event.double and row == self.selected and self.on_open:
            self.on_open()
        else:
            self._select(row)
        return True

    def _select(self, index: int) -> None:
        if self.count:
            self.fill(self.count, index)
            self.on_select()

    def _toggle_mark(self, index: int) -> None:
        assert self.marked is not None
        self.marked = self.marked.copy()
        self.marked[index] ^= True
        self._select(index)

    def _mark_up_to(self, index: int) -> None:
        assert self.marked is not None
        first, last = sorted((self.selected, max(index, 0)))
        self.marked = self.marked.copy()
        self.marked[first : last + 1] = True
        self._select(index)

    @staticmethod
    def _row_height(theme: Theme) -> int:
        return theme.font.height + theme.px(4)

    def _header_height(self, theme: Theme) -> int:
        return theme.row_height if self.children else 0

    @property
    def _mark_width(self) -> int:
        return 0 if self.marked is None else self.theme.px(MARK_WIDTH)

    @property
    def _scrolled_width(self) -> int:
        needed = sum(self._needs) + self._mark_width
        return max(self.theme.px(self._least_width), needed) if self._least_width else 0

    def _arrange_scroller(self, body: pygame.Rect) -> None:
        height = self._row_height(self.theme)
        self.scroller.arrange(self.theme, body, (self._scrolled_width, self.count * height), height)

    def _measure_columns(self, theme: Theme, rows: range) -> None:
        """A column's need never shrinks, so that it does not waver while the rows scroll."""
        padding, arrow = theme.px(CELL_PADDING), theme.px(ARROW) * self.headings.focusable
        if theme is not self._measured_in:
            self._measured_in = theme
            self._needs = [
                max(theme.font.width(field.title) + arrow, theme.px(NAME_WIDTH) * field.names) + padding
                for field in self._fields
            ]
        for row in rows:
            for place, (field, text) in enumerate(zip(self._fields, self.cells(row), strict=True)):
                if not field.names:
                    self._needs[place] = max(self._needs[place], theme.font.width(text) + padding)

    def _cell_rects(self, row: pygame.Rect) -> Iterator[pygame.Rect]:
        left = self.scroller.origin[0] + self._mark_width
        room = max(self.scroller.view.width, self._scrolled_width) - self._mark_width
        for width in _column_widths(room, [field.share for field in self._fields], self._needs):
            yield row.move_to(x=left, width=width)
            left += width


def _column_widths(room: int, shares: Sequence[int], needs: Sequence[int]) -> list[int]:
    """By their shares, and then those with room to spare give it to those that lack some."""
    widths = _divided(room, shares)
    lacks = [max(need - width, 0) for need, width in zip(needs, widths, strict=True)]
    spares = [max(width - need, 0) for need, width in zip(needs, widths, strict=True)]
    moved = min(sum(lacks), sum(spares))
    changes = zip(widths, _divided(moved, lacks), _divided(moved, spares), strict=True)
    return [width + taken - given for width, taken, given in changes]


def _divided(whole: int, shares: Sequence[int]) -> list[int]:
    edges = [whole * before // max(sum(shares), 1) for before in accumulate(shares, initial=0)]
    return [right - left for left, right in pairwise(edges)]


def _draw_cell(
    surface: pygame.Surface, theme: Theme, field: Field, text: str, cell: pygame.Rect, ink: str
) -> pygame.Rect:
    inside = cell.inflate(-theme.px(CELL_PADDING), 0)
    anchor = {"midright": inside.midright} if field.numeric else {"midleft": inside.midleft}
    face = theme.font if field.names else theme.fitting_font(text, inside.width)
    return face.draw(surface, face.shortened(text, inside.width), ink, **anchor)
