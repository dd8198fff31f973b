"""The few SDL functions that pygame does not offer. Each has a fallback for when SDL cannot be reached."""

import ctypes
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import pygame

_GET, _DROP_FILE, _DROP_TEXT = 2, 0x1000, 0x1001
_MAXIMIZED = 0x80
_STDERR = 2


class _DropEvent(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_uint32),
        ("timestamp", ctypes.c_uint32),
        ("file", ctypes.c_void_p),
        ("rest", ctypes.c_byte * 64),  # SDL writes an event of its largest kind
    )


class _SystemInfo(ctypes.Structure):
    _fields_ = (("version", ctypes.c_uint8 * 3), ("system", ctypes.c_int), ("handles", ctypes.c_size_t * 16))


def is_reachable() -> bool:
    return _library() is not None


@contextmanager
def libraries_silenced() -> Iterator[None]:
    """SDL's drivers print lines of their own when they find no device. The game says it once, itself."""
    with ExitStack() as undo:
        with suppress(OSError):  # a program without a console has no standard error
            original = os.dup(_STDERR)
            undo.callback(os.close, original)
            undo.callback(os.dup2, original, _STDERR)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, _STDERR)
            os.close(nowhere)
        yield


def wait_for_event(timeout_ms: int) -> None:
    """Sleep until an event is queued. pygame's own wait polls every millisecond; SDL's really sleeps."""
    if sdl := _library():
        sdl.SDL_WaitEventTimeout(None, timeout_ms)
        return
    deadline = time.perf_counter() + timeout_ms / 1000
    while time.perf_counter() < deadline and not pygame.event.peek():
        time.sleep(0.004)


def take_events() -> list[pygame.Event]:
    """Like `pygame.event.get`, which raises on a drop that is not UTF-8 and loses all the other events."""
    pygame.event.pump()
    drops, drop = [], _DropEvent()
    while (sdl := _library()) and sdl.SDL_PeepEvents(ctypes.byref(drop), 1, _GET, _DROP_FILE, _DROP_TEXT) > 0:
        raw = ctypes.string_at(drop.file)
        sdl.SDL_free(ctypes.c_void_p(drop.file))
        if drop.type == _DROP_FILE:
            drops.append(pygame.Event(pygame.DROPFILE, file=os.fsdecode(raw)))
        else:
            drops.append(pygame.Event(pygame.DROPTEXT, text=raw.decode(errors="replace")))
    return [*pygame.event.get(pump=False), *drops]


def flip_parts(window: pygame.Window, parts: list[pygame.Rect]) -> None:
    """Send only these rectangles to the screen."""
    if sdl := _library():
        rects = (ctypes.c_int * (4 * len(parts)))(*(number for part in parts for number in part))
        sdl.SDL_UpdateWindowSurfaceRects(_handle(sdl, window), rects, len(parts))
    else:
        window.flip()


def load_opengl() -> bool:
    """Return whether it works."""
    sdl = _library()
    return sdl is None or sdl.SDL_GL_LoadLibrary(None) == 0


def display_bounds() -> list[tuple[pygame.Rect, pygame.Rect]]:
    """Each display's place on the desktop, and the part that task bars leave. The primary is first."""
    displays, numbers = [], (ctypes.c_int * 4)()
    for index, size in enumerate(pygame.display.get_desktop_sizes()):
        bounds = usable = pygame.Rect((0, 0), size)
        if (sdl := _library()) and sdl.SDL_GetDisplayBounds(index, numbers) == 0:
            bounds = usable = pygame.Rect(*numbers)
            if sdl.SDL_GetDisplayUsableBounds(index, numbers) == 0:
                usable = pygame.Rect(*numbers)
        displays.append((bounds, usable))
    return displays


def frame_size(window: pygame.Window) -> tuple[int, int]:
    """The width of the window's left border, and the height of its title bar."""
    top, left = ctypes.c_int(), ctypes.c_int()
    if sdl := _library():
        sdl.SDL_GetWindowBordersSize(_handle(sdl, window), ctypes.byref(top), ctypes.byref(left), None, None)
    return left.value, top.value


def width_in_pixels(window: pygame.Window) -> int:
    """That of the window's surface, without making one."""
    if not (sdl := _library()):
        return window.get_surface().width
    width = ctypes.c_int()
    sdl.SDL_GL_GetDrawableSize(_handle(sdl, window), ctypes.byref(width), None)
    return width.value


def is_maximized(window: pygame.Window) -> bool:
    sdl = _library()
    return bool(sdl and sdl.SDL_GetWindowFlags(_handle(sdl, window)) & _MAXIMIZED)


def system_handles(window: pygame.Window) -> tuple[int, int] | None:
    """On X11 the display and the window. On Windows the window is the first."""
    info = _SystemInfo(version=pygame.get_sdl_version())
    if (sdl := _library()) and sdl.SDL_GetWindowWMInfo(_handle(sdl, window), ctypes.byref(info)):
        return info.handles[0], info.handles[1]
    return None


def _handle(sdl: ctypes.CDLL, window: pygame.Window) -> ctypes.c_void_p:
    return ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))


@cache
def _library() -> ctypes.CDLL | None:
    # On Windows a function is found only in its own library; elsewhere also through one that links to it.
    for path in (pygame.base.__file__, Path(pygame.__file__).with_name("SDL2.dll")):
        try:
            sdl = ctypes.CDLL(str(path))
            sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
        except (OSError, AttributeError):
            continue
        return sdl
    return None
