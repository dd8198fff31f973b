"""The few SDL functions that pygame does not offer. Each has a slower way for where SDL cannot be reached."""

import ctypes
import time
from functools import cache
from pathlib import Path

import pygame


def wait_for_event(timeout_ms: int) -> None:
    """Sleep until an event is queued. pygame's own wait polls every millisecond; SDL's really sleeps."""
    if sdl := _library():
        sdl.SDL_WaitEventTimeout(None, timeout_ms)
        return
    deadline = time.perf_counter() + timeout_ms / 1000
    while time.perf_counter() < deadline and not pygame.event.peek():
        time.sleep(0.004)


def flip_parts(window: pygame.Window, parts: list[pygame.Rect]) -> None:
    """Send only these rectangles to the screen."""
    if sdl := _library():
        rects = (ctypes.c_int * (4 * len(parts)))(*(number for part in parts for number in part))
        sdl.SDL_UpdateWindowSurfaceRects(_handle(sdl, window), rects, len(parts))
    else:
        window.flip()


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
