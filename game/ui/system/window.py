"""The desktop window: opening it, fitting it to a board, and growing it for a menu or a dialog.

Sizes here are in the surface's pixels. On a high-density Mac screen the system counts in larger units, and
`density` converts.
"""

import ctypes
import os
import sys

import pygame

from ...core.errors import GameError
from ..geometry import Size
from ..sprites import load_icon
from .library_output import libraries_silenced
from .sdl import flip_parts

SDL_DEFAULTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # or the click that focuses the window is lost
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",  # or KDE turns its compositing off
    "SDL_VIDEO_X11_WMCLASS": "minesweeper",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows blurs the window; the scaling is then ours
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
}
# SDL cannot say how much of the desktop is free, so leave room for a title bar and a task bar.
MARGIN_SIDE, MARGIN_TOP, MARGIN_BOTTOM = 8, 36, 48


class Window:
    def __init__(self) -> None:
        """Connect to the display. The window itself opens at the first `fit`, when its size is known."""
        _start_display()
        self._desktop = pygame.display.get_desktop_sizes()[0]
        self._native = pygame.Window(
            "Minesweeper", (320, 240), hidden=True, resizable=True, allow_high_dpi=True
        )
        self._native.set_icon(load_icon())
        self._native.get_surface()
        self._fitted: Size | None = None
        self._before_growth: Size | None = None
        self._grown_for: Size = (0, 0)
        self._shift = (0, 0)  # how far growing has moved it
        self.maximised = self.full_screen = False
        self._postponed: Size | None = None

    @property
    def surface(self) -> pygame.Surface:
        return self._native.get_surface()

    @property
    def density(self) -> float:
        return self.surface.width / self._native.size[0]

    @property
    def scale(self) -> float:
        """How much larger than on a 1080-line screen text must be drawn, in quarters."""
        return self.density * self._desktop_scale

    @property
    def limit(self) -> Size:
        """The largest window that the desktop can show."""
        room = self._free_desktop()
        return round(room.width * self.density), round(room.height * self.density)

    @property
    def content_rect(self) -> pygame.Rect:
        """Where the screen goes. Growing for a dialog leaves its size alone, and so its scroll position."""
        whole = self.surface.get_rect()
        content = pygame.Rect((0, 0), self._before_growth or whole.size).clip(whole)
        return content.move_to(centerx=whole.centerx)

    @property
    def resized_by_player(self) -> bool:
        return self._fitted is not None and self.content_rect.size != self._fitted

    def fit(self, wanted: Size, least: Size) -> None:
        size = self._within_limit((max(wanted[0], least[0]), max(wanted[1], least[1])))
        opening, self._fitted = self._fitted is None, size
        self._native.minimum_size = self._in_units(self._within_limit(least))
        if opening:
            self._native.size = self._in_units(size)
            self._native.position = pygame.WINDOWPOS_CENTERED
            self._native.show()
        elif self.maximised:
            self._postponed = size
        elif self._before_growth:
            self._before_growth = size
            self._widen_evenly(self._grown_size(size))
        else:
            self._resize(size, self._native.position)

    def make_room(self, needed: Size) -> None:
        """Grow to hold a menu or a dialog, and shrink back once less is needed."""
        if needed == self._grown_for:
            return
        self._grown_for = needed
        usual = self._before_growth or self.surface.size
        if (grown := self._grown_size(usual)) != usual:
            self._before_growth = usual
            self._widen_evenly(grown)
        elif self._before_growth:
            x, y = self._native.position
            self._resize(usual, (x - self._shift[0], y - self._shift[1]))
            self._before_growth, self._shift = None, (0, 0)

    def note_maximised(self, maximised: bool) -> None:
        """A maximised window ignores a resize, so a fit that came meanwhile is made when it is restored."""
        self.maximised = maximised
        if not maximised and self._postponed:
            size, self._postponed = self._postponed, None
            self._resize(size, self._native.position)

    def toggle_full_screen(self) -> None:
        self.full_screen = not self.full_screen
        self.note_maximised(self.full_screen)
        if self.full_screen:
            self._native.set_fullscreen(desktop=True)
        else:
            self._native.set_windowed()

    def flip(self, parts: list[pygame.Rect] | None = None) -> None:
        if parts is None:
            self._native.flip()
        else:
            flip_parts(self._native, [part.clip(self.surface.get_rect()) for part in parts])

    def close(self) -> None:
        self._native.hide()
        if pygame.display.get_driver() == "x11":
            # SDL wakes its own wait with an event that it sends to the window over a second connection.
            # If a busy X server destroys the window before it reads that, Xlib ends us with an error.
            pygame.time.wait(100)
        self._native.destroy()

    @property
    def _desktop_scale(self) -> float:
        return max(1, round(min(self._desktop) / 1080 * 4) / 4, _system_scale())

    def _free_desktop(self) -> pygame.Rect:
        side, top, bottom = (round(m * self._desktop_scale) for m in (MARGIN_SIDE, MARGIN_TOP, MARGIN_BOTTOM))
        return pygame.Rect(side, top, self._desktop[0] - 2 * side, self._desktop[1] - top - bottom)

    def _grown_size(self, usual: Size) -> Size:
        width, height = self._within_limit(self._grown_for)
        return max(usual[0], width), max(usual[1], height)

    def _within_limit(self, size: Size) -> Size:
        return min(size[0], self.limit[0]), min(size[1], self.limit[1])

    def _in_units(self, size: Size) -> Size:
        return round(size[0] / self.density), round(size[1] / self.density)

    def _widen_evenly(self, size: Size) -> None:
        """Grow to both sides, so that the screen stays where it is on the desktop."""
        x, y = self._native.position
        moved = self._resize(size, (x - (self._in_units(size)[0] - self._native.size[0]) // 2, y))
        self._shift = self._shift[0] + moved[0], self._shift[1] + moved[1]

    def _resize(self, size: Size, position: tuple[int, int]) -> tuple[int, int]:
        """Return how far the window moved."""
        before = pygame.Rect(self._native.position, self._native.size)
        after = pygame.Rect(position, self._in_units(size))
        if self.maximised or after.size == before.size:
            return 0, 0
        # Only the first desktop's bounds are known, so a window on another one is not pushed about.
        if pygame.Rect((0, 0), self._desktop).collidepoint(before.center) and not before.contains(after):
            after.clamp_ip(self._free_desktop())
        if after.topleft != before.topleft:
            self._native.position = after.topleft
        self._native.size = after.size
        return after.x - before.x, after.y - before.y


def _system_scale() -> float:
    """The scaling that the player chose in Windows. Elsewhere SDL has no way to ask."""
    if sys.platform == "win32":
        return float(ctypes.windll.user32.GetDpiForSystem() / 96)
    return 1


def _start_display() -> None:
    for name, value in SDL_DEFAULTS.items():
        os.environ.setdefault(name, value)
    try:
        with libraries_silenced():
            pygame.display.init()
        pygame.font.init()
    except pygame.error as error:
        raise GameError(f"cannot open a window: {error}") from error
    driver = pygame.display.get_driver()
    # Without a display SDL falls back on a driver that shows nothing, and the game would seem to hang.
    if driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise GameError("cannot open a window: there is no display")
    if driver == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # OpenGL would triple the memory
    pygame.key.set_repeat(350, 40)
