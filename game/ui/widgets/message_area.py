"""The text under the board. Its height depends on its width alone, so a message never moves the board."""

from collections.abc import Callable, Sequence

import pygame

from ...core.highlights import NO_HIGHLIGHTS, Highlights
from ...core.text import sentences, translated
from ..geometry import Size
from ..shapes import clipped
from ..system.input import LEFT, Input, InputKind
from ..theme import Theme
from .message import Headline, Link, Message, run_together
from .message_layout import Layout, Line, LinkText
from .scrolling import BAR_WIDTH, Scroller
from .widget import Widget

USUAL_LENGTH = 215  # characters that fit without scrolling, allowing for ragged line ends
FEWEST_LINES, MOST_LINES = 3, 6
WIDE_CARD = 620  # in a narrower one, the buttons need a line of their own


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
        self.has_cards = False  # it keeps the room for one; or else a result is running text
        self._request = request
        self._lines: Sequence[Line] = ()
        self._pressed = ""
        self._chosen = 0  # the link that the keys act on

    @property
    def current(self) -> LinkText | None:
        return self.children[self._chosen % len(self.children)] if self.children else None

    @property
    def state(self) -> object:
        """Equal for as long as it looks the same."""
        return self._shown, self.notice, self.scroller.state, self._pressed

    def say(
        self,
        text: str,
        links: Sequence[Link] = (),
        highlights: Highlights = NO_HIGHLIGHTS,
        *,
        warning: bool = False,
        headline: Headline | None = None,
    ) -> None:
        # A verdict that comes late must not take the keys to another button.
        kept = self.current.link if self.current and headline and headline == self.message.headline else None
        self.message, self.scroller.offset = Message(text, links, highlights, warning, headline), [0, 0]
        self._chosen = links.index(kept) if kept and kept in links else 0

    def measure(self, theme: Theme, width: int) -> Size:
        needed = -(-USUAL_LENGTH * theme.px(6) // max(width - 2 * theme.gap, 1))
        height = theme.font.height * max(FEWEST_LINES, min(needed, MOST_LINES)) + theme.gap
        rows = (1 if width >= theme.px(WIDE_CARD) else 2) if self.has_cards else 0
        return width, height + rows * (theme.row_height + theme.px(4))

    @property
    def empty(self) -> bool:
        return not (self._shown.words or self.notice)

    def height_of_text(self, theme: Theme, width: int) -> int:
        """The least height that shows the present message."""
        height = Layout(theme, width - 2 * theme.gap, self.notice, self._shown, 0).height
        return min(max(height, theme.font.height), 2 * MOST_LINES * theme.font.height) + theme.gap

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        inside, message = rect.inflate(-2 * max(theme.gap, self.indent), -theme.gap), self._shown
        if message.headline:
            inside.inflate_ip(-theme.px(2), -theme.px(6))
        self.name = sentences(self.notice, message.words)
        layout = Layout(theme, inside.width, self.notice, message, inside.height)
        if layout.height > inside.height:  # line breaks are given up before it must scroll
            message = message._replace(text=run_together(translated(message.text)))
            layout = Layout(theme, inside.width, self.notice, message, inside.height)
        self.focusable = layout.height > inside.height or bool(layout.links)  # to scroll, or to follow a link
        if layout.height > inside.height:
            layout = Layout(theme, inside.width - theme.px(BAR_WIDTH + 4), self.notice, message, 0)
        self.scroller.arrange(theme, inside, (0, layout.height), theme.font.height)
        self._lines, self.children, self._inside = layout.lines, layout.links, inside
        for link in self.children:
            link.rect.move_ip(self.scroller.origin)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, (left, top) = self.theme, self.theme.colors, self.scroller.origin
        surface.fill(colors.chrome, self.rect)
        if headline := self._shown.headline:
            edge = {"won": colors.safe, "record": colors.guess, "lost": colors.rule}[headline.tone]
            theme.box(surface, self._inside.inflate(theme.px(12), theme.px(8)), colors.paper, edge, 5)
        with clipped(surface, self.scroller.view):
            for face, text, ink, (x, y) in self._lines:
                face.draw(surface, text, ink, topleft=(left + x, top + y))
            for link in self.children:
                link.sunken = link.link.command == self._pressed
                link.draw(surface, False)
        self.scroller.draw(surface)
        if focused and self.current and self.scroller.view.contains(self.current.rect):
            theme.focus_mark(surface, self.current.rect.inflate(theme.px(4), theme.px(4)))
        elif focused:
            theme.focus_mark(surface, self.rect.inflate(-theme.px(4), -theme.px(4)))

    def handle(self, event: Input) -> bool:
        if self.current and event.key in ("Enter", "Space"):
            self._request(self.current.link.command)
            return True
        if len(self.children) > 1 and event.key in ("Left", "Right"):
            self._chosen += 1 if event.key == "Right" else -1
            assert self.current
            self.scroller.reveal(self.current.rect)
            return True
        pressed = self._pressed
        if event.kind in (InputKind.RELEASE, InputKind.CANCEL):
            self._pressed = ""
        if self.scroller.handle_reading(event):
            return True
        command = self._command_at(event)
        if event.presses(LEFT):
            self._pressed = command
        elif event.releases(LEFT) and command and command == pressed:
            self._request(command)
            return True
        return False

    @property
    def _shown(self) -> Message:
        message = self.message if self.message.text or self.message.headline else self.caption
        if not message.links and any(link.note for link in self.caption.links):
            return message._replace(links=self.caption.links)  # tiles stay under a passing remark
        if message.headline and not self.has_cards:
            return message._replace(text=f"{translated(message.words)}\n", headline=None)
        return message

    def _command_at(self, event: Input) -> str:
        """A finger is less precise than a pointer, so a near miss counts too."""
        under = (
            link.link.command
            for reach in (0, self.theme.gap)
            for link in reversed(self.children)
            if link.rect.inflate(reach, reach).collidepoint(event.pos)
        )
        return next(under, "")
