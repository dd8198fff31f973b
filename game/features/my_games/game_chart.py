"""A chart in which each dot names its game and opens it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pygame

from ...ui.geometry import Point, Size
from ...ui.theme import Theme
from ...ui.widgets.chart import Chart, pixels_of
from ...ui.widgets.picker import Option, Picker
from ...ui.widgets.plot import Plot
from .summaries import ListedGame, Rows
from .wording import game_name

REACH = 12  # how near the pointer must come to a dot
PAGES = 20  # so many presses of Page Down cross a chart


class Charted(NamedTuple):
    title: str
    plot: Plot | None
    rows: Rows  # the games whose values the plot was made from
    empty_text: str = ""
    legend: str = ""


NO_CHART = Charted("", None, np.empty(0, np.intp))


class GameChart(Picker):
    """Only the selected dot is a child, so that nothing here grows with the games."""

    def __init__(
        self, game_at: Callable[[int], ListedGame], watch: Callable[[], object], details: bool
    ) -> None:
        """`game_at` takes a row of the summaries."""
        super().__init__(watch)
        self._game_at, self._details, self._selected = game_at, details, 0
        self._rows = NO_CHART.rows  # for each dot
        self.show(NO_CHART)

    def show(self, charted: Charted) -> None:
        """The newest dot is selected, until the player selects another."""
        title, plot, rows, *texts = charted
        was_newest = self._selected >= len(self._rows) - 1
        self.name, self.plot, self._chart = title, plot, Chart(title, plot, *texts)
        self._rows = rows[plot.sources] if plot else rows[:0]
        self.focusable = len(self._rows) > 0
        self.role = "list" if self.focusable else "image"
        self.select(len(self._rows) if was_newest else self._selected)

    @property
    def current(self) -> Option | None:
        return self.children[0] if self.children else None

    @property
    def game(self) -> ListedGame | None:
        return self._game_at(self._rows.item(self._selected)) if self.children else None

    def select(self, number: int) -> None:
        self._selected = max(min(number, len(self._rows) - 1), 0)
        self.children: list[Option] = [self._dot(self._selected)] if len(self._rows) else []

    def number_after(self, key: str) -> int | None:
        dots, page = len(self._rows), len(self._rows) // PAGES + 1
        steps = {"Left": -1, "Right": 1, "PageUp": -page, "PageDown": page, "Home": -dots, "End": dots}
        return self._selected + steps[key] if key in steps else None

    def option_at(self, pos: Point) -> Option | None:
        if not (self.plot and self.children):
            return None
        area, reach = self._area(self.plot), self.theme.px(REACH)
        edges = [(pos[0] + side - area.left) / area.width for side in (-reach, reach)]
        first, end = np.searchsorted(self.plot.dots[0], edges).tolist()
        distances = np.hypot(*(pixels_of(self.plot.dots[:, first:end], area) - pos).T)
        if distances.min(initial=np.inf) > reach:
            return None
        return self._placed(self._dot(first + int(distances.argmin())))

    def measure(self, theme: Theme, width: int) -> Size:
        return self._chart.measure(theme, width)

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        self._chart.place(theme, rect)
        for dot in self.children:
            self._placed(dot)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        self._chart.draw(surface, focused)
        if focused:
            self.theme.focus_mark(surface, self.rect.inflate(-self.theme.px(4), -self.theme.px(4)))
        if self.current and (focused or self.shows_selection):
            self.mark(surface, self.current)

    def mark(self, surface: pygame.Surface, option: Option) -> None:
        theme = self.theme
        for color, radius in ((theme.colors.paper, 8), (theme.colors.text, 7), (theme.colors.paper, 5)):
            pygame.draw.aacircle(surface, color, option.rect.center, theme.px(radius))
        pygame.draw.aacircle(surface, theme.colors.clue, option.rect.center, theme.px(3))

    def _dot(self, number: int) -> Option:
        return Option(game_name(self._game_at(self._rows.item(number)), self._details), number)

    def _placed(self, dot: Option) -> Option:
        assert self.plot
        center = pixels_of(self.plot.dots[:, dot.number], self._area(self.plot)).round().tolist()
        dot.place(self.theme, pygame.Rect(center, (0, 0)).inflate(*[2 * self.theme.px(REACH)] * 2))
        return dot

    def _area(self, plot: Plot) -> pygame.Rect:
        return self._chart.area(plot).move(self.rect.topleft)
