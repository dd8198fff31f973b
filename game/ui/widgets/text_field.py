"""A line of text that the player edits."""

from collections.abc import Callable

import pygame

from ...core.printable import printable
from ..geometry import Size
from ..shapes import clipped
from ..system.clipboard import copy_text, pasted_text
from ..system.input import LEFT, Input, InputKind
from ..text_direction import runs_right_to_left
from ..theme import Theme
from .widget import Widget


class TextField(Widget):
    """The selection runs from `_anchor` to `caret`. With no `width` it stretches.

    What an input method is composing is part of `text`, so a click on OK does not lose the last syllable.
    """

    role = "text field"
    focusable = True

    def __init__(
        self,
        name: str,
        text: str = "",
        *,
        width: int = 0,
        longest: int = 1000,
        changed: Callable[[], object] | None = None,
    ) -> None:
        self.name, self.stretches = name, not width
        self._width, self._longest, self._changed = width, longest, changed
        self._scroll = 0
        self._dragging = False
        self.set(text)

    def set(self, text: str) -> None:
        """Replace the text and select it, so that typing replaces it in turn."""
        self.text, self._anchor, self.caret = text, 0, len(text)
        self._composed = 0  # how many characters before the caret the input method may still replace

    def end_composition(self) -> None:
        self._composed = 0

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(self._width or 60), theme.row_height

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, font, inside = self.theme, self.theme.colors, self.theme.font, self._inside
        theme.box(surface, self.rect, colors.paper, colors.accent if focused else colors.faint)
        caret = font.caret_x(self.text, self.caret)
        self._scroll = max(caret - inside.width + theme.line, min(self._scroll, caret), 0)
        left = inside.left - self._scroll
        with clipped(surface, inside):
            font.draw(surface, self.text, colors.text, midleft=(left, inside.centery))
            if not focused:
                return
            for x, width in font.spans(self.text, *self._selection):
                selected = inside.move_to(x=left + x, width=width)
                with clipped(surface, selected):
                    surface.fill(colors.accent, selected)
                    font.draw(surface, self.text, colors.on_accent, midleft=(left, inside.centery))
            for x, width in font.spans(self.text, self.caret - self._composed, self.caret):
                surface.fill(colors.text, (left + x, inside.bottom - theme.line, width, theme.line))
            surface.fill(colors.text, inside.move_to(x=left + caret, width=theme.line))

    def handle(self, event: Input) -> bool:
        if event.kind is InputKind.TEXT:
            self._replace_selection(event.text)
        elif event.kind is InputKind.COMPOSITION:
            if event.text or self._composed:  # an idle input method sends empty ones, which erase nothing
                self._composed = self._replace_selection(event.text)
        elif event.kind is InputKind.KEY:
            return self._move_caret(event.key) or self._edit(event.key)
        elif event.presses(LEFT) and event.double:
            self.set(self.text)
        elif event.presses(LEFT) or (self._dragging and event.kind is InputKind.MOTION):
            x = event.pos[0] - self._inside.left + self._scroll
            self.caret = self.theme.font.place_at(self.text, x)
            self._anchor = self._anchor if self._dragging else self.caret
            self._dragging = True
        else:
            self._dragging &= event.kind not in (InputKind.RELEASE, InputKind.CANCEL)
            return False
        return True

    @property
    def _inside(self) -> pygame.Rect:
        return self.rect.inflate(-self.theme.px(8), -self.theme.px(6))

    @property
    def _selection(self) -> tuple[int, int]:
        return min(self._anchor, self.caret), max(self._anchor, self.caret)

    def _move_caret(self, key: str) -> bool:
        plain = key.removeprefix("Shift+")
        back, on = ("Right", "Left") if runs_right_to_left(self.text) else ("Left", "Right")
        places = {back: self.caret - 1, on: self.caret + 1, "Home": 0, "End": len(self.text)}
        if plain == key and self._anchor != self.caret:
            places[back], places[on] = self._selection
        if plain in places:
            self.caret = max(0, min(places[plain], len(self.text)))
            self._anchor = self.caret if plain == key else self._anchor
        return plain in places

    def _edit(self, key: str) -> bool:
        match key:
            case "Backspace" | "Delete":
                if self._anchor == self.caret:
                    self._anchor = max(0, min(self.caret + (1 if key == "Delete" else -1), len(self.text)))
                self._replace_selection("")
            case "Ctrl+A":
                self.set(self.text)
            case "Ctrl+C" | "Ctrl+X":
                copy_text(self.text[slice(*self._selection)])
                if key == "Ctrl+X":
                    self._replace_selection("")
            case "Ctrl+V":
                self._replace_selection(pasted_text().strip())
            case _:
                return False
        return True

    def _replace_selection(self, text: str) -> int:
        """Replace the selection or the composition, and return how many characters there was room for."""
        begin, end = self._selection
        begin, self._composed = begin - self._composed, 0
        text = printable(text[: max(self._longest - len(self.text) + end - begin, 0)])
        self.text = self.text[:begin] + text + self.text[end:]
        self._anchor = self.caret = begin + len(text)
        if self._changed:
            self._changed()
        return len(text)
