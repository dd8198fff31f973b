"""The system's text input. It runs only for a text field, since an input method swallows every letter key.

A *composition* is text that an input method is still putting together, such as a Korean syllable.
"""

from typing import Protocol

import pygame


class TextTarget(Protocol):
    rect: pygame.Rect

    def end_composition(self) -> None:
        """Keep what has been composed as ordinary text."""


class TextInput:
    def __init__(self) -> None:
        self.composition = ""
        self._target: TextTarget | None = None
        self._running = True  # SDL starts with it on
        self._interrupted = self._key_passed_on = False
        self._early_text = ""
        self._area: pygame.Rect | None = None

    @property
    def starting(self) -> bool:
        """Whether a field has the focus, but the events at hand were taken while text input was off."""
        return self._target is not None and not self._running

    def aim_at(self, target: TextTarget | None) -> None:
        if target is not self._target:
            self.interrupt()
            self._target = target

    def compose(self, text: str, start: int, length: int) -> None:
        # On Linux a composition of more than 31 bytes comes in pieces, each with its own start and length.
        self.composition = self.composition[:start] + text if text and length == len(text) else text

    def takes_key(self, code: int) -> bool:
        """While it composes, Enter, Escape, Backspace and the arrows are the input method's."""
        self._key_passed_on = bool(self.composition) and pygame.K_SPACE <= code < pygame.K_DELETE
        return bool(self.composition)

    def commit(self, text: str) -> str:
        """The text to insert now. On Linux, a space comes before the Korean syllable that it ends."""
        passed_on, self._key_passed_on = self._key_passed_on, False
        if passed_on and text.isascii() and not self.composition.isascii():
            self._early_text += text
            return ""
        text, self._early_text, self.composition = text + self._early_text, "", ""
        return text

    def interrupt(self) -> None:
        if self.composition and self._target:
            self._target.end_composition()
            self._interrupted = True
        self.composition = self._early_text = ""

    def apply(self, density: float) -> None:
        """Tell the system, once a frame is drawn: a field that has just appeared has no place before that."""
        if self._running and (self._interrupted or not self._target):
            pygame.key.stop_text_input()  # which also makes the input method forget its composition
            self._running, self._area = False, None
        self._interrupted = False
        if not self._target:
            return
        if not self._running:
            pygame.key.start_text_input()
            self._running = True
        if (area := pygame.Rect([round(number / density) for number in self._target.rect])) != self._area:
            self._area = area
            pygame.key.set_text_input_rect(area)
