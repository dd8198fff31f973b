"""What a chart and a grid share: they show many *options*, of which one is selected and can be opened."""

import math
from collections.abc import Callable

import pygame

from ..geometry import Point
from ..system.input import LEFT, Input, InputKind
from .widget import Role, Widget

DRAG = 10  # a pointer that goes further while it is down does not click


class Option(Widget):
    role: Role = "option"

    def __init__(self, name: str, number: int) -> None:
        self.name, self.number = name, number


class Picker(Widget):
    """A click opens an option. A finger cannot hover to read its name, so it opens with a second tap."""

    role: Role = "list"
    focusable = stretches = True

    def __init__(self, on_open: Callable[[], object]) -> None:
        self._on_open = on_open
        self.on_use: Callable[[], object] = lambda: None  # before the player selects or opens an option
        self.shows_selection = False  # even without the focus
        self._pressed_at: Point | None = None
        self._tapped: int | None = None

    def option_at(self, pos: Point) -> Option | None:
        raise NotImplementedError

    def select(self, number: int) -> None:
        raise NotImplementedError

    def number_after(self, key: str) -> int | None:
        """That of the option which a key moves to, if it is a key that moves."""
        raise NotImplementedError

    def mark(self, surface: pygame.Surface, option: Option) -> None:
        """Single out an option that is selected or pointed at."""
        pygame.draw.rect(surface, self.theme.colors.text, option.rect, 2 * self.theme.line)

    def handle(self, event: Input) -> bool:
        if not self.current:
            return False
        if event.key in ("Enter", "Space"):
            self.on_use()
            self._on_open()
        elif (number := self.number_after(event.key)) is not None:
            self.on_use()
            self.select(number)
        elif event.presses(LEFT) and (option := self.option_at(event.pos)):
            self._pressed_at = event.pos if not event.touch or option.number == self._tapped else None
            self._tapped = option.number
            self.on_use()
            self.select(option.number)
        elif event.releases(LEFT) and self._pressed_at:
            self._pressed_at = None
            self._on_open()
        else:
            if event.kind is InputKind.CANCEL or self._is_dragged_to(event):
                self._pressed_at = self._tapped = None
            return False
        return True

    def _is_dragged_to(self, event: Input) -> bool:
        start = self._pressed_at if event.kind is InputKind.MOTION else None
        return start is not None and math.dist(start, event.pos) > self.theme.px(DRAG)
