"""A pygame window that also knows its state, its frame and the desktop's scale.

This is the window on Windows and macOS. `x11` and `wayland` each hold what differs there.
"""

import ctypes
import sys

import pygame

from ..geometry import Point
from ..sprites import load_icon
from . import sdl


class NativeWindow(pygame.Window):
    has_position = True  # it can learn and choose its place on the desktop

    def __init__(self) -> None:
        super().__init__("Minesweeper", (320, 240), hidden=True, resizable=True, allow_high_dpi=True)
        self.set_icon(load_icon())
        self._prepare_surface()
        self.handles = sdl.system_handles(self)
        self.out_of_sight = False  # though SDL has not reported it minimized
        self._full_screen = False

    @property
    def density(self) -> float:
        """The surface's pixels to one of the desktop's units."""
        return self.get_surface().width / self.size[0]

    @property
    def is_maximized(self) -> bool:
        return sdl.is_maximized(self)

    @property
    def is_full_screen(self) -> bool:
        return self._full_screen

    @property
    def opening_offset(self) -> Point:
        """How far from the place that it is given a window opens."""
        return 0, 0

    @property
    def desktop_scale(self) -> float:
        """The scaling that the player chose. Some systems give a denser surface instead."""
        if sys.platform == "win32" and self.handles:
            return float(ctypes.windll.user32.GetDpiForWindow(ctypes.c_void_p(self.handles[0])) / 96)
        return 1

    def open(self, maximized: bool, full_screen: bool) -> None:
        if maximized:
            self.maximize()
        self.show()
        if full_screen:
            self.toggle_full_screen()

    def present(self, parts: list[pygame.Rect] | None) -> None:
        """Send these parts of the surface to the screen, or else all of it."""
        whole = self.get_surface().get_rect()
        if parts is None:
            self.flip()
        else:
            sdl.flip_parts(self, [part.clip(whole) for part in parts])

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self.set_fullscreen(desktop=True)
        else:
            self.set_windowed()

    def follow_event(self, kind: int, focused: bool) -> None:
        """Update `out_of_sight`, on a system where it follows from events."""

    def check_visibility(self) -> None:
        """Update `out_of_sight`, on a system that has to be asked."""

    def close(self) -> None:
        self.hide()
        self.destroy()

    def _prepare_surface(self) -> None:
        self.get_surface()
