"""What stands above the board: the last answer, the score, the lives and the meter."""

import numpy as np
import pygame

from ...core.grid import Square
from ...core.position import Tiles
from ...core.text import tr, tr_n
from ...ui.board.board_view import draw_outline
from ...ui.fonts import Font
from ...ui.geometry import Size
from ...ui.shapes import draw_symbol
from ...ui.sprites import Face
from ...ui.theme import Theme, font
from ...ui.widgets.controls import Button, Label, ProgressBar
from ...ui.widgets.layout import Column, Row, Spring
from ...ui.widgets.widget import Widget
from .run import BONUS_MS, LIVES, METER, Run
from .supply import DRILL_LENGTH

SQUARE, FACE = 16, 24


class Score(Label):
    def _font(self, theme: Theme) -> Font:
        return font(theme.px(19), bold=True)


class LastAnswer(Widget):
    """The square that was opened, among its neighbors. Its own board is gone too soon to be seen."""

    role, name = "image", tr("Your last answer")
    opened: tuple[Tiles, Square] | None = None

    def measure(self, theme: Theme, width: int) -> Size:
        return 3 * theme.px(SQUARE), 3 * theme.px(SQUARE)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, size = self.theme, self.theme.px(SQUARE)
        theme.box(surface, self.rect, theme.colors.sunken, theme.colors.rule)
        if self.opened:
            tiles, (row, column) = self.opened
            middle = self.rect.inflate(-2 * size, -2 * size)
            for down, across in np.ndindex(3, 3):
                near = row + down - 1, column + across - 1
                if 0 <= near[0] < tiles.shape[0] and 0 <= near[1] < tiles.shape[1]:
                    place = self.rect.move(across * size, down * size)
                    surface.blit(theme.sprites(size).tiles[tiles.item(near)], place)
            draw_outline(surface, middle.inflate(2 * theme.line, 2 * theme.line), theme.colors.clue)


class Lives(Widget):
    role = "label"
    left = LIVES

    def measure(self, theme: Theme, width: int) -> Size:
        return LIVES * theme.px(FACE), theme.px(FACE)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme = self.theme
        face = theme.sprites(theme.px(SQUARE)).faces[Face.SMILING]
        for life in range(LIVES):
            place = face.get_rect(topleft=self.rect.topleft).move(life * face.width, 0)
            if life < self.left:
                surface.blit(face, place)
            else:
                draw_symbol(surface, "cross", theme.colors.warning, theme.px(SQUARE), place.center)


class Strip(Row):
    def __init__(self, pause: Button, close: Button) -> None:
        self.last_answer, self.score, self.lives = LastAnswer(), Score(), Lives()
        self.meter, self._note = ProgressBar(""), Label()
        self._buttons, self._gauges = (pause, close), Row(gap=6)
        lines = Column(Row(self.score, Spring(), pause, close, gap=3), self._gauges, gap=3)
        super().__init__(self.last_answer, lines, gap=6)

    @property
    def state(self) -> object:
        shown = (
            self.score.name,
            self.lives.left,
            self.meter.done,
            self._note.name,
            id(self.last_answer.opened),
        )
        return shown, [(button.sunken, button.name, button.enabled) for button in self._buttons]

    def follow(self, run: Run) -> None:
        self.score.name = tr("Score {score}", score=run.score)
        self.lives.left, self.lives.name = run.lives, tr_n("{n} life", "{n} lives", run.lives)
        self._gauges.children = [*([] if run.drill else [self.lives]), self.meter, self._note]
        if run.drill:
            self.meter.name, self.meter.done = tr("The drill"), run.answers / DRILL_LENGTH
            self._note.name = tr("{done} of {all}", done=run.answers, all=DRILL_LENGTH)
        else:
            self.meter.name = tr("Right answers in a row")
            self.meter.done = ((run.streak - 1) % METER + 1) / METER if run.streak else 0
            # Translators: seconds added to the clock, and right answers in a row.
            text = tr("+{bonus} s!") if run.earned_bonus else tr("{streak} in a row")
            self._note.name = text.fill(bonus=BONUS_MS // 1000, streak=run.streak)
