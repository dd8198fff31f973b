"""The choice between Wayland and XWayland.

Left alone, SDL 2 takes XWayland, whose picture a scaled desktop enlarges and blurs. But on Wayland itself a
window has a title bar only if the compositor or a plugin of libdecor draws one, and it needs OpenGL.
"""

import ctypes
import os
import re
from ctypes import c_char_p, c_uint32, c_void_p
from pathlib import Path

import pygame

from . import sdl

_GET_REGISTRY = 1
_DECORATIONS = b"zxdg_decoration_manager_v1"


def start_if_fit() -> bool:
    """Start the display on Wayland, unless the window would be the worse for it or the player has chosen."""
    if not os.environ.get("WAYLAND_DISPLAY") or os.environ.get("SDL_VIDEODRIVER"):
        return False
    os.environ["SDL_VIDEODRIVER"] = "wayland"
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
    """libdecor does not tell, but it keeps a plugin loaded only if that works."""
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
        lambda *told: names.append(told[3])
    )
    removed = ctypes.CFUNCTYPE(None)(lambda: None)
    listener = (c_void_p * 2)(ctypes.cast(added, c_void_p), ctypes.cast(removed, c_void_p))
    client.wl_proxy_add_listener(registry, listener, None)
    client.wl_display_roundtrip(display)
    client.wl_proxy_destroy(registry)
    client.wl_display_disconnect(display)
    return names
