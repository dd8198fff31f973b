"""An explanation, one slide at a time: a sentence in the message area and its squares on the board."""

from __future__ import annotations

from collections.abc import Sequence

from ..coach.slides import Slide
from ..ui.widgets.message_area import Link
from .base import Screen


class Walkthrough:
    def __init__(self, screen: Screen, slides: list[Slide], key: str, links: Sequence[Link] = ()) -> None:
        """`key` is the shortcut that its owner binds to `advance`, if any."""
        self._screen, self._slides, self._key, self._links = screen, slides, key, links
        self._shown = -1

    def advance(self) -> None:
        """Show the next slide, or after the last the first again."""
        self._shown = (self._shown + 1) % len(self._slides)
        text, highlights, onward = self._slides[self._shown]
        label = f"{onward} ({self._key})" if self._key else onward
        more = [Link(label, self.advance)] if self._shown < len(self._slides) - 1 else []
        self._screen.say(text, [*more, *self._links], highlights)
