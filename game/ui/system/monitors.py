"""The monitors: which one a window is on, how much of it is free, and how large things are drawn on it."""

from typing import NamedTuple

import pygame

from .sdl import display_bounds

# Room for the window's frame, and for a task bar where the system does not report one.
MARGIN_SIDE, MARGIN_TOP, TASK_BAR = 8, 36, 48
LARGEST_SCALE = 4


class Monitor(NamedTuple):
    bounds: pygame.Rect
    usable: pygame.Rect  # without the task bars
    scale: float

    @property
    def free(self) -> pygame.Rect:
        """Where the inside of a window may lie."""
        bottom = TASK_BAR if self.usable == self.bounds else MARGIN_SIDE
        side, top, bottom = (round(margin * self.scale) for margin in (MARGIN_SIDE, MARGIN_TOP, bottom))
        x, y, width, height = self.usable
        return pygame.Rect(x + side, y + top, width - 2 * side, height - top - bottom)

    def is_filled_by(self, window: pygame.Rect) -> bool:
        """As by a maximized window, whose new size may be reported before its new state."""
        across, down = self.usable.width - window.width, self.usable.height - window.height
        return 0 <= across <= MARGIN_SIDE and 0 <= down <= 2 * MARGIN_TOP * self.scale


def monitor_at(point: tuple[int, int] | None, desktop_scale: float) -> Monitor:
    """The nearest to a point, or else the primary. Where the player chose no scale, its size gives one."""
    displays = display_bounds()
    bounds, usable = min(displays, key=lambda each: _distance(each[0], point)) if point else displays[0]
    scale = desktop_scale if desktop_scale > 1 else min(bounds.size) / 1080
    # X11 has one work area for all monitors, and it may leave one of them out.
    return Monitor(bounds, usable.clip(bounds) or bounds, max(1, min(round(scale * 4) / 4, LARGEST_SCALE)))


def _distance(rect: pygame.Rect, point: tuple[int, int]) -> float:
    return pygame.Vector2(point).distance_to(pygame.Rect(point, (1, 1)).clamp(rect).topleft)
