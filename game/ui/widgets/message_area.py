"""The text under the board. Its height depends on its width alone, so a message never moves the board."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import pygame

from ...core.highlights import NO_HIGHLIGHTS, Highlights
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
    command: str  # its id


class Message(NamedTuple):
    text: str = ""
    links: Sequence[Link] = ()
    highlights: Highlights = NO_HIGHLIGHTS  # the squares that it speaks of
    warning: bool = False


class Say(Protocol):
    """A screen's `say`, which is all that its helpers get of it."""

    def __call__(
        self, text: str, links: Sequence[Link] = ..., highlights: Highlights = ..., *, warning: bool = ...
    ) -> None: ...


class LinkText(Widget):
    role = "link"

    def __init__(self, link: Link, rect: pygame.Rect) -> None:
        (self.name, self.command), self.rect = link, rect


class MessageArea(Widget):
    role = "status"

    def __init__(self, request: Callable[[str], None]) -> None:
        """`request` takes the command of a link that is clicked."""
        self.scroller: Scroller = Scroller()
        self.children: list[LinkText] = []
        self.message = Message()
        self.caption = Message()  # shown while there is no message
        self.indent = 0  # on both sides
        self.notice = ""  # a lasting warning, shown above the other messages
        self._request = request
        self._lines: Sequence[str] = ()
        self._pressed = ""
        self._chosen = 0  # the link that the keys act on

    @property
    def current(self) -> LinkText | None:
        return self.children[self._chosen % len(self.children)] if self.children else None

    def say(
        self,
        text: str,
        links: Sequence[Link] = (),
        highlights: Highlights = NO_HIGHLIGHTS,
        *,
        warning: bool = False,
    ) -> None:
        self.message, self.scroller.offset = Message(text, links, highlights, warning), [0, 0]
        self._chosen = 0

    def measure(self, theme: Theme, width: int) -> Size:
        needed = -(-USUAL_LENGTH * theme.px(6) // max(width - 2 * theme.gap, 1))
        return width, theme.font.height * max(FEWEST_LINES, min(needed, MOST_LINES)) + theme.gap

    @property
    def empty(self) -> bool:
        return not (self.message.text or self.caption.text or self.notice)

    def height_of_text(self, theme: Theme, width: int) -> int:
        """The least height that shows the present message."""
        self.theme, (text, links, *_) = theme, self.message
        return (
            min(self._flow(text, links, width - 2 * theme.gap), 2 * MOST_LINES * theme.font.height)
            + theme.gap
        )

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        inside = rect.inflate(-2 * max(theme.gap, self.indent), -theme.gap)
        text, links, *_ = self.message if self.message.text else self.caption
        self.name = f"{self.notice} {text}".strip()
        height = self._flow(text, links, inside.width)
        run_on = text.replace("\n", " ")  # line breaks are given up before it must scroll
        if height > inside.height:
            height = self._flow(run_on, links, inside.width)
        self.focusable = height > inside.height or bool(links)  # so that keys can scroll or follow a link
        if height > inside.height:
            height = self._flow(run_on, links, inside.width - theme.px(BAR_WIDTH + 4))
        self.scroller.arrange(theme, inside, (0, height), theme.font.height)
        for link in self.children:
            link.rect.move_ip(self.scroller.origin)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, (left, top) = self.theme, self.theme.colors, self.scroller.origin
        surface.fill(colors.chrome, self.rect)
        with clipped(surface, self.scroller.view):
            for number, line in enumerate(self._lines):
                ink = colors.warning if self.message.warning or number < self._notice_lines else colors.text
                theme.font.draw(surface, line, ink, topleft=(left, top + number * theme.font.height))
            for link in self.children:
                rect = theme.font.draw(surface, link.name, colors.link, topleft=link.rect.topleft)
                surface.fill(colors.link, rect.move_to(y=link.rect.bottom - 2 * theme.line, h=theme.line))
        self.scroller.draw(surface)
        if focused and self.current and self.scroller.view.contains(self.current.rect):
            theme.focus_mark(surface, self.current.rect.inflate(theme.px(4), 0))
        elif focused:
            theme.focus_mark(surface, self.rect.inflate(-theme.px(4), -theme.px(4)))

    def handle(self, event: Input) -> bool:
        if self.current and event.key in ("Enter", "Space"):
            self._request(self.current.command)
            return True
        if len(self.children) > 1 and event.key in ("Left", "Right"):
            self._chosen += 1 if event.key == "Right" else -1
            return True
        if self.scroller.handle_reading(event):
            return True
        reach = self.theme.gap  # a finger is less precise than a pointer
        under = (link for link in self.children if link.rect.inflate(reach, reach).collidepoint(event.pos))
        command = next((link.command for link in under), "")
        if event.presses(LEFT):
            self._pressed = command
        elif event.releases(LEFT) and command and command == self._pressed:
            self._request(command)
            return True
        return False

    def _flow(self, text: str, links: Sequence[Link], width: int) -> int:
        """Wrap the text and put the links after it, on one line if they fit. Return the height."""
        font, space = self.theme.font, self.theme.px(12)
        notice = font.wrap(self.notice, width) if self.notice else ()
        self._lines, self._notice_lines = notice + font.wrap(text, width), len(notice)
        x = font.width(self._lines[-1]) + space * bool(self._lines[-1])
        y = (len(self._lines) - 1) * font.height
        widths = [font.width(link.text) for link in links]
        self.children = []
        for number, link in enumerate(links):
            needed = widths[number] if number else sum(widths) + space * (len(widths) - 1)
            if x + needed > width:
                x, y = 0, y + font.height
            self.children.append(LinkText(link, pygame.Rect(x, y, widths[number], font.height)))
            x += widths[number] + space
        return y + font.height
