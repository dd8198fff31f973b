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
        gaps = theme.px(self._gap) * (len(sizes) - 1)
        return sum(across for across, _ in sizes) + gaps, max(down for _, down in sizes)

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        self.rect, left = rect, rect.left
        for child, (width, height) in zip(self.children, self._sizes(theme, rect.width), strict=True):
            child.place(theme, pygame.Rect(left, rect.centery - height // 2, width, height))
            left += width + theme.px(self._gap)

    def _sizes(self, theme: Theme, width: int) -> list[Size]:
        fixed = {child: child.measure(theme, width) for child in self.children if not child.stretches}
        spare = (
            width
            - sum(across for across, _ in fixed.values())
            - theme.px(self._gap) * (len(self.children) - 1)
        )
        share = max(spare, 0) // max(len(self.children) - len(fixed), 1)
        return [fixed.get(child) or (share, child.measure(theme, share)[1]) for child in self.children]


class Grid(Group):
    """Rows whose columns line up."""

    def __init__(self, *rows: list[Widget]) -> None:
        super().__init__(*(cell for row in rows for cell in row))
        self._rows = rows

    def measure(self, theme: Theme, width: int) -> Size:
        widths, heights = self._tracks(theme, width)
        return sum(widths) + 2 * theme.gap * (len(widths) - 1), sum(heights) + theme.px(5) * (
            len(heights) - 1
        )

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
    """Empty room that pushes its neighbours apart."""

    stretches = True
