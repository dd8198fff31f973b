"""Which screen is shown: the game, or one that stands in front of it while the game waits."""

from .base import Screen
from .play.screen import PlayScreen
from .shell import Shell


class Switcher:
    def __init__(self, shell: Shell, play: PlayScreen) -> None:
        self.play = play
        self.current: Screen = play
        self._shell = shell

    def show(self, screen: Screen) -> None:
        """Whatever dialogs are open have then done their job."""
        self._shell.close_dialogs()
        self.current.leave()
        self.current = screen

    def show_game(self) -> PlayScreen:
        self.show(self.play)
        return self.play
