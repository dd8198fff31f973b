"""The box that says what a term means, or names the game of a dot or a cell."""

from collections.abc import Iterable, Mapping

import pygame

from ...ui.geometry import Point
from ...ui.theme import Theme
from ...ui.widgets.controls import Label
from ...ui.widgets.picker import Option, Picker
from ...ui.widgets.widget import Widget


class Tip(Label):
    """It is about whatever the pointer or the focus last came to."""

    def __init__(self) -> None:
        super().__init__()
        self._term: Widget | None = None
        self._picker: Picker | None = None  # of which the term is an option
        self._focused: tuple[Widget | None, str] = None, ""

    def clear(self) -> None:
        self._term = self._picker = None

    def drop_option(self) -> None:
        """Its game may have gone, or moved."""
        if self._picker:
            self.clear()

    def point(self, pos: Point, widgets: Iterable[Widget]) -> bool:
        """Turn to the one of `widgets` that is at `pos`. Return whether that changes anything."""
        before = self._term and self._term.rect
        under = next((each for each in widgets if each.rect.collidepoint(pos)), None)
        self._picker = under if isinstance(under, Picker) else None
        self._term = self._picker.option_at(pos) if self._picker else under
        return before != (self._term and self._term.rect)

    def follow_focus(self, focus: Widget | None, *, by_pointer: bool) -> None:
        """An option is made anew with every reading of the games, so it is known by its name."""
        term = focus and (focus.current or focus)
        focused = (focus, term.name) if isinstance(term, Option) else (term, "")
        if focused != self._focused and not by_pointer:
            self._term, self._picker = term, focus if isinstance(focus, Picker) else None
        self._focused = focused

    def arrange(self, theme: Theme, meanings: Mapping[Widget, str], within: pygame.Rect) -> None:
        """Below its term if there is room, but never over the rows that a column's heading sorts."""
        term = self._term
        # A screen reader speaks a status whenever it changes, and has already spoken an option's name.
        self.role = "label" if isinstance(term, Option) else "status"
        self.name = term.name if isinstance(term, Option) else meanings.get(term, "") if term else ""
        if not term:
            return
        within = within.inflate(-3 * theme.gap, -2 * theme.gap)
        rect = pygame.Rect((0, 0), self.measure(theme, min(theme.px(280), within.width)))
        rect.midtop = term.rect.move(0, theme.gap).midbottom
        if rect.bottom > within.bottom or term.role == "column heading":
            rect.bottom = term.rect.top - theme.gap
        self.place(theme, rect.clamp(within))

    def draw_mark(self, surface: pygame.Surface) -> None:
        if self._picker and isinstance(self._term, Option):
            self._picker.mark(surface, self._term)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors = self.theme, self.theme.colors
        theme.box(surface, self.rect.inflate(2 * theme.gap, theme.gap), colors.button, colors.outline, 4)
        super().draw(surface, focused)
