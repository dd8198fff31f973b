"""Where the time went, beside the board: the parts of a game's time, and the longest stretches of one."""

from functools import lru_cache, partial

import numpy as np
import pygame
from numpy.typing import NDArray

from ...coach.time_split import PARTS, Part, Stretch
from ...ui.board.camera import Camera
from ...ui.geometry import Size
from ...ui.shapes import clipped
from ...ui.theme import Palette, Theme, font
from ...ui.widgets.layout import Group
from ...ui.widgets.table import Field, Table
from ...ui.widgets.widget import Widget
from .wording import NAMES, duration
from .work import ViewerReview

WIDTH, SWATCH, BAR_HEIGHT = 246, 7, 14


def part_colors(colors: Palette) -> list[str]:
    """In the order of `PARTS`. No part is told by its color alone: the chosen one always stands taller."""
    return [colors.rule, colors.guess, colors.best, colors.mine, colors.clue, colors.safe, colors.text]


class _StackedBar(Widget):
    role = "image"
    name = "Shares of the time"

    def __init__(self, spent: list[int], parts: Table) -> None:
        self._spent, self._parts = spent, parts

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, rect, whole, before = self.theme, self.rect, max(sum(self._spent), 1), 0
        for index, (spent, color) in enumerate(zip(self._spent, part_colors(theme.colors), strict=True)):
            left, right = (rect.left + rect.width * ms // whole for ms in (before, before + spent))
            piece = rect.move_to(x=left, width=max(right - left - theme.line, spent > 0))
            surface.fill(color, piece if index == self._parts.selected else piece.inflate(0, -rect.h // 2))
            before += spent


class _PartTable(Table):
    """With each part's color at the end of its row."""

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        super().draw(surface, focused)
        theme = self.theme
        with clipped(surface, self.scroller.view):
            for index, color in enumerate(part_colors(theme.colors)):
                row = self.row_rect(index).inflate(-theme.px(6), -theme.px(6))
                swatch = row.move_to(x=row.right - theme.px(SWATCH), width=theme.px(SWATCH))
                theme.box(surface, swatch, color, theme.colors.paper)


class TimePanel(Group):
    """Its owner calls `take_choice` after each event."""

    name = "Where the time went"

    def __init__(self, found: ViewerReview) -> None:
        self._found, spent = found, list(found.spent.values())
        self._listed: list[Stretch] = []
        self._picked: list[Table] = []
        fields = Field("", 30), Field("", 10, numeric=True), Field("", 1)
        self.parts = _PartTable(
            "Parts", fields, lambda row: (NAMES[PARTS[row]], duration(spent[row]), ""), lines=len(PARTS)
        )
        titled = Field("Longest", numeric=True), Field("From", numeric=True)
        self.stretches_table = Table("Stretches", titled, partial(_cells, self._listed), lines=3)
        self.stretches_table.empty_text = "None"
        for table in self.parts, self.stretches_table:
            table.on_select = table.on_open = partial(self._picked.append, table)
        self._bar = _StackedBar(spent, self.parts)
        super().__init__(self._bar, self.parts, self.stretches_table)
        self.parts.fill(len(PARTS), max(range(1, len(PARTS)), key=spent.__getitem__) * any(spent[1:]))
        self._list_stretches()

    @property
    def part(self) -> Part:
        return PARTS[self.parts.selected]

    def take_choice(self) -> Part | Stretch | None:
        if not self._picked:
            return None
        if self._picked.pop() is self.parts:
            self._list_stretches()
            return self.part
        return self._listed[self.stretches_table.selected]

    def measure(self, theme: Theme, width: int) -> Size:
        tables = self.parts.measure(theme, width)[1] + self.stretches_table.measure(theme, width)[1]
        return theme.px(WIDTH), theme.px(BAR_HEIGHT + 16) + tables

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        """In a short window the two tables share the height, and scroll."""
        self.rect, gap = rect, theme.px(4)
        inside = rect.inflate(-2 * gap, -2 * gap)
        self._bar.place(theme, inside.move_to(height=theme.px(BAR_HEIGHT)))
        top = self._bar.rect.bottom + gap
        height = min(self.parts.measure(theme, inside.width)[1], (inside.bottom - top) * 2 // 3)
        self.parts.place(theme, inside.move_to(y=top, height=height))
        top += height + gap
        self.stretches_table.place(theme, inside.move_to(y=top, height=inside.bottom - top))

    def _list_stretches(self) -> None:
        self._listed[:] = self._found.longest[self.part]
        self.stretches_table.fill(len(self._listed))


def _cells(stretches: list[Stretch], row: int) -> tuple[str, str]:
    return duration(stretches[row].length_ms), duration(stretches[row].start_ms)


def draw_seconds(surface: pygame.Surface, camera: Camera, spent_ms: NDArray[np.int32], color: str) -> None:
    rows, columns = camera.squares_in(camera.view)
    in_view = spent_ms[rows, columns]
    down, across = in_view.nonzero()
    with clipped(surface, camera.view):
        for row, column, time_ms in zip(
            down.tolist(), across.tolist(), in_view[down, across].tolist(), strict=True
        ):
            tag = _tag(_text(time_ms), camera.size, color)
            square = camera.rect_of((rows.start + row, columns.start + column))
            surface.blit(tag, tag.get_rect(midbottom=square.midbottom))


def _text(time_ms: int) -> str:
    """No time that was spent reads as none."""
    return f"{max(time_ms, 100) / 1000:.1f}" if time_ms < 9950 else f"{time_ms / 1000:.0f}"


@lru_cache(maxsize=256)
def _tag(text: str, size: int, color: str) -> pygame.Surface:
    face = font(max(10, size * 3 // 8), bold=size >= 24)
    ink = "#000000" if pygame.Color(color).grayscale().r > 140 else "#FFFFFF"
    tag = pygame.Surface((face.width(text) + 2 + size // 12, face.height * 7 // 8), pygame.SRCALPHA)
    pygame.draw.rect(tag, color, tag.get_rect(), border_radius=size // 8)
    face.draw(tag, text, ink, center=tag.get_rect().center)
    return tag
