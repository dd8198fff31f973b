"""When the window is made to fit the screen that it shows, and when the player's own size is left alone."""

from ..storage.settings import Settings
from .base import Screen
from .shell import Shell

LEAST_SIZE = (212, 200)  # four menus, and a few rows of squares


class WindowFit:
    def __init__(self, shell: Shell, settings: Settings) -> None:
        self._shell, self._settings = shell, settings
        self._shape = (0, 0)
        self._look: object = None

    def before_layout(self, screen: Screen) -> None:
        """Fit to a board of another shape. For anything less, a size that the player chose is kept."""
        theme, window = self._shell.theme, self._shell.window
        look = id(screen), self._settings.square_size, theme.row_height, screen.parts_shown()
        if screen.shape != self._shape or (look != self._look and not window.resized_by_player):
            width, height = screen.wanted_size((window.limit[0], window.limit[1] - theme.row_height))
            window.fit((width, height + theme.row_height), (theme.px(LEAST_SIZE[0]), theme.px(LEAST_SIZE[1])))
        self._shape, self._look = screen.shape, look

    def after_layout(self, screen: Screen) -> None:
        """The squares that the player got by resizing are the size for the next board too."""
        window = self._shell.window
        followed = not self._settings.square_size and screen.square_size > self._shell.readable_size
        if followed and window.resized_by_player and not window.maximised:
            self._settings.change("fitted_size", screen.square_size)
