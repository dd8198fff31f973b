"""The window on X11. What SDL cannot tell or do there is asked of Xlib over SDL's own connection.

SDL's full screen forgets the window's place and that it was maximized, and SDL misses a full screen that the
window manager begins or ends. Here the window manager is asked, and no copy of its answer is kept.
"""

import ctypes
import re
from ctypes import byref, c_int, c_long, c_ulong, c_void_p
from functools import cache

import pygame

from ..geometry import Point
from . import sdl
from .native_window import NativeWindow

_FULL_SCREEN = ("_NET_WM_STATE_FULLSCREEN",)
_MAXIMIZED = ("_NET_WM_STATE_MAXIMIZED_VERT", "_NET_WM_STATE_MAXIMIZED_HORZ")
_ATOM, _CLIENT_MESSAGE, _TOGGLE, _FROM_APPLICATION, _NORMAL_STATE = 4, 33, 2, 1, 1
_TO_WINDOW_MANAGER = 0b11 << 19  # substructure notify and redirect


class _ClientMessage(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("window", c_ulong),
        ("message_type", c_ulong),
        ("format", c_int),
        ("data", c_long * 24),  # with room for an event of the largest kind
    )


class X11Window(NativeWindow):
    def __init__(self) -> None:
        super().__init__()
        assert self.handles
        self._display, self._window = c_void_p(self.handles[0]), c_ulong(self.handles[1])
        self._root = c_ulong(_xlib().XDefaultRootWindow(self._display))

    @property
    def desktop_scale(self) -> float:
        resources = bytes(self._read(self._root, "RESOURCE_MANAGER"))
        dpi = re.search(rb"^Xft\.dpi:\s*(\d{1,4})\b", resources, re.MULTILINE)
        return int(dpi[1]) / 96 if dpi else 1

    @property
    def is_maximized(self) -> bool:
        return self._is_in(_MAXIMIZED)

    @property
    def is_full_screen(self) -> bool:
        return self._is_in(_FULL_SCREEN)

    @property
    def opening_offset(self) -> Point:
        """X11 puts the frame's corner at the place that is given."""
        return sdl.frame_size(self)

    def open(self, maximized: bool, full_screen: bool) -> None:
        state = _MAXIMIZED * maximized + _FULL_SCREEN * full_screen
        atoms, name = (c_ulong * len(state))(*map(self._atom, state)), c_ulong(self._atom("_NET_WM_STATE"))
        _xlib().XChangeProperty(self._display, self._window, name, c_ulong(_ATOM), 32, 0, atoms, len(state))
        self.show()

    def toggle_full_screen(self) -> None:
        message = _ClientMessage(
            type=_CLIENT_MESSAGE, window=self._window, message_type=self._atom("_NET_WM_STATE"), format=32
        )
        message.data[:4] = _TOGGLE, self._atom(*_FULL_SCREEN), 0, _FROM_APPLICATION
        _xlib().XSendEvent(self._display, self._root, False, c_long(_TO_WINDOW_MANAGER), byref(message))
        _xlib().XFlush(self._display)

    def check_visibility(self) -> None:
        """i3 marks a window on another workspace as withdrawn, and sends no event that SDL passes on."""
        self.out_of_sight = self._read(self._window, "WM_STATE")[:1] not in ([], [_NORMAL_STATE])

    def close(self) -> None:
        self.hide()
        # SDL wakes its own wait with an event that it sends to the window over a second connection.
        # If a busy X server destroys the window before it reads that, Xlib ends us with an error.
        pygame.time.wait(100)
        self.destroy()

    def _is_in(self, state: tuple[str, ...]) -> bool:
        return {self._atom(name) for name in state} <= set(self._read(self._window, "_NET_WM_STATE"))

    def _atom(self, name: str) -> int:
        return int(_xlib().XInternAtom(self._display, name.encode(), False))  # Xlib remembers the answer

    def _read(self, window: c_ulong, name: str) -> list[int]:
        """A property's items, or none if it is not set."""
        kind, bits, count, left, data = c_ulong(), c_int(), c_ulong(), c_ulong(), c_void_p()
        request = c_ulong(self._atom(name)), c_long(0), c_long(1 << 20), False, c_ulong(0)
        _xlib().XGetWindowProperty(
            self._display, window, *request, *map(byref, (kind, bits, count, left, data))
        )
        if not data.value:
            return []
        item = {8: ctypes.c_ubyte, 16: ctypes.c_ushort, 32: c_ulong}[bits.value]
        items = list((item * count.value).from_address(data.value))
        _xlib().XFree(data)
        return items


@cache
def _xlib() -> ctypes.CDLL:
    xlib = ctypes.CDLL("libX11.so.6")  # SDL has loaded it already
    xlib.XDefaultRootWindow.restype = xlib.XInternAtom.restype = c_ulong
    return xlib
