"""A view onto something larger, with scrollbars. The board, lists, pages and dialogs all scroll by it.

An *axis* is 0 for across and 1 for down. In a list, each *row* is one line high.
"""

import pygame

from ..geometry import Point, Size
from ..shapes import clipped, draw_symbol
from ..system.input import LEFT, Input, InputKind
from ..theme import Theme

BAR_WIDTH = 16
LINES_PER_NOTCH = 3
REPEAT_DELAY_STEPS, REPEAT_STEPS = 20, 3
_ARROWS = (("left", "right"), ("up", "down"))


def size_with_bars(theme: Theme, content: Size, limit: Size) -> Size:
    """The room that content takes within a limit, with whichever bars it then needs."""
    across, down = _needed_bars(theme, content, limit)
    return min(content[0] + down, limit[0]), min(content[1] + across, limit[1])


def key_steps(line: int, page: int, whole: int) -> dict[str, int]:
    """How far each key moves down a list or a text."""
    return {"Up": -line, "Down": line, "PageUp": -page, "PageDown": page, "Home": -whole, "End": whole}


def _needed_bars(theme: Theme, content: Size, room: Size) -> Size:
    """The thickness of the bar on each axis, 0 if it has none. One bar can make the other necessary."""
    bar = theme.px(BAR_WIDTH)
    across = bar * (content[0] > room[0])
    down = bar * (content[1] > room[1] - across)
    return bar * (content[0] > room[0] - down), down


