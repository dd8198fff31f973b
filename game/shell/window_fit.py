"""When the window is made to fit the screen that it shows, and what is remembered of the player's own way."""

from ..ui.system.window import Placement
from .board_screen import BoardScreen
from .screen import Screen
from .shell import Shell

LEAST_SIZE = (212, 200)  # four menus, and a few rows of squares
WRAPPED_STRIP = 60  # what the bands add to that height, in a narrow window
SETTLE_MS = 500  # a drag is stored once it has rested this long, and not at each step


class WindowFit:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._settings = shell, (settings := shell.services.settings)
        self._shape: tuple[int, int] | None = None
        self._look: object = None
        self._screen_name = ""
        self._fitted_size = settings.fitted_size
        self._stored: object = None  # or as it opened: a window that is left alone writes nothing
        self._latest: object = None
        self._changed_at = 0
        if settings.window:
            shell.window.return_to(Placement(*settings.window[:-1]))

    def before_layout(self, screen: Screen, menus_width: int) -> None:
        """Fit to a board of another shape. For anything less, a size that the player chose is kept."""
        theme, window, opening = self._shell.theme, self._shell.window, self._shape is None
        if not isinstance(screen, BoardScreen):
            width, height = screen.wanted_size((window.limit[0], window.limit[1] - theme.row_height))
            window.borrow((width, height + theme.row_height))
            return
        window.give_back()
        parts = screen.parts_shown(), id(screen.panel()), len(screen.bands.above.children)
        look = id(screen), self._settings.square_size, theme.row_height, theme.language, parts, window.limit
        fits = screen.shape != self._shape or (look != self._look and not window.resized_by_player)
        self._shape, self._look, self._screen_name = screen.shape, look, type(screen).__name__
        if fits:
            self._settings.change("fitted_size", self._fitted_size)
            width, height = screen.wanted_size((window.limit[0], window.limit[1] - theme.row_height))
            window.fit(
                (max(width, menus_width), height + theme.row_height),
                (
                    max(theme.px(LEAST_SIZE[0]), menus_width),
                    theme.px(LEAST_SIZE[1] + (WRAPPED_STRIP if all(screen.parts_shown()) else 0)),
                ),
                keep_remembered_size=opening and self._settings.window[-1:] == (self._occasion(),),
            )
        if opening:
            self._stored = self._as_setting()

    def after_layout(self, screen: Screen) -> None:
        """The squares that the player got by resizing are the size for the next board too."""
        if not isinstance(screen, BoardScreen):
            return
        window = self._shell.window
        followed = not self._settings.square_size and screen.square_size > self._shell.readable_size
        if followed and window.resized_by_player and not window.sized_by_desktop:
            self._fitted_size = screen.square_size

    def store_if_settled(self, now: int) -> None:
        if (latest := (self._as_setting(), self._fitted_size)) != self._latest:
            self._latest, self._changed_at = latest, now
        elif now - self._changed_at >= SETTLE_MS:
            self.store()

    def store(self) -> None:
        self._settings.change("fitted_size", self._fitted_size)
        if self._shape and (setting := self._as_setting()) != self._stored:
            self._stored = setting
            self._settings.change("window", setting)

    def _as_setting(self) -> tuple[object, ...]:
        placement = self._shell.window.placement
        return *placement, self._occasion() if placement.width else ""

    def _occasion(self) -> str:
        """What a size was chosen for. With another screen, board or monitor it would fit nothing."""
        monitor = self._shell.window.monitor
        return f"{self._screen_name} {self._shape} {monitor.bounds.size} {monitor.scale:g}"
