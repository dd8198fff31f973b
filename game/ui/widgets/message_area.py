"""The text under the board. Its height depends on its width alone, so a message never moves the board."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from ..geometry import Size
from ..shapes import clipped
from ..system.input import LEFT, Input
from ..theme import Theme
from .scrolling import BAR_WIDTH, Scroller
from .widget import Widget

USUAL_LENGTH = 215  # characters that fit without scrolling, allowing for ragged line ends
FEWEST_LINES, MOST_LINES = 3, 6


class Link(NamedTuple):
    text: str
    action: Callable[[], object]


class Message(NamedTuple):
    text: str = ""
    links: Sequence[Link] = ()
    warning: bool = False


class MessageArea(Widget):
    def __init__(self) -> None:
        self.scroller: Scroller = Scroller()
        self.message = Message()
        self.notice = ""  # trouble, which stays above the messages that come and go
        self._lines: Sequence[str] = ()
        self._links: list[tuple[Link, pygame.Rect]] = []  # placed from the text's top left corner
        self._pressed: Link | None = None

    def show(self, message: Message) -> None:
        self.message, self.scroller.offset = message, [0, 0]

    def measure(self, theme: Theme, width: int) -> Size:
        needed = -(-USUAL_LENGTH * theme.px(6) // max(width - 2 * theme.gap, 1))
        return width, theme.font.height * max(FEWEST_LINES, min(needed, MOST_LINES)) + theme.gap

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        inside = rect.inflate(-2 * theme.gap, -theme.gap)
        height = self._flow(self.message.text, inside.width)
        run_on = self.message.text.replace("\n", " ")  # line breaks are given up before it must scroll
        if height > inside.height:
            height = self._flow(run_on, inside.width)
        self.focusable = height > inside.height  # so that the keyboard can scroll it
        if self.focusable:
            height = self._flow(run_on, inside.width - theme.px(BAR_WIDTH + 4))
        self.scroller.arrange(theme, inside, (0, height), theme.font.height)

    def links(self) -> list[tuple[Link, pygame.Rect]]:
        return [(link, rect.move(self.scroller.origin)) for link, rect in self._links]

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colours, (left, top) = self.theme, self.theme.colours, self.scroller.origin
        surface.fill(colours.chrome, self.rect)
        with clipped(surface, self.scroller.view):
            for number, line in enumerate(self._lines):
                ink = colours.warning if self.message.warning or number < self._notice_lines else colours.text
                theme.font.draw(surface, line, ink, topleft=(left, top + number * theme.font.height))
            for link, rect in self.links():
                theme.font.draw(surface, link.text, colours.link, topleft=rect.topleft)
                surface.fill(colours.link, (rect.left, rect.bottom - 2 * theme.line, rect.width, theme.line))
        self.scroller.draw(surface)
        if focused:
            theme.focus_mark(surface, self.rect.inflate(-theme.px(4), -theme.px(4)))

    def handle(self, event: Input) -> bool:
        if self.scroller.handle_reading(event):
            return True
        reach = self.theme.gap  # a finger is blunter than the text
        link = next(
            (link for link, rect in self.links() if rect.inflate(reach, reach).collidepoint(event.pos)), None
        )
        if event.presses(LEFT):
            self._pressed = link
        elif event.releases(LEFT) and link and self._pressed and link.text == self._pressed.text:
            link.action()
            return True
        return False

    def _flow(self, text: str, width: int) -> int:
        """Wrap the text and put the links after it, on one line if they fit. Return the height."""
        font, space = self.theme.font, self.theme.px(12)
        notice = font.wrap(self.notice, width) if self.notice else ()
        self._lines, self._notice_lines = notice + font.wrap(text, width), len(notice)
        x, y = (
            font.width(self._lines[-1]) + space * bool(self._lines[-1]),
            (len(self._lines) - 1) * font.height,
        )
        widths = [font.width(link.text) for link in self.message.links]
        self._links = []
        for number, link in enumerate(self.message.links):
            needed = widths[number] if number else sum(widths) + space * (len(widths) - 1)
            if x + needed > width:
                x, y = 0, y + font.height
            self._links.append((link, pygame.Rect(x, y, widths[number], font.height)))
            x += widths[number] + space
        return y + font.height
