"""Which screen is shown: the game, or one that stands in front of it while the game waits."""

from collections.abc import Callable

from .screen import Screen


class Switcher:
    home: Screen  # the game's
    current: Screen
    beneath: Screen | None = None  # the screen without a board that opened the current one

    def __init__(self, close_dialogs: Callable[[], None]) -> None:
        self._close_dialogs = close_dialogs

    @property
    def open(self) -> list[Screen]:
        return list(dict.fromkeys(filter(None, (self.current, self.beneath, self.home))))

    def show(self, screen: Screen) -> None:
        """Whatever dialogs are open have then done their job."""
        self._close_dialogs()
        self.current.leave()
        before = self.open
        if screen is self.home or not screen.has_board:
            self.beneath = None
        elif not self.current.has_board:
            self.beneath = self.current
        self.current = screen
        for left in before:
            if left not in self.open:
                left.discard()

    def close(self) -> None:
        """Go back to where the current screen was opened from."""
        self.show(self.beneath or self.home)
