"""What the desktop's events mean: whether the window can be seen, and when it must be laid out again."""

import pygame

from .window import Window

SECOND_LOOK_MS = 50  # a window that is put on another workspace may lose the focus first
_REDRAWN = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWDISPLAYCHANGED)
_PLACED = (*_REDRAWN, pygame.WINDOWMOVED, pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED)
_SHOWN = (
    pygame.WINDOWSHOWN,
    pygame.WINDOWRESTORED,
    pygame.WINDOWMAXIMIZED,
    pygame.MOUSEBUTTONDOWN,
    pygame.KEYDOWN,
)


class WindowEvents:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._minimized = self._focused = self._exposed = False
        self._second_look_at = 0

    @property
    def hidden(self) -> bool:
        return self._minimized or self._window.native.out_of_sight

    def handle(self, event: pygame.Event, now: int) -> bool:
        """Return whether all of the window must be laid out and drawn again."""
        window, kind = self._window, event.type
        # A window is also reported hidden once before it is first shown.
        if kind == pygame.WINDOWMINIMIZED or (kind == pygame.WINDOWHIDDEN and self._exposed):
            self._minimized = True
        elif kind in _SHOWN:
            self._minimized = window.native.out_of_sight = False
        elif kind == pygame.WINDOWFOCUSGAINED:
            self._focused, window.native.out_of_sight = True, False
        elif kind == pygame.WINDOWFOCUSLOST:
            self._focused, self._second_look_at = False, now + SECOND_LOOK_MS
        window.native.follow_event(kind, self._focused)
        changed = kind in _PLACED and not self._minimized and window.follow_desktop()
        self._exposed |= kind == pygame.WINDOWEXPOSED
        return changed or kind in _REDRAWN

    def look(self) -> None:
        """A window without the focus may have gone to another workspace with no event to say so."""
        if self._exposed and not self._focused:
            self._window.native.check_visibility()

    def idle_ms(self, now: int, longest: int) -> int:
        return min(self._second_look_at - now, longest) if now < self._second_look_at else longest
