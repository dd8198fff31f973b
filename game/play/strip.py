"""The strip above the board: the level, No Guessing, Reveal / Flag, Hint, Undo and the speaker."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import pygame

from ..core.rules import Grade, Level
from ..core.text import tr, tr_in
from ..ui.geometry import Size
from ..ui.shapes import draw_symbol
from ..ui.theme import Theme
from ..ui.widgets.controls import Button, CheckBox, Choice, Label, Pressable
from ..ui.widgets.layout import Flow, Row, Spring

CUSTOM = tr_in("a level", "Custom")
NO_GUESSING = tr("No Guessing")
UNRANKS = tr("Hint or Undo unranks a game")
LEVEL_NAMES: dict[str, str] = {
    title: tr("Level: {level}", level=title) for title in (*(each.title for each in Level), CUSTOM)
}


class StripState(NamedTuple):
    level: Level | None
    grade: Grade | None  # as it is set for the next game
    can_hint: bool
    can_undo: bool
    status: str
    sound: bool


class LevelButton(Pressable):
    text = ""

    def measure(self, theme: Theme, width: int) -> Size:
        titles = CUSTOM, *(level.title for level in Level)
        return max(map(theme.font.width, titles)) + theme.px(24), theme.row_height

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, rect = self.theme, self.rect
        ink = theme.button_face(surface, rect, sunken=self.sunken, focused=focused)
        theme.font.draw(surface, self.text, ink, midleft=rect.move(theme.px(6), 0).midleft)
        draw_symbol(surface, "down", ink, theme.px(8), rect.move(-theme.px(10), 0).midright)


class Switch(CheckBox):
    """A button that stays down. It shows its name, or else one of two symbols: off and on."""

    keys = Pressable.keys

    def __init__(
        self,
        name: str,
        changed: Callable[[bool], object],
        symbols: tuple[str, ...] = (),
        other_names: Iterable[str] = (),
    ) -> None:
        super().__init__(name, False, changed)
        self._symbols, self._names = symbols, (name, *other_names)

    def measure(self, theme: Theme, width: int) -> Size:
        wide = theme.px(26) if self._symbols else max(map(theme.font.width, self._names)) + theme.px(12)
        return wide, theme.row_height

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, rect = self.theme, self.rect
        ink = theme.button_face(surface, rect, sunken=self.sunken, lit=self.checked, focused=focused)
        if self._symbols:
            draw_symbol(surface, self._symbols[self.checked], ink, theme.px(14), rect.center)
        else:
            theme.font.draw(surface, self.name, ink, center=rect.center)


class Status(Label):
    """Its size does not depend on its text, so the board never moves for it."""

    def measure(self, theme: Theme, width: int) -> Size:
        return min(theme.font.width(UNRANKS), width), theme.font.height


class Strip(Flow):
    def __init__(self, request: Callable[[str], None], set_flag_mode: Callable[[bool], None]) -> None:
        self.level = LevelButton(tr("Level"), partial(request, "levels"))
        self.mode = Choice(
            tr("A click"),
            {False: tr_in("what a click does", "Reveal"), True: tr_in("what a click does", "Flag")},
            False,
            set_flag_mode,
        )
        self.status = Status()
        self._no_guess = Switch(
            NO_GUESSING,
            lambda on: request(f"no_guess_{self._grade if on else 'off'}"),
            other_names=(Grade.GENTLE.label, Grade.HARD.label),
        )
        self._hint = Button(tr("Hint"), partial(request, "hint"), least=0)
        self._undo = Button(tr("Undo"), partial(request, "undo"), least=0)
        self._sound = Switch(tr("Sound"), lambda _: request("sound"), ("muted", "speaker"))
        aids = Row(self._hint, self._undo, gap=3)
        super().__init__(
            self.level, self._no_guess, Spring(), self.mode, aids, self.status, Spring(), self._sound, gap=3
        )
        self._buttons = self.level, self._no_guess, self._hint, self._undo, self._sound
        self._grade = Grade.STANDARD  # the last that was chosen, to which the switch goes back
        self._shown: StripState | None = None
        self._sizes: dict[tuple[Theme, int], Size] = {}
        self._placed: object = None

    @property
    def state(self) -> object:
        """Equal for as long as it looks the same."""
        return self._shown, self.mode.value, [button.sunken for button in self._buttons]

    def show(self, state: StripState) -> None:
        self._shown, self.level.text = state, state.level.title if state.level else CUSTOM
        self._grade, self.level.name = state.grade or self._grade, LEVEL_NAMES[self.level.text]
        self._no_guess.checked, self._sound.checked = state.grade is not None, state.sound
        self._no_guess.name = (
            state.grade.label if state.grade and state.grade is not Grade.STANDARD else NO_GUESSING
        )
        self._hint.enabled, self._undo.enabled = state.can_hint, state.can_undo
        self.status.name, self.status.style = state.status, "faint" if state.status == UNRANKS else "plain"

    # Nothing in it changes size, so it is not laid out again between a click and its frame.

    def measure(self, theme: Theme, width: int) -> Size:
        if (theme, width) not in self._sizes:
            self._sizes = {(theme, width): super().measure(theme, width)}
        return self._sizes[theme, width]

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        if self._placed != (theme, rect):
            self._placed = theme, rect
            super().place(theme, rect)
