"""A month of days to choose from, each marked with its first try."""

from collections.abc import Callable
from datetime import date, timedelta

import pygame

from ...core.text import tr
from ...storage.one_game.first_tries import DayResult
from ...ui.shapes import draw_symbol
from ...ui.system.input import ARROWS, LEFT, Input
from ...ui.theme import Theme
from ...ui.widgets.cell_grid import CellGrid
from ...ui.widgets.picker import Option
from .tries import FirstTry
from .wording import WEEKDAYS, describe_day, week

WEEKS = 6  # the most that a month touches, so that the dialog keeps its size
FIRST_DAY = date(2000, 1, 1)
_SYMBOLS = {
    DayResult.SOLVED: "tick",
    DayResult.HELPED: "dot",
    DayResult.LOST: "cross",
    DayResult.GIVEN_UP: "cross",
    DayResult.UNFINISHED: "pause",
}


class Day(Option):
    def __init__(self, day: date, tried: FirstTry | None, enabled: bool) -> None:
        super().__init__(describe_day(day, tried), day.toordinal())
        self.day, self.tried, self.enabled = day, tried, enabled


class Month(CellGrid):
    name, lines = tr("Day"), WEEKS

    def __init__(self, today: date, changed: Callable[[], None], chosen: Callable[[], None]) -> None:
        super().__init__(chosen)
        self.headings = [WEEKDAYS[day] for day in week()]
        self.today = self.selected = today
        self.tries: dict[date, FirstTry] = {}
        self.children: list[Day] = []
        self._changed = changed

    @property
    def current(self) -> Day | None:
        return next((child for child in self.children if child.day == self.selected), None)

    def select(self, number: int) -> None:
        self.selected = max(FIRST_DAY, min(date.fromordinal(number), self.today))
        self._changed()

    def turn(self, months: int) -> None:
        """Go to the same day of another month, or to that month's last."""
        year, month = divmod(12 * self.selected.year + self.selected.month + months, 12)
        last = date(year, month + 1, 1) - timedelta(1)
        self.select(last.replace(day=min(self.selected.day, last.day)).toordinal())

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        first = self.selected.replace(day=1)
        days = [day for number in range(31) if (day := first + timedelta(number)).month == first.month]
        self.children = [Day(day, self.tries.get(day), day <= self.today) for day in days]
        for place, child in enumerate(self.children, week().index(first.weekday())):
            child.place(theme, self.cell(place))

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        super().draw(surface, focused)
        theme, colors = self.theme, self.theme.colors
        for child in self.children:
            rect, selected = child.rect, child.day == self.selected
            ink = colors.on_accent if selected else colors.text if child.enabled else colors.rule
            if selected:
                surface.fill(colors.accent, rect)
            font = theme.bold if child.day == self.today else theme.font
            font.draw(surface, str(child.day.day), ink, center=rect.center)
            if child.tried:
                result = child.tried.result
                own = {DayResult.SOLVED: colors.safe, DayResult.LOST: colors.mine}.get(result, colors.faint)
                center = rect.centerx + theme.px(14), rect.centery
                draw_symbol(surface, _SYMBOLS[result], ink if selected else own, theme.px(9), center)

    def number_after(self, key: str) -> int | None:
        if key in ARROWS:
            weeks, days = ARROWS[key]
            return self.selected.toordinal() + len(WEEKDAYS) * weeks + days
        return {"Home": self.selected.replace(day=1).toordinal(), "End": self.today.toordinal()}.get(key)

    def handle(self, event: Input) -> bool:
        """To open a day starts a game, so that takes a double-click, and Enter is left to the dialog."""
        if (number := self.number_after(event.key)) is not None:
            self.select(number)
        elif event.key in ("PageUp", "PageDown"):
            self.turn(1 if event.key == "PageDown" else -1)
        elif event.presses(LEFT) and (day := self.option_at(event.pos)):
            if event.double and day is self.current:
                self._on_open()
            else:
                self.select(day.number)
        else:
            return False
        return True
