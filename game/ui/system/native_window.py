"""A pygame window that also knows its state, its frame and the desktop's scale, on every system."""

import ctypes
import os
import sys

import pygame

from ...core.errors import GameError
from ..geometry import Point
from ..sprites import load_icon
from . import sdl, wayland
from .library_output import libraries_silenced
from .x11 import FULL_SCREEN, MAXIMIZED, X11Window

SDL_DEFAULTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # or the click that focuses the window is lost
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",  # or KDE turns its compositing off
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows blurs the window; the scaling is then ours
    "SDL_IME_SHOW_UI": "1",  # or an input method's candidates are hidden
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
}


class NativeWindow(pygame.Window):
    def __init__(self) -> None:
        _start_display()
        super().__init__("Minesweeper", (320, 240), hidden=True, resizable=True, allow_high_dpi=True)
        self.set_icon(load_icon())
        self.on_wayland = pygame.display.get_driver() == "wayland"
        if not self.on_wayland:  # there the first picture would keep the size that the window has now
            self.get_surface()
        self.handles = sdl.system_handles(self)
        on_x11 = pygame.display.get_driver() == "x11"
        self._x11 = X11Window(*self.handles) if on_x11 and self.handles else None
        self._full_screen = False
        self._flipped_size = (0, 0)
        # On Wayland SDL mistakes the size of a window that opens maximized, or leaves full screen so, and the
        # compositor then cuts it off. So a state is entered only from a plain window that shows a picture.
        self._to_maximize = self._to_fill_screen = False

    @property
    def density(self) -> float:
        """The surface's pixels to one of the desktop's units."""
        return (sdl.width_in_pixels(self) if self.on_wayland else self.get_surface().width) / self.size[0]

    @property
    def is_maximized(self) -> bool:
        return self._x11.is_in(MAXIMIZED) if self._x11 else self._to_maximize or sdl.is_maximized(self)

    @property
    def is_full_screen(self) -> bool:
        return self._x11.is_in(FULL_SCREEN) if self._x11 else self._to_fill_screen or self._full_screen

    @property
    def is_withdrawn(self) -> bool:
        return self._x11 is not None and self._x11.withdrawn

    @property
    def opening_offset(self) -> Point:
        """How far from the place that it is given a window opens: X11 puts the frame's corner there."""
        return sdl.frame_size(self) if self._x11 else (0, 0)

    @property
    def desktop_scale(self) -> float:
        """The scaling that the player chose. A Mac and Wayland give a denser surface instead."""
        if sys.platform == "win32" and self.handles:
            return float(ctypes.windll.user32.GetDpiForWindow(ctypes.c_void_p(self.handles[0])) / 96)
        return self._x11.desktop_scale if self._x11 else 1

    def open(self, maximized: bool, full_screen: bool) -> None:
        if self._x11:
            self._x11.open_in(MAXIMIZED * maximized + FULL_SCREEN * full_screen)
        elif self.on_wayland:
            self.get_surface()  # for which SDL may replace the window
            self._to_maximize, self._to_fill_screen = maximized, full_screen
        elif maximized:
            self.maximize()
        self.show()
        if full_screen and not self._x11 and not self.on_wayland:
            self.toggle_full_screen()

    def present(self, parts: list[pygame.Rect] | None) -> None:
        """Send these parts of the surface to the screen, or else all of it."""
        surface = self.get_surface()
        if self.on_wayland and surface.size != self._flipped_size:
            self._flipped_size, parts = surface.size, None
            self.flip()  # OpenGL may still hold one buffer of the size before
        if parts is None:
            self.flip()
        else:
            sdl.flip_parts(self, [part.clip(surface.get_rect()) for part in parts])
        if self._to_fill_screen:
            self._to_fill_screen = False
            self.toggle_full_screen()
        elif self._to_maximize and not self._full_screen:
            self._to_maximize = False
            self.maximize()

    def toggle_full_screen(self) -> None:
        if self._x11:
            self._x11.toggle_full_screen()
            return
        self._full_screen = not self._full_screen
        if self._full_screen:
            if self.on_wayland and sdl.is_maximized(self):
                self._to_maximize = True
                self.restore()
            self.set_fullscreen(desktop=True)
        else:
            self.set_windowed()

    def close(self) -> None:
        self.hide()
        if pygame.display.get_driver() == "x11":
            # SDL wakes its own wait with an event that it sends to the window over a second connection.
            # If a busy X server destroys the window before it reads that, Xlib ends us with an error.
            pygame.time.wait(100)
        self.destroy()


def _start_display() -> None:
    for name, value in SDL_DEFAULTS.items():
        os.environ.setdefault(name, value)
    try:
        with libraries_silenced():
            if not wayland.start_if_fit():
                pygame.display.init()
        pygame.font.init()
    except pygame.error as error:
        raise GameError(f"cannot open a window: {error}") from error
    driver = pygame.display.get_driver()
    # Without a display SDL falls back on a driver that shows nothing, and the game would seem to hang.
    if driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise GameError("cannot open a window: there is no display")
    if driver == "wayland" and not sdl.load_opengl():
        raise GameError("cannot open a window: Wayland needs OpenGL, and there is no driver for it")
    if driver == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # OpenGL would triple the memory
    pygame.key.set_repeat(350, 40)
