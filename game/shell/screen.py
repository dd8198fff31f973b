"""What the app asks of whatever fills the window below the menu bar, whether or not it has a board."""

import pygame

from ..ui.command import Menu
from ..ui.geometry import Size
from ..ui.theme import Theme
from ..ui.widgets.widget import Form, Widget


class Screen(Widget):
    form: Form

    def menu(self) -> Menu:
        """Its own commands, for between Game and Help."""
        raise NotImplementedError

    def tell(self, text: str) -> None:
        """Say what a command has done."""
        raise NotImplementedError

    def warn(self, text: str) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        """Another screen takes its place."""

    def discard(self) -> None:
        """It was left, and nothing leads back to it. The game's own screen is never discarded."""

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