class Scroller:
    def __init__(self) -> None:
        self.offset = [0, 0]
        self.view = pygame.Rect(0, 0, 0, 0)
        self._content: Size = (0, 0)
        self._line = 1
        self._bars: dict[int, pygame.Rect] = {}
        self._held: tuple[int, str] | None = None  # an axis, and the part of its bar
        self._pointer: Point = (0, 0)
        self._grip = 0  # where the thumb was taken, from its start
        self._steps_held = 0

    @property
    def origin(self) -> Point:
        """Where the content's top left corner is in the window."""
        return self.view.x - self.offset[0], self.view.y - self.offset[1]

    @property
    def state(self) -> object:
        """Equal for as long as it looks the same."""
        return self.view, self._content, self.origin, self._held

    @property
    def scrolls(self) -> bool:
        return bool(self._bars)

    @property
    def held(self) -> bool:
        return self._held is not None

    @property
    def moving(self) -> bool:
        return self._held is not None and self._held[1] != "thumb"

    def arrange(self, theme: Theme, area: pygame.Rect, content: Size, line: int) -> None:
        across, down = _needed_bars(theme, content, area.size)
        self._theme, self._content, self._line = theme, content, line
        self.view = view = pygame.Rect(
            area.topleft, (max(area.width - down, 0), max(area.height - across, 0))
        )
        bars = (
            pygame.Rect(view.bottomleft, (view.width, across)),
            pygame.Rect(view.topright, (down, view.height)),
        )
        self._bars = {axis: bar for axis, bar in enumerate(bars) if bar}
        if self._held and self._held[0] not in self._bars:
            self._held = None
        self.scroll(0, 0)

    def scroll(self, across: int, down: int) -> None:
        self.offset = [
            max(0, min(self.offset[axis] + by, self._range(axis))) for axis, by in enumerate((across, down))
        ]

    def reveal(self, rect: pygame.Rect) -> None:
        """Scroll as little as brings a rectangle of the window into view."""
        view = self.view
        self.scroll(
            min(rect.left - view.left, max(0, rect.right - view.right)),
            min(rect.top - view.top, max(0, rect.bottom - view.bottom)),
        )

    def row_at(self, y: int) -> int:
        return (y - self.origin[1]) // self._line

    def row_rect(self, index: int) -> pygame.Rect:
        return self.view.move_to(y=self.origin[1] + index * self._line, height=self._line)

    def rows_in_view(self, count: int) -> range:
        return range(self.row_at(self.view.top), min(self.row_at(self.view.bottom - 1) + 1, count))

    def handle(self, event: Input) -> bool:
        """Take the wheel, and the pointer while it works a bar."""
        if event.kind is InputKind.WHEEL:
            across, down = (notches * LINES_PER_NOTCH * self._line for notches in event.delta)
            self.scroll(*((across, down) if self._range(1) else (across + down, 0)))
            return bool(self._bars)
        if self._held:
            return self._handle_held(event, *self._held)
        axis = next((axis for axis, bar in self._bars.items() if bar.collidepoint(event.pos)), None)
        if event.kind is not InputKind.PRESS or axis is None:
            return False
        if event.button == LEFT:
            self._pointer, self._steps_held = event.pos, 0
            self._held = axis, self._part_at(axis)
            self._grip = event.pos[axis] - self._parts(axis)["thumb"][axis]
            self._nudge(*self._held)
        return True

    def handle_reading(self, event: Input) -> bool:
        """Also take what scrolls a page of text: the keys, and a finger's drag."""
        if self.handle(event):
            return True
        if event.kind is InputKind.MOTION and event.touch:
            self.scroll(-event.delta[0], -event.delta[1])
            return True
        keys = key_steps(self._line, self.view.height - self._line, self._content[1])
        self.scroll(0, keys.get(event.key, 0))
        return event.key in keys

    def step(self) -> None:
        self._steps_held += 1
        if self._held and self._steps_held >= REPEAT_DELAY_STEPS and self._steps_held % REPEAT_STEPS == 0:
            self._nudge(*self._held)

    def draw(self, surface: pygame.Surface) -> None:
        for axis, bar in self._bars.items():
            with clipped(surface, bar):  # which may be too short for its parts
                self._draw_bar(surface, axis, bar)

    def _draw_bar(self, surface: pygame.Surface, axis: int, bar: pygame.Rect) -> None:
        theme, colors, parts = self._theme, self._theme.colors, self._parts(axis)
        if theme.modern:
            fill = colors.accent if self._held == (axis, "thumb") else colors.faint
            theme.selection(surface, parts["thumb"].inflate(-theme.px(10), -theme.px(10)), fill)
        else:
            surface.fill(colors.sunken, bar)
            for name, part in parts.items():
                fill = colors.rule if self._held == (axis, name) else colors.button
                theme.box(surface, part, fill, colors.faint, 2)
        ink = colors.faint if theme.modern else colors.text
        for name, arrow in zip(("less", "more"), _ARROWS[axis], strict=True):
            draw_symbol(surface, arrow, ink, theme.px(8), parts[name].center)

    def _range(self, axis: int) -> int:
        return max(0, self._content[axis] - self.view.size[axis])

    def _handle_held(self, event: Input, axis: int, part: str) -> bool:
        if event.kind is InputKind.CANCEL or event.releases(LEFT):
            self._held = None
        elif event.kind is InputKind.MOTION:
            self._pointer = event.pos
            if part == "thumb":
                start, travel, _ = self._track(axis)
                self.offset[axis] = round(
                    (event.pos[axis] - self._grip - start) * self._range(axis) / max(travel, 1)
                )
                self.scroll(0, 0)
        return event.kind not in (InputKind.KEY, InputKind.TEXT)

    def _nudge(self, axis: int, part: str) -> None:
        """Scroll for an arrow or the track, as long as the pointer is still on it."""
        if self._bars[axis].collidepoint(self._pointer) and self._part_at(axis) == part:
            page = max(self.view.size[axis] - self._line, self._line)
            by = {"less": -self._line, "more": self._line, "page less": -page, "page more": page}.get(part, 0)
            self.scroll(*((0, by) if axis else (by, 0)))

    def _part_at(self, axis: int) -> str:
        parts = self._parts(axis)
        paging = "page less" if self._pointer[axis] < parts["thumb"][axis] else "page more"
        return next((name for name, part in parts.items() if part.collidepoint(self._pointer)), paging)

    def _track(self, axis: int) -> tuple[int, int, int]:
        """Where the thumb starts from, how far it can travel, and its length."""
        bar = self._bars[axis]
        arrow = bar.size[1 - axis]
        length = max(bar.size[axis] - 2 * arrow, 0)
        thumb = min(length, max(arrow, length * self.view.size[axis] // self._content[axis]))
        return bar[axis] + arrow, length - thumb, thumb

    def _parts(self, axis: int) -> dict[str, pygame.Rect]:
        bar = self._bars[axis]
        arrow = bar.size[1 - axis]
        start, travel, thumb = self._track(axis)

        def span(begin: int, length: int) -> pygame.Rect:
            return bar.move_to(y=begin, height=length) if axis else bar.move_to(x=begin, width=length)

        return {
            "less": span(bar[axis], arrow),
            "more": span(bar[axis] + bar.size[axis] - arrow, arrow),
            "thumb": span(start + travel * self.offset[axis] // max(self._range(axis), 1), thumb),
        }
