"""What the app asks of whatever fills the window below the menu bar, whether or not it has a board."""

from collections.abc import Callable

import pygame

from ..ui.command import Command, Menu
from ..ui.geometry import Size
from ..ui.theme import Theme
from ..ui.widgets.widget import Form, Widget


class Screen(Widget):
    form: Form
    has_board = False

    def menu(self) -> Menu:
        """Its own commands, for between Game and Help."""
        raise NotImplementedError

    def views(self) -> list[Command]:
        """Its own commands for the View submenu."""
        return []

    def tell(self, text: str) -> None:
        """Say what a command has done."""
        raise NotImplementedError

    def warn(self, text: str) -> None:
        raise NotImplementedError

    @property
    def awaits_return(self) -> bool:
        """Whether closing a screen with a board that was opened from this one leads back here."""
        return not self.has_board

    def leave(self) -> None:
        """Another screen takes its place."""

    def discard(self) -> None:
        """Nothing leads back to it, or the program is closing."""

    def save(self) -> None:
        """Store at once whatever has changed."""

    def follow_visibility(self, *, in_front: bool, minimized: bool, slept: bool) -> None:
        """Every open screen is told whether the player can see it, and if the computer has just slept."""

    @property
    def animating(self) -> bool:
        """Whether it needs steps that change only its picture, and so no layout."""
        return False

    def step_effects(self) -> None:
        pass

    def after_frame(self) -> None:
        """For every open screen: work that must not come between a click and its frame."""

    def idle_ms(self, longest: int) -> int:
        """How long it has nothing to do by itself."""
        return longest

    @property
    def holds_pointer(self) -> bool:
        return self.form.held

    @property
    def busy(self) -> bool:
        """Whether `update` will soon have something to take in."""
        return False

    def update(self) -> bool:
        """Take in what no event tells. Return whether anything has changed."""
        return False

    def wanted_size(self, limit: Size) -> Size:
        raise NotImplementedError

    def extra_height(self, theme: Theme, width: int) -> int:
        """What the window must gain below the screen."""
        return 0

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> None:
        raise NotImplementedError

    def draw_changes(self, surface: pygame.Surface) -> list[pygame.Rect] | None:
        """Draw over the last frame, and return where. None if it must be drawn whole."""
        return None


class Switcher:
    """Which screen is shown: the game, or one that stands in front of it while the game waits."""

    home: Screen  # the game's
    current: Screen

    def __init__(self, close_dialogs: Callable[[], None]) -> None:
        self._close_dialogs = close_dialogs
        self._waiting: list[Screen] = []  # for a return, each from the next

    @property
    def beneath(self) -> Screen | None:
        """The first of those that await a return."""
        return self._waiting[0] if self._waiting else None

    @property
    def open(self) -> list[Screen]:
        return list(dict.fromkeys((self.current, *self._waiting, self.home)))

    def show(self, screen: Screen, *, returns: bool = False) -> None:
        """Whatever dialogs are open have then done their job. If it `returns`, closing it leads back here."""
        self._close_dialogs()
        self.current.leave()
        before = self.open
        if screen is self.home or not screen.has_board:
            self._waiting = []
        elif screen in self._waiting:
            del self._waiting[self._waiting.index(screen) :]
        elif self.current.awaits_return:
            self._waiting = [self.current]
        elif returns:
            self._waiting.append(self.current)
        self.current = screen
        for left in before:
            if left not in self.open:
                left.discard()

    def close(self) -> None:
        """Go back to where the current screen was opened from."""
        self.show(self._waiting[-1] if self._waiting else self.home)
