"""All that differs on Wayland: whether to use it at all, and the window there.

Left alone, SDL 2 takes XWayland, whose picture a scaled desktop enlarges and blurs. But on Wayland itself a
window has a title bar only if the compositor or a plugin of libdecor draws one, and it needs OpenGL: without
that, SDL crashes as it makes the window's surface.
"""

import ctypes
import os
import re
from ctypes import c_char_p, c_uint32, c_void_p
from pathlib import Path

import pygame

from ...core.errors import GameError
from . import sdl
from .native_window import NativeWindow

DRIVER = "wayland"
_GET_REGISTRY = 1
_DECORATIONS = b"zxdg_decoration_manager_v1"


class WaylandWindow(NativeWindow):
    has_position = False

    def __init__(self) -> None:
        if not sdl.load_opengl():
            raise GameError("cannot open a window: Wayland needs OpenGL, and there is no driver for it")
        super().__init__()
        self._flipped_size = (0, 0)
        # SDL mistakes the size of a window that opens maximized, or leaves full screen so, and the
        # compositor then cuts it off. So a state is entered only from a plain window that shows a picture.
        self._to_maximize = self._to_fill_screen = False

    @property
    def density(self) -> float:
        return sdl.width_in_pixels(self) / self.size[0]

    @property
    def is_maximized(self) -> bool:
        return self._to_maximize or super().is_maximized

    @property
    def is_full_screen(self) -> bool:
        return self._to_fill_screen or self._full_screen

    def open(self, maximized: bool, full_screen: bool) -> None:
        self.get_surface()  # for which SDL may replace the window
        self._to_maximize, self._to_fill_screen = maximized, full_screen
        self.show()

    def present(self, parts: list[pygame.Rect] | None) -> None:
        if (size := self.get_surface().size) != self._flipped_size:
            self._flipped_size, parts = size, None
            self.flip()  # OpenGL may still hold one buffer of the size before
        super().present(parts)
        if self._to_fill_screen:
            self._to_fill_screen = False
            self.toggle_full_screen()
        elif self._to_maximize and not self._full_screen:
            self._to_maximize = False
            self.maximize()

    def toggle_full_screen(self) -> None:
        if not self._full_screen and sdl.is_maximized(self):
            self._to_maximize = True
            self.restore()
        super().toggle_full_screen()

    def follow_event(self, kind: int, focused: bool) -> None:
        """Wayland never reports minimizing, so a window without the focus counts as out of sight.

        A pointer on it shows that it is not. The board is then back before the click that gives it the focus.
        """
        if kind in (pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE):
            self.out_of_sight = not focused
        elif kind in (pygame.WINDOWENTER, pygame.MOUSEMOTION):
            self.out_of_sight = False

    def _prepare_surface(self) -> None:
        """Not before `open`, or the first picture would keep the size that the window has now."""


def start_if_suitable() -> bool:
    """Start the display on Wayland, unless it lacks a title bar or OpenGL, or the player chose a driver."""
    if not os.environ.get("WAYLAND_DISPLAY") or os.environ.get("SDL_VIDEODRIVER"):
        return False
    os.environ["SDL_VIDEODRIVER"] = DRIVER
    try:
        pygame.display.init()
        if (_libdecor_has_plugin() or _DECORATIONS in _interfaces()) and sdl.load_opengl():
            return True
    except (pygame.error, OSError):
        pass
    finally:
        del os.environ["SDL_VIDEODRIVER"]
    pygame.display.quit()
    return False


def _libdecor_has_plugin() -> bool:
    """libdecor cannot be asked, but it keeps a plugin loaded only if the plugin works."""
    return bool(re.search(rb"/libdecor-(?!dummy)[a-z]+\.so", Path("/proc/self/maps").read_bytes()))


def _interfaces() -> list[bytes]:
    """What the compositor offers."""
    client, names = ctypes.CDLL("libwayland-client.so.0"), []
    client.wl_display_connect.restype = client.wl_proxy_marshal_constructor.restype = c_void_p
    if not (display := c_void_p(client.wl_display_connect(None))):
        return []
    kind = ctypes.byref(c_void_p.in_dll(client, "wl_registry_interface"))
    registry = c_void_p(client.wl_proxy_marshal_constructor(display, _GET_REGISTRY, kind, None))
    added = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_uint32, c_char_p)(
        lambda *arguments: names.append(arguments[3])
    )
    removed = ctypes.CFUNCTYPE(None)(lambda: None)
    listener = (c_void_p * 2)(ctypes.cast(added, c_void_p), ctypes.cast(removed, c_void_p))
    client.wl_proxy_add_listener(registry, listener, None)
    client.wl_display_roundtrip(display)
    client.wl_proxy_destroy(registry)
    client.wl_display_disconnect(display)
    return names
