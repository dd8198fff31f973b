"""The bands above and below the play area: the strip of controls, and the message area.

Either can be hidden. A message then *floats*: in a wide window beside the menus, and in a narrow one below
the screen, where the window grows for it. So it still neither moves nor covers the squares.
"""

import pygame

from ..ui.theme import Theme
from ..ui.widgets.message_area import MessageArea
from ..ui.widgets.widget import Widget

LEAST_WIDTH = 264  # a message of a readable width
MENUS_WIDTH = 212
WIDE = 900  # a window in which a long message takes two or three lines beside the menus
STRIP_MARGIN = 3


class Bands:
    def __init__(self, strip: Widget, messages: MessageArea) -> None:
        self.shows_strip = self.shows_messages = True
        self._strip, self._messages = strip, messages

    @property
    def floating(self) -> bool:
        return not self.shows_messages and not self._messages.empty

    def least_width(self, theme: Theme) -> int:
        return theme.px(LEAST_WIDTH if self.shows_strip or self.shows_messages else MENUS_WIDTH)

    def height(self, theme: Theme, width: int) -> int:
        return (
            self._strip_height(theme, width) + self._messages.measure(theme, width)[1] * self.shows_messages
        )

    def extra_height(self, theme: Theme, width: int) -> int:
        return self._messages.height_of_text(theme, width) if self.floating and width < theme.px(WIDE) else 0

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> pygame.Rect:
        """Return the room that is left between them."""
        top, margin, bottom = self._strip_height(theme, rect.width), theme.px(STRIP_MARGIN), 0
        self._strip.place(theme, rect.move_to(height=max(top, 2 * margin)).inflate(-4 * margin, -2 * margin))
        for widget in self._strip.leaves():
            widget.visible = self.shows_strip
        if self.shows_messages:  # in a small window it takes no more than its share, and scrolls
            share = max(rect.height * 3 // 10, theme.row_height * 2)
            bottom = min(self._messages.measure(theme, rect.width)[1], share)
            place = rect.move_to(y=rect.bottom - bottom, height=bottom)
        elif extra := self.extra_height(theme, rect.width):
            place = rect.move_to(y=rect.bottom, height=extra).clamp(window)
        else:
            place = beside_menus.move_to(height=self._messages.height_of_text(theme, beside_menus.width))
        self._messages.place(theme, place)
        self._messages.visible = self.shows_messages or self.floating
        return rect.move_to(y=rect.y + top, height=max(rect.height - top - bottom, 0))

    def _strip_height(self, theme: Theme, width: int) -> int:
        margin = theme.px(STRIP_MARGIN)
        return (self._strip.measure(theme, width - 4 * margin)[1] + 2 * margin) * self.shows_strip
