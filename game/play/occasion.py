"""What a feature adds to a game that it set, such as a daily board or a race."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from ..ui.widgets.widget import Widget


class Occasion(NamedTuple):
    """What is said of the game. While it has questions to ask, the game is at stake."""

    label: str  # in the strip
    welcome: str  # when it is resumed
    before_giving_up: str = ""
    before_aid: str = ""


class Companion:
    """What goes along with the game for as long as it is shown. This one is a plain game's: nothing."""

    bars: Sequence[Widget] = ()  # above the board
    cover = ""  # what the hidden board says in place of "Paused"

    def update(self, now: int) -> bool:
        """Return whether the bars or the cover have changed."""
        return False

    def idle_ms(self, now: int) -> int | None:
        return None

    def draw_changes(self, surface: pygame.Surface) -> list[pygame.Rect]:
        return []
