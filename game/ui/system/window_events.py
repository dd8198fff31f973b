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
        self._minimized = self._elsewhere = self._focused = self._exposed = False
        self._second_look_at = 0

    @property
    def hidden(self) -> bool:
        return self._minimized or self._elsewhere

    def handle(self, event: pygame.Event, now: int) -> bool:
        """Return whether all of the window must be laid out and drawn again."""
        window, kind = self._window, event.type
        # A window is also reported hidden once before it is first shown.
        if kind == pygame.WINDOWMINIMIZED or (kind == pygame.WINDOWHIDDEN and self._exposed):
            self._minimized = True
        elif kind in _SHOWN:
            self._minimized = self._elsewhere = False
        elif kind == pygame.WINDOWFOCUSGAINED:
            self._focused, self._elsewhere = True, False
        elif kind == pygame.WINDOWFOCUSLOST:
            self._focused, self._second_look_at = False, now + SECOND_LOOK_MS
        if window.on_wayland:
            self._follow_attention(kind)
        changed = kind in _PLACED and not self._minimized and window.follow_desktop()
        self._exposed |= kind == pygame.WINDOWEXPOSED
        return changed or kind in _REDRAWN

    def look(self) -> None:
        """No event tells of another workspace under i3, so a window without the focus has to ask."""
        if self._exposed and not self._focused and not self._window.on_wayland:
            self._elsewhere = self._window.withdrawn

    def idle_ms(self, now: int, longest: int) -> int:
        return min(self._second_look_at - now, longest) if now < self._second_look_at else longest

    def _follow_attention(self, kind: int) -> None:
        """Wayland tells of no minimizing, so a window without the focus counts as out of sight.

        A pointer on it shows that it is not. The board is then back before the click that gives it the focus.
        """
        if kind in (pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE):
            self._elsewhere = not self._focused
        elif kind in (pygame.WINDOWENTER, pygame.MOUSEMOTION):
            self._elsewhere = False
