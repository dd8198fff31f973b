"""Widgets that only arrange others."""

from collections.abc import Iterator

import pygame

from ..geometry import Size
from ..theme import Theme
from .widget import Widget


class Group(Widget):
    """Widgets that their owner places itself."""

    def __init__(self, *children: Widget, gap: int = 8) -> None:
        self.children = list(children)
        self.stretches = any(child.stretches for child in children)
        self._gap = gap

    def leaves(self) -> Iterator[Widget]:
        for child in self.children:
            yield from child.leaves()

    def wanted_width(self, theme: Theme) -> int:
        return max((child.wanted_width(theme) for child in self.children), default=0)


class Column(Group):
    def measure(self, theme: Theme, width: int) -> Size:
        sizes = [child.measure(theme, width) for child in self.children]
        heights = [height for _, height in sizes if height]
        return max(across for across, _ in sizes), sum(heights) + theme.px(self._gap) * (len(heights) - 1)

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        self.rect, top = rect, rect.top
        for child in self.children:
            width, height = child.measure(theme, rect.width)
            wide = child.stretches or isinstance(child, Group)
            child.place(theme, pygame.Rect(rect.left, top, rect.width if wide else width, height))
            top += height + theme.px(self._gap) if height else 0


class Row(Group):
    def measure(self, theme: Theme, width: int) -> Size:
        sizes = self._sizes(theme, width)
        return sum(across for across, _ in sizes) + self._gaps(theme), max(down for _, down in sizes)

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        self.rect, left = rect, rect.left
        for child, (width, height) in zip(self.children, self._sizes(theme, rect.width), strict=True):
            child.place(theme, pygame.Rect(left, rect.centery - height // 2, width, height))
            left += width + theme.px(self._gap)

    def wanted_width(self, theme: Theme) -> int:
        return sum(child.wanted_width(theme) for child in self.children) + self._gaps(theme)

    def _gaps(self, theme: Theme) -> int:
        return theme.px(self._gap) * (len(self.children) - 1)

    def _sizes(self, theme: Theme, width: int) -> list[Size]:
        fixed = {child: child.measure(theme, width) for child in self.children if not child.stretches}
        spare = width - sum(across for across, _ in fixed.values()) - self._gaps(theme)
        share = max(spare, 0) // max(len(self.children) - len(fixed), 1)
        return [fixed.get(child) or (share, child.measure(theme, share)[1]) for child in self.children]


class Grid(Group):
    """Rows whose columns line up."""

    def __init__(self, *rows: list[Widget]) -> None:
        super().__init__(*(cell for row in rows for cell in row))
        self._rows = rows

    def measure(self, theme: Theme, width: int) -> Size:
        widths, heights = self._tracks(theme, width)
        across, down = 2 * theme.gap * (len(widths) - 1), theme.px(5) * (len(heights) - 1)
        return sum(widths) + across, sum(heights) + down

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        widths, heights = self._tracks(theme, rect.width)
        self.rect, top = rect, rect.top
        for row, row_height in zip(self._rows, heights, strict=True):
            left = rect.left
            for cell, width in zip(row, widths, strict=True):
                across, down = cell.measure(theme, width)
                cell.place(theme, pygame.Rect(left, top + (row_height - down) // 2, across, down))
                left += width + 2 * theme.gap
            top += row_height + theme.px(5)

    def _tracks(self, theme: Theme, width: int) -> tuple[list[int], list[int]]:
        sizes = [[cell.measure(theme, width) for cell in row] for row in self._rows]
        widths = [max(across for across, _ in column) for column in zip(*sizes, strict=True)]
        return widths, [max(down for _, down in row) for row in sizes]


class Spring(Widget):
    """Empty room that pushes its neighbors apart."""

    stretches = True


class Flow(Group):
    """A row that goes on in another line where it is too long."""

    def measure(self, theme: Theme, width: int) -> Size:
        heights = [line.measure(theme, width)[1] for line in self._lines(theme, width)]
        return width, sum(heights) + theme.px(self._gap) * (len(heights) - 1)

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        self.rect = rect
        Column(*self._lines(theme, rect.width), gap=self._gap).place(theme, rect)

    def _lines(self, theme: Theme, width: int) -> list[Row]:
        lines: list[list[Widget]] = [[]]
        used = 0
        for child in self.children:
            across = 0 if child.stretches else child.measure(theme, width)[0]
            if lines[-1] and across and used + across > width:
                lines.append([])
                used = 0
            lines[-1].append(child)
            used += across + theme.px(self._gap)
        return [Row(*line, gap=self._gap) for line in lines]


class Panes(Group):
    """Equal cells that fill the room, in as many columns as fit. No line is left short."""

    def __init__(self, *children: Widget, least_width: int, most_columns: int = 99) -> None:
        super().__init__(*children)
        self._least_width, self._most_columns = least_width, most_columns

    def measure(self, theme: Theme, width: int) -> Size:
        (columns, lines), gap = self._shape(theme, width), theme.px(self._gap)
        tallest = max(child.measure(theme, (width + gap) // columns - gap)[1] for child in self.children)
        return width, lines * (tallest + gap) - gap

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        (columns, lines), gap = self._shape(theme, rect.width), theme.px(self._gap)
        self.rect, step = rect, (rect.height + gap) // lines
        for place, child in enumerate(self.children):
            line, column = divmod(place, columns)
            in_line = min(columns, len(self.children) - line * columns)
            left, right = (rect.left + (rect.width + gap) * edge // in_line for edge in (column, column + 1))
            child.place(theme, pygame.Rect(left, rect.top + line * step, right - left - gap, step - gap))

    def _shape(self, theme: Theme, width: int) -> tuple[int, int]:
        least, gap = max(theme.px(self._least_width), self.wanted_width(theme)), theme.px(self._gap)
        fit = (width + gap) // (least + gap)
        lines = -(-len(self.children) // max(1, min(fit, self._most_columns)))
        return -(-len(self.children) // lines), lines


class FillingColumn(Column):
    """A column in which one child takes the height that is to spare."""

    def __init__(self, *children: Widget, filler: int, gap: int = 8) -> None:
        super().__init__(*children, gap=gap)
        self._filler = filler

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        self.rect, top = rect, rect.top
        spare = max(rect.height - self.measure(theme, rect.width)[1], 0)
        for place, child in enumerate(self.children):
            height = child.measure(theme, rect.width)[1] + spare * (place == self._filler)
            child.place(theme, pygame.Rect(rect.left, top, rect.width, height))
            top += height + theme.px(self._gap) if height else 0
