"""Starting SDL's display, and making the kind of window that it needs."""

import os

import pygame

from ...core.errors import GameError
from . import sdl, wayland
from .native_window import NativeWindow
from .x11 import X11Window

SDL_DEFAULTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # or the click that focuses the window is lost
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",  # or KDE turns its compositing off
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows blurs the window; the scaling is then ours
    "SDL_IME_SHOW_UI": "1",  # or an input method's candidates are hidden
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
}


def make_window() -> NativeWindow:
    """It is hidden until it is opened."""
    driver = _start_display()
    if driver == wayland.DRIVER:
        return wayland.WaylandWindow()
    if driver == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # OpenGL would triple the memory
    return X11Window() if driver == "x11" and sdl.is_reachable() else NativeWindow()


def _start_display() -> str:
    """Return the driver's name."""
    for name, value in SDL_DEFAULTS.items():
        os.environ.setdefault(name, value)
    try:
        with sdl.libraries_silenced():
            if not wayland.start_if_suitable():
                pygame.display.init()
        pygame.font.init()
    except pygame.error as error:
        raise GameError(f"cannot open a window: {error}") from error
    driver = pygame.display.get_driver()
    # Without a display SDL falls back on a driver that shows nothing, and the game would seem to hang.
    if driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise GameError("cannot open a window: there is no display")
    pygame.key.set_repeat(350, 40)
    return driver
