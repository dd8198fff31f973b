"""The room in which the tab in front scrolls."""

from typing import Any

import pygame

from ...ui.theme import Theme
from ...ui.widgets.picker import Picker
from ...ui.widgets.scrolling import BAR_WIDTH, Scroller
from ...ui.widgets.table import Table
from ...ui.widgets.widget import Widget
from .tab import Tab


class TabView(Scroller):
    def __init__(self, tab: Tab[Any], focus: Widget | None) -> None:
        """It starts at the top, wherever the `focus` is."""
        super().__init__()
        self._tab, self._revealed = tab, _selection(focus)

    def fit(self, theme: Theme, room: pygame.Rect, gap: int) -> None:
        tab, width = self._tab, room.width
        if tab.measure(theme, width)[1] > room.height:
            width -= theme.px(BAR_WIDTH) + gap
        self._size = width, max(tab.measure(theme, width)[1], room.height)
        self.arrange(theme, room, (0, self._size[1]), theme.row_height)
        self._place_tab()

    def follow_focus(self, focus: Widget | None, *, by_pointer: bool) -> None:
        """Scroll to it, and to what is selected in it, when either changes. What is pressed stays put."""
        before, self._revealed = self._revealed, _selection(focus)
        if by_pointer or before == self._revealed or not (focus and focus in self._tab.leaves()):
            return
        self._show(focus.rect)
        margin = 2 * self._theme.row_height
        if isinstance(focus, Table):
            self._show(focus.row_rect(focus.selected).inflate(0, margin))
        elif isinstance(focus, Picker) and focus.current:
            self._show(focus.current.rect.inflate(0, margin))

    def _show(self, rect: pygame.Rect) -> None:
        self.reveal(rect)
        self._place_tab()

    def _place_tab(self) -> None:
        self._tab.place(self._theme, pygame.Rect(self.origin, self._size))


def _selection(focus: Widget | None) -> object:
    if isinstance(focus, Picker):
        return focus, focus.current and focus.current.name
    return focus, focus.selected if isinstance(focus, Table) else 0
