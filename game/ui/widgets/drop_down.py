"""A box that shows one option of many, and opens a list of them. Its owner places and draws that in front."""

from collections.abc import Callable
from typing import Generic, TypeVar

import pygame

from ...core.text import translated
from ..fonts import Font
from ..geometry import Point, Size
from ..shapes import clipped, draw_symbol
from ..system.input import LEFT, Input, InputKind
from ..theme import Theme
from .controls import Pressable, Segment
from .scrolling import BAR_WIDTH, Scroller, key_steps
from .widget import Widget

Value = TypeVar("Value")
MOST_LINES = 14
TAP_REACH = 8  # a finger that travels further is scrolling


class OptionList(Widget):
    """It takes every event until it is `closed`. Its children are the options in view."""

    role = "list"

    def __init__(self, box: Widget, texts: list[str], selected: int, choose: Callable[[int], object]) -> None:
        self.name, self.selected, self.closed, self._box = box.name, selected, False, box
        self.scroller: Scroller = Scroller()
        self._texts, self._choose = texts, choose
        self._pressed_at: Point | None = None
        self._reveal_selected = True

    @property
    def current(self) -> Widget | None:
        chosen = self.scroller.row_rect(self.selected)
        return next((each for each in self.children if each.rect == chosen), None)

    def place(self, theme: Theme, bounds: pygame.Rect) -> None:
        line, edges, box = theme.row_height, 2 * theme.line, self._box.rect
        height = min(
            min(len(self._texts), MOST_LINES) * line + edges, max(bounds.bottom - box.bottom, 3 * line)
        )
        widest = max(map(theme.font.width, sorted(map(translated, self._texts), key=len)[-MOST_LINES:]))
        width = min(max(box.width, widest + theme.px(14 + BAR_WIDTH)), bounds.width)
        super().place(theme, pygame.Rect(box.bottomleft, (width, height)).clamp(bounds))
        self.scroller.arrange(theme, self.rect.inflate(-edges, -edges), (0, len(self._texts) * line), line)
        if self._reveal_selected:
            self._reveal_selected = False
            self.scroller.reveal(self.scroller.row_rect(self.selected))
        shown = self.scroller.rows_in_view(len(self._texts))
        self.children = [Segment(self._texts[place]) for place in shown]
        for place, option in zip(shown, self.children, strict=True):
            option.place(theme, self.scroller.row_rect(place))

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, current = self.theme, self.theme.colors, self.current
        theme.box(surface, self.rect, colors.paper, colors.outline)
        with clipped(surface, self.scroller.view):
            for option in self.children:
                ink = colors.text
                if option is current:
                    theme.selection(surface, option.rect, colors.accent)
                    ink = colors.on_accent
                theme.font.draw(surface, option.name, ink, midleft=option.rect.move(theme.px(6), 0).midleft)
        self.scroller.draw(surface)

    def handle(self, event: Input) -> bool:
        count, inside = len(self._texts), self.scroller.view.collidepoint(event.pos)
        if by := key_steps(1, MOST_LINES, count).get(event.key):
            self.selected = max(0, min(self.selected + by, count - 1))
            self._reveal_selected = True
        elif event.key in ("Enter", "Space"):
            self._finish()
        elif event.kind in (InputKind.KEY, InputKind.CANCEL):
            self.closed = True
            return event.key == "Escape"  # any other key does its usual work
        elif self.scroller.handle_reading(event):
            pass
        elif event.kind is InputKind.PRESS:
            self.closed, self._pressed_at = not inside, event.pos
        elif event.releases(LEFT) and inside and self._pressed_at:
            if not event.touch or abs(event.pos[1] - self._pressed_at[1]) <= self.theme.px(TAP_REACH):
                self.selected = min(self.scroller.row_at(event.pos[1]), count - 1)
                self._finish()
        elif event.kind is InputKind.MOTION and inside:
            self.selected = min(self.scroller.row_at(event.pos[1]), count - 1)
        return True

    def _finish(self) -> None:
        self.closed = True
        self._choose(self.selected)


class DropDown(Pressable, Generic[Value]):
    """The first option is the usual one, and any other is shown in bold."""

    role = "drop-down"
    keys = ("Space", "Enter", "Alt+Down")

    def __init__(self, name: str, options: dict[Value, str], changed: Callable[[Value], object]) -> None:
        super().__init__(name, self._open)
        self.options, self.value, self._changed = options, next(iter(options)), changed
        self._list: OptionList | None = None

    @property
    def text(self) -> str:
        return self.options[self.value]

    @property
    def current(self) -> Widget | None:
        return self.open_list

    @property
    def open_list(self) -> OptionList | None:
        return self._list if self._list and not self._list.closed else None

    def measure(self, theme: Theme, width: int) -> Size:
        return self._font(theme).width(self.text) + theme.px(26), theme.row_height

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        self.children = [self.open_list] if self.open_list else []

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, rect = self.theme, self.theme.colors, self.rect
        font = self._font(theme)
        theme.box(surface, rect, colors.sunken if self.sunken else colors.paper, colors.outline, 3)
        text = font.shortened(self.text, rect.width - theme.px(26))
        font.draw(surface, text, colors.text, midleft=rect.move(theme.px(7), 0).midleft)
        draw_symbol(surface, "down", colors.text, theme.px(8), rect.move(-theme.px(11), 0).midright)
        if focused:
            theme.focus_mark(surface, rect.inflate(-theme.px(6), -theme.px(6)))

    def handle(self, event: Input) -> bool:
        if event.key not in ("Up", "Down"):
            return super().handle(event)
        values = list(self.options)
        place = values.index(self.value) + (1 if event.key == "Down" else -1)
        if 0 <= place < len(values):
            self._choose(values[place])
        return True

    def _font(self, theme: Theme) -> Font:
        return theme.font if self.value == next(iter(self.options)) else theme.bold

    def _open(self) -> None:
        values, texts = list(self.options), list(self.options.values())
        self._list = OptionList(
            self, texts, values.index(self.value), lambda place: self._choose(values[place])
        )

    def _choose(self, value: Value) -> None:
        if value in self.options:  # they may have changed while the list was open
            self.value = value
            self._changed(value)
