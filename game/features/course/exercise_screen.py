"""The screen that the course and Practice share: a heading, a few buttons, and the exercise in hand."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from ...core.moves import Move
from ...shell.board_screen import BoardScreen, command_button
from ...shell.shell import Shell
from ...ui.command import Command
from ...ui.geometry import Size
from ...ui.system.input import Input, InputKind
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.layout import Column, Row, Spring
from .exercise import Exercise, Tools

USUAL_SIZE = 312, 520  # of a screen whose text has the usual size
MOST_GROWTH, GROWTH_STEP = 2, 1 / 12  # a step is one pixel of the font
_grown_theme = lru_cache(maxsize=1)(Theme)


class ExerciseScreen(BoardScreen):
    def __init__(self, shell: Shell, buttons: Sequence[Button], face_command: str) -> None:
        self.heading, self.tally = Label(self.name, "bold"), Label()
        onward, close = command_button(shell, "Next", "course.next"), command_button(shell, "Close", "close")
        controls = Row(buttons[0], Spring(), *buttons[1:], onward, close, gap=3)
        strip = Column(controls, Row(self.heading, Spring(), self.tally, gap=2), gap=3)
        super().__init__(shell, strip, face_command)
        self.exercise: Exercise | None = None
        self._tools = Tools(shell.services.jobs, self.say, shell.play_sound)
        self._largest: Size = (0, 0)

    def go_on(self) -> None:
        raise NotImplementedError

    def exercise_commands(self) -> list[Command]:
        return [
            Command("course.next", "&Next", self.go_on, ["N"]),
            Command("course.hint", "Sho&w Me", self._explain, ["H", "W"], lambda: self.exercise),
        ]

    def set_exercise(self, exercise: Exercise) -> None:
        self.leave()
        self.exercise = exercise
        self.show_board(exercise.board)
        exercise.introduce()

    def make(self, move: Move) -> None:
        if self.exercise:
            self.exercise.make(move)
            self.animate(move)

    def handle(self, event: Input) -> bool:
        on_board = self.form.focus is self.input or not self.form.shows_focus
        finished = self.exercise and self.exercise.finished
        if event.kind is InputKind.KEY and event.key == "Enter" and on_board and finished:
            self.go_on()
            return True
        return super().handle(event)

    def leave(self) -> None:
        if self.exercise:
            self.exercise.dismiss()

    def wanted_size(self, limit: Size) -> Size:
        """It never shrinks, so the buttons stay under the hand from one board to the next."""
        width, height = super().wanted_size(limit)
        self._largest = max(width, self._largest[0]), max(height, self._largest[1])
        return self._largest

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> None:
        """The words are the lesson, so they grow with the window as the squares do."""
        room = min(rect.width / theme.px(USUAL_SIZE[0]), rect.height / theme.px(USUAL_SIZE[1]), MOST_GROWTH)
        if (growth := room // GROWTH_STEP * GROWTH_STEP) > 1:
            scale = self.shell.window.scale * self.settings.text_size / 100
            theme = _grown_theme(theme.look, self.settings.color_blind, scale * growth)
        super().arrange(theme, rect, window, beside_menus)

    def _explain(self) -> None:
        if self.exercise:
            self.exercise.explain(self.input.cursor)
