"""Which screen is shown: the game, or one that stands in front of it while the game waits."""

from ..play.screen import PlayScreen
from .board_screen import BoardScreen
from .screen import Screen
from .shell import Shell


class Switcher:
    def __init__(self, shell: Shell, play: PlayScreen) -> None:
        self.play = play
        self.current: Screen = play
        self.beneath: Screen | None = None  # the screen without a board that opened the current one
        self._shell = shell

    def show(self, screen: Screen) -> None:
        """Whatever dialogs are open have then done their job."""
        self._shell.close_dialogs()
        self.current.leave()
        before = (self.current, self.beneath)
        if screen is self.play or not isinstance(screen, BoardScreen):
            self.beneath = None
        elif not isinstance(self.current, BoardScreen):
            self.beneath = self.current
        self.current = screen
        for left in before:
            if left and left not in (self.play, self.current, self.beneath):
                left.discard()

    def close(self) -> None:
        """Go back to where the current screen was opened from."""
        self.show(self.beneath or self.play)

    def discard_others(self) -> None:
        """The program is closing, so their work must stop."""
        for screen in (self.current, self.beneath):
            if screen and screen is not self.play:
                screen.discard()

    def show_game(self) -> PlayScreen:
        self.show(self.play)
        return self.play
