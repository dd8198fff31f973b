"""View > Figures: a game's figures in a column beside the board."""

from __future__ import annotations

from functools import partial

import pygame

from ..core.measures import Performance
from ..core.record import Record
from ..core.tally import Clicks
from ..core.text import tr
from ..jobs.jobs import Jobs, Question
from ..lazy import at_first_use
from ..ui.geometry import Size
from ..ui.shapes import clipped
from ..ui.theme import Theme
from ..ui.widgets.scrolling import Scroller
from ..ui.widgets.widget import Widget
from .figures import NO_FIGURES, full_figures

with at_first_use():
    from ..coach import questions

WIDTH, FIGURE_WIDTH = 150, 60


class FiguresPanel(Widget):
    """Its size never depends on what it shows, so the board stays where it is when a game ends."""

    role = "table"
    name = tr("Figures")

    def __init__(self) -> None:
        self.scroller: Scroller = Scroller()
        self.figures = self._drawn = NO_FIGURES

    def measure(self, theme: Theme, width: int) -> Size:
        widest = max(map(theme.font.width, NO_FIGURES)) + theme.px(FIGURE_WIDTH)
        return max(theme.px(WIDTH), widest), len(NO_FIGURES) * theme.font.height + theme.gap

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        inside, height = rect.inflate(-2 * theme.gap, -theme.gap), len(NO_FIGURES) * theme.font.height
        self.focusable = height > inside.height  # so that the keyboard can scroll it
        self.scroller.arrange(theme, inside, (0, height), theme.font.height)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        self._draw_area(surface, self.scroller.view)
        self.scroller.draw(surface)
        if focused:
            self.theme.focus_mark(surface, self.rect.inflate(-self.theme.px(4), -self.theme.px(4)))

    def draw_changes(self, surface: pygame.Surface) -> list[pygame.Rect]:
        """Draw only the lines that have changed, so that a click stays quick. Return where."""
        changed = (place for place, name in enumerate(NO_FIGURES) if self.figures[name] != self._drawn[name])
        parts = [self.scroller.row_rect(place).clip(self.scroller.view) for place in changed]
        for part in parts:
            self._draw_area(surface, part)
        return parts

    def _draw_area(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        theme, self._drawn = self.theme, self.figures
        with clipped(surface, area):
            surface.fill(theme.colors.chrome, area)
            for place, (name, value) in enumerate(self.figures.items()):
                line = self.scroller.row_rect(place)
                # A letter's tail may reach into the next line.
                if area.colliderect(line.move_to(height=line.height + 1)):
                    number = theme.bold.draw(surface, value, theme.colors.text, topright=line.topright)
                    name = theme.font.shortened(name, number.left - line.left - theme.px(4))
                    theme.font.draw(surface, name, theme.colors.text, topleft=line.topleft)


class GameFigures:
    """One game's figures at any moment. Those that grow with the game are asked of the worker, once."""

    def __init__(self, record: Record, jobs: Jobs) -> None:
        self._record, self._question = record, Question(jobs)
        self._slow: questions.SlowFigures | None = None
        self._asked = False

    def at(self, done: Performance, clicks: Clicks, pointer_events: int, *, lost: bool) -> dict[str, str]:
        if not self._asked:
            self._asked = True
            self._question.ask(partial(questions.slow_figures, self._record.snapshot()), self._take)
        if (slow := self._slow) is None:
            return full_figures(done, clicks, lost=lost)
        return full_figures(done, clicks, (slow.zini, slow.openings, slow.paths[pointer_events]), lost=lost)

    def stop(self) -> None:
        self._asked = self._slow is not None
        self._question.cancel()

    def _take(self, slow: questions.SlowFigures) -> None:
        self._slow = slow
