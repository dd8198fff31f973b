"""How a tab is laid out, scrolled and pointed at, between a *head* and a *foot* that stay in view."""

from collections.abc import Sequence
from typing import Any

import pygame

from ...ui.shapes import clipped
from ...ui.system.input import Input, InputKind
from ...ui.theme import Theme
from ...ui.widgets.controls import Label
from ...ui.widgets.layout import Column, Group
from ...ui.widgets.picker import Picker
from ...ui.widgets.scrolling import BAR_WIDTH, Scroller
from ...ui.widgets.table import Table
from ...ui.widgets.widget import Form, Widget
from .filters import FilterBar
from .tab import Tab
from .tip import Tip

SHORT = 400  # a window lower than this has no line to spare
GAP = 6


class TabView:
    def __init__(
        self, top: Widget, filters: FilterBar | None, tab: Tab[Any], status: Label, tip: Tip, form: Form
    ) -> None:
        """It starts at the top, wherever the focus is."""
        self._filters, self._tab, self._status, self._tip, self._form = filters, tab, status, tip, form
        self._head = Column(top, filters, gap=GAP) if filters else top
        self._foot = Column(tab.buttons, status, gap=4)
        self.parts = [self._head, tab, self._foot]
        self.scroller, form.root = Scroller(), Group(*self.parts)
        self._revealed = _selection(form.focus)
        tip.clear()

    @property
    def scrolling(self) -> Sequence[Form | Scroller]:
        return self._form, self.scroller

    @property
    def _filter_widgets(self) -> Sequence[Widget]:
        return self._filters.children if self._filters else ()

    def handle(self, event: Input) -> bool:
        origin, used = self.scroller.origin, self._pass_on(event)
        if self.scroller.origin != origin:
            self._tip.clear()
        elif event.kind in (InputKind.MOTION, InputKind.PRESS):
            in_view = self._tab.walk() if self.scroller.view.collidepoint(event.pos) else ()
            terms = (each for each in in_view if each in self._tab.meanings or isinstance(each, Picker))
            used |= self._tip.point(event.pos, [*self._filter_widgets, *terms])
        return used

    def _pass_on(self, event: Input) -> bool:
        form, scroller, root = self._form, self.scroller, self._form.root
        if (opened := self._form.open_list) and opened.handle(event):
            return True
        if not form.held and event.kind is not InputKind.WHEEL and scroller.handle(event):
            return True
        # What has scrolled under the head or the foot must not be hit.
        if event.kind in (InputKind.PRESS, InputKind.WHEEL) and not scroller.view.collidepoint(event.pos):
            root.children = [self._head, self._foot]
        try:
            return form.handle(event) or scroller.handle_reading(event)
        finally:
            root.children = self.parts

    def arrange(self, theme: Theme, rect: pygame.Rect, beside_menus: pygame.Rect) -> None:
        gap = theme.px(GAP)
        inside = rect.inflate(-2 * theme.gap, -gap)
        self._head.place(theme, inside.move_to(height=self._head.measure(theme, inside.width)[1]))
        self._place_foot(theme, inside, beside_menus)
        top = self._head.rect.bottom + gap
        self._place_tab(theme, inside.move_to(y=top, height=max(self._foot.rect.top - gap - top, 0)))
        self._tip.follow_focus(self._form.focus, by_pointer=self._form.held)
        if opened := self._form.open_list:
            opened.place(theme, rect)
            self._tip.clear()
        of_filters = self._filters.meanings if self._filters else {}
        self._tip.arrange(theme, {**of_filters, **self._tab.meanings}, rect)

    def _place_foot(self, theme: Theme, inside: pygame.Rect, beside_menus: pygame.Rect) -> None:
        """In a short window the status goes beside the menus, if it fits there."""
        width = theme.font.width(self._status.name)
        aside = inside.height < theme.px(SHORT) and width + 2 * theme.gap <= beside_menus.width
        below = self._tab.buttons if aside else self._foot
        height = max(below.measure(theme, inside.width)[1], 0 if aside else theme.font.height)
        self._foot.place(theme, inside.move_to(y=inside.bottom - height, height=height))
        if aside:
            corner = beside_menus.move(-theme.gap, 0).midright
            self._status.place(theme, pygame.Rect(0, 0, width, theme.font.height).move_to(midright=corner))

    def _place_tab(self, theme: Theme, room: pygame.Rect) -> None:
        """It scrolls to the focus, and to what is selected there, when the keys change either."""
        tab, focus, width = self._tab, self._form.focus, room.width
        if tab.measure(theme, width)[1] > room.height:
            width -= theme.px(BAR_WIDTH) + theme.px(GAP)
        size = width, max(tab.measure(theme, width)[1], room.height)
        self.scroller.arrange(theme, room, (0, size[1]), theme.row_height)
        tab.place(theme, pygame.Rect(self.scroller.origin, size))

        def reveal(rect: pygame.Rect) -> None:
            self.scroller.reveal(rect)
            tab.place(theme, pygame.Rect(self.scroller.origin, size))

        before, self._revealed = self._revealed, _selection(focus)
        if before != self._revealed and not self._form.held and focus and focus in tab.leaves():
            reveal(focus.rect)
            if isinstance(focus, Table):
                reveal(focus.row_rect(focus.selected).inflate(0, 2 * theme.row_height))
            elif isinstance(focus, Picker) and focus.current:
                reveal(focus.current.rect.inflate(0, 2 * theme.row_height))

    def draw(self, surface: pygame.Surface) -> None:
        view, whole = self.scroller.view, surface.get_rect()
        for part, area in ((self._tab, view), (self._head, whole), (self._foot, whole)):
            with clipped(surface, area):
                for widget in part.leaves():
                    if widget.rect.colliderect(area):
                        widget.draw(surface, widget is self._form.focus)
        with clipped(surface, view):
            self._tip.draw_mark(surface)
        self.scroller.draw(surface)
        if self._tip.name:
            self._tip.draw(surface, False)
        if opened := self._form.open_list:
            opened.draw(surface, True)


def _selection(focus: Widget | None) -> object:
    if isinstance(focus, Picker):
        return focus, focus.current and focus.current.name
    return focus, focus.selected if isinstance(focus, Table) else 0
