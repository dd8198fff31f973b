"""The bands above and below the play area: the strip of controls, and the message area.

Either band can be hidden. A message then *floats*: in a wide window beside the menus, and in a narrow one
below the screen, where the window grows for it. So it still neither moves nor covers the squares.
A panel may stand to the right of the bands and the play area, or under them in a narrow window.
"""

import pygame

from ..ui.geometry import Size
from ..ui.theme import Theme
from ..ui.widgets.layout import Group
from ..ui.widgets.message_area import WIDE_CARD, MessageArea
from ..ui.widgets.widget import Widget

LEAST_WIDTH = 264  # a message of a readable width
CARDS_WIDTH = 320  # a result with its buttons, and the game's strip in two lines
MENUS_WIDTH = 212
WIDE = 900  # a window in which a long message takes two or three lines beside the menus
FEWEST_LINES_WIDTH = 500
STRIP_MARGIN = 3
SCREEN_PER_MESSAGE = 3  # the least ratio of their heights


class Bands:
    def __init__(self, strip: Widget, messages: MessageArea) -> None:
        self.shows_strip = self.shows_messages = True
        self._strip, self._messages = strip, messages
        self.side = Group()  # holds the panel, if there is one
        self.above = Group()  # holds what stands between the strip and the play area, if anything does

    def side_size(self, theme: Theme) -> Size:
        return next((panel.measure(theme, 0) for panel in self.side.children), (0, 0))

    @property
    def floating(self) -> bool:
        return not self.shows_messages and not self._messages.empty

    def widths(self, theme: Theme, limit: int) -> list[int]:
        """For the screen to have at least, the best first. A wider one gives a message fewer lines."""
        least = self._least_width(theme)
        return [min(round(least * factor), limit) for factor in (1, 1.25, 1.5, 1.9)]

    def least_height(self, theme: Theme, width: int) -> int:
        """Of a screen in which the message area has its full height."""
        return round(self._messages.measure(theme, width)[1] * SCREEN_PER_MESSAGE) * self.shows_messages

    def _least_width(self, theme: Theme) -> int:
        if not (self.shows_strip or self.shows_messages):
            return theme.px(MENUS_WIDTH)
        strip = (self._strip.wanted_width(theme) + 4 * theme.px(STRIP_MARGIN)) * self.shows_strip
        return max(theme.px(CARDS_WIDTH if self._messages.has_cards else LEAST_WIDTH), strip)

    def height(self, theme: Theme, size: Size) -> int:
        """What both take from a screen of this size."""
        above = sum(bar.measure(theme, size[0])[1] for bar in self.above.children)
        return self._strip_height(theme, size[0]) + above + self._messages_height(theme, size)

    def extra_height(self, theme: Theme, width: int) -> int:
        return self._messages.height_of_text(theme, width) if self.floating and width < theme.px(WIDE) else 0

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> pygame.Rect:
        """Return the room that is left between them."""
        whole, width = rect, rect.width - self.side_size(theme)[0]
        if self.side.children and width < theme.px(LEAST_WIDTH) and rect.height > rect.width:
            rect = rect.move_to(height=rect.height * 3 // 5)
            self.side.place(theme, whole.move_to(y=rect.bottom, height=whole.height - rect.height))
        else:
            rect = rect.move_to(width=max(width, rect.width // 2))
            self.side.place(theme, whole.move_to(x=rect.right, width=whole.width - rect.width))
        for panel in self.side.children:
            panel.place(theme, self.side.rect)
        top, bottom = self._strip_height(theme, rect.width), self._messages_height(theme, rect.size)
        margin = theme.px(STRIP_MARGIN)
        self._strip.place(theme, rect.move_to(height=max(top, 2 * margin)).inflate(-4 * margin, -2 * margin))
        for widget in self._strip.leaves():
            widget.visible = self.shows_strip
        for bar in self.above.children:
            bar.place(theme, rect.move_to(y=rect.y + top, height=bar.measure(theme, rect.width)[1]))
            top += bar.rect.height
        if self.shows_messages:
            place = rect.move_to(y=rect.bottom - bottom, height=bottom)
        elif extra := self.extra_height(theme, whole.width):
            place = whole.move_to(y=rect.bottom, height=extra).clamp(window)
        else:
            place = beside_menus.move_to(height=self._messages.height_of_text(theme, beside_menus.width))
        self._messages.place(theme, place)
        self._messages.visible = self.shows_messages or self.floating
        return rect.move_to(y=rect.y + top, height=max(rect.height - top - bottom, 0))

    def align_with(self, theme: Theme, frame: pygame.Rect) -> None:
        """In a wide window a message begins under the board, as far as it then still fits."""
        messages = self._messages
        needed = max(frame.width, theme.px(WIDE_CARD if messages.has_cards else FEWEST_LINES_WIDTH))
        indent = max(messages.rect.width - needed, 0) // 2 if self.shows_messages else 0
        if indent != messages.indent:
            messages.indent = indent
            messages.place(theme, messages.rect)

    def _messages_height(self, theme: Theme, size: Size) -> int:
        """In a short window it takes no more than its share, in whole lines, and scrolls."""
        lines = max(int(size[1] / SCREEN_PER_MESSAGE) // theme.font.height, 2)
        share = lines * theme.font.height + theme.gap
        return min(self._messages.measure(theme, size[0])[1], share) * self.shows_messages

    def _strip_height(self, theme: Theme, width: int) -> int:
        margin = theme.px(STRIP_MARGIN)
        return (self._strip.measure(theme, width - 4 * margin)[1] + 2 * margin) * self.shows_strip
