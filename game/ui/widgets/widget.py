"""What every widget can do, and the form that gives a tree of them focus and the pointer."""

from collections.abc import Iterator, Sequence
from typing import Literal

import pygame

from ..geometry import Size
from ..system.input import CANCEL, Input, InputKind
from ..theme import Theme
from .scrolling import Scroller

STEP_MS = 16  # the fixed timestep

Role = Literal[
    "board",
    "button",
    "check box",
    "choice",
    "column heading",
    "dialog",
    "document",
    "drop-down",
    "group",
    "heading",
    "image",
    "label",
    "link",
    "list",
    "menu",
    "menu bar",
    "menu item",
    "option",
    "progress bar",
    "row",
    "slider",
    "status",
    "tab",
    "tab list",
    "tab panel",
    "table",
    "text field",
]


class Widget:
    role: Role = "group"
    name = ""  # what it says or, if it shows no words of its own, what it is for
    children: Sequence["Widget"] = ()
    rect = pygame.Rect(0, 0, 0, 0)
    focusable = False
    stretches = False  # it takes the room that its row has to spare
    enabled = visible = True
    scroller: Scroller | None = None
    theme: Theme

    @property
    def current(self) -> "Widget | None":
        """The child that the keys act on while it has the focus."""
        return None

    @property
    def open_list(self) -> "Widget | None":
        """What hangs from it, in front of all else, and takes every event first."""
        return None

    def walk(self) -> Iterator["Widget"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def measure(self, theme: Theme, width: int) -> Size:
        """The size it wants, when it may be `width` wide."""
        return 0, 0

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        self.theme, self.rect = theme, rect

    def wanted_width(self, theme: Theme) -> int:
        """That at which none of its text is cut short. Its window, dialog or pane widens to it if it can."""
        return 0

    def give_up_height(self, theme: Theme, pixels: int) -> None:
        """Be this much shorter than usual, as far as it can, so that its dialog need not scroll."""

    def leaves(self) -> Iterator["Widget"]:
        """The widgets that a form deals with. Each of them handles its own children."""
        yield self

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        pass

    def handle(self, event: Input) -> bool:
        """Return whether the event was used."""
        return self.scroller is not None and self.scroller.handle_reading(event)

    @property
    def moving(self) -> bool:
        """Whether it needs fixed steps just now."""
        return self.scroller is not None and self.scroller.moving

    def step(self) -> None:
        if self.scroller:
            self.scroller.step()


class Form:
    """The widget that takes a press keeps the pointer until every button is up, so none is left stuck."""

    def __init__(self, root: Widget) -> None:
        self.root = root
        self.focus = next(iter(self._focusable()), None)
        self.shows_focus = True
        self._holder: Widget | None = None
        self._buttons: set[int] = set()

    @property
    def held(self) -> bool:
        return bool(self._buttons)

    @property
    def open_list(self) -> Widget | None:
        """Its owner places it within the window, and draws it last."""
        return self.focus.open_list if self.focus else None

    @property
    def moving(self) -> bool:
        return any(each.moving for each in (self._holder, self.open_list) if each)

    def step(self) -> None:
        for each in filter(None, (self._holder, self.open_list)):
            each.step()

    def draw(self, surface: pygame.Surface) -> None:
        for widget in self.root.leaves():
            if widget.visible:
                widget.draw(surface, self.shows_focus and widget is self.focus)

    def handle(self, event: Input) -> bool:
        if event.key in ("Tab", "Shift+Tab"):
            self.move_focus(1 if event.key == "Tab" else -1)
            return True
        if event.kind in (InputKind.KEY, InputKind.TEXT, InputKind.COMPOSITION):
            return self.focus is not None and self.focus.enabled and self.focus.handle(event)
        if event.kind is InputKind.PRESS and event.button in self._buttons:
            self.handle(CANCEL)  # its release never came
        if event.kind is InputKind.RELEASE and event.button not in self._buttons:
            return False
        target = self._holder if self._buttons else self._widget_at(event)
        if event.kind is InputKind.PRESS:
            self._buttons.add(event.button)
            self.focus = target if target and target.focusable else self.focus
        elif event.kind is InputKind.RELEASE:
            self._buttons.remove(event.button)
        elif event.kind is InputKind.CANCEL:
            self._buttons.clear()
        self._holder = target if self._buttons else None
        return target is not None and target.handle(event)

    def move_focus(self, by: int) -> None:
        if widgets := self._focusable():
            place = widgets.index(self.focus) + by if self.focus in widgets else min(by, 0)
            self.focus, self.shows_focus = widgets[place % len(widgets)], True

    def _focusable(self) -> list[Widget]:
        return [
            widget for widget in self.root.leaves() if widget.focusable and widget.enabled and widget.visible
        ]

    def _widget_at(self, event: Input) -> Widget | None:
        under = (
            widget
            for widget in reversed([*self.root.leaves()])
            if widget.enabled and widget.visible and widget.rect.collidepoint(event.pos)
        )
        return next(under, None)
