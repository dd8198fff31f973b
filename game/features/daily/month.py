"""A month of days to choose from, each marked with its first try."""

from collections.abc import Callable
from datetime import date, timedelta

import pygame

from ...core.text import tr
from ...storage.one_game.first_tries import DayResult
from ...ui.geometry import Size
from ...ui.shapes import draw_symbol
from ...ui.system.input import LEFT, Input
from ...ui.theme import Theme
from ...ui.widgets.widget import Widget
from .tries import FirstTry
from .wording import WEEKDAYS, describe_day, week

WEEKS = 6  # the most that a month touches, so that the dialog keeps its size
FIRST_DAY = date(2000, 1, 1)
_KEYS = {"Left": -1, "Right": 1, "Up": -7, "Down": 7}
_SYMBOLS = {
    DayResult.SOLVED: "tick",
    DayResult.HELPED: "dot",
    DayResult.LOST: "cross",
    DayResult.GIVEN_UP: "cross",
    DayResult.UNFINISHED: "pause",
}


class Day(Widget):
    role = "option"

    def __init__(self, day: date, tried: FirstTry | None, enabled: bool) -> None:
        self.day, self.tried, self.enabled = day, tried, enabled
        self.name = describe_day(day, tried)


class Month(Widget):
    role = "list"
    name = tr("Day")
    focusable = stretches = True

    def __init__(self, today: date, changed: Callable[[], None], chosen: Callable[[], None]) -> None:
        self.today = self.selected = today
        self.tries: dict[date, FirstTry] = {}
        self.children: list[Day] = []
        self._changed, self._chosen = changed, chosen

    @property
    def current(self) -> Widget | None:
        return next((child for child in self.children if child.day == self.selected), None)

    def select(self, day: date) -> None:
        self.selected = max(FIRST_DAY, min(day, self.today))
        self._changed()

    def turn(self, months: int) -> None:
        """Go to the same day of another month, or to that month's last."""
        year, month = divmod(12 * self.selected.year + self.selected.month + months, 12)
        last = date(year, month + 1, 1) - timedelta(1)
        self.select(last.replace(day=min(self.selected.day, last.day)))

    def measure(self, theme: Theme, width: int) -> Size:
        return len(WEEKDAYS) * theme.px(38), (WEEKS + 1) * theme.row_height + 2 * theme.line

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        first = self.selected.replace(day=1)
        days = [day for number in range(31) if (day := first + timedelta(number)).month == first.month]
        self.children = [Day(day, self.tries.get(day), day <= self.today) for day in days]
        for place, child in enumerate(self.children, len(WEEKDAYS) + week().index(first.weekday())):
            child.place(theme, self._cell(place))

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors = self.theme, self.theme.colors
        theme.box(surface, self.rect, colors.paper, colors.accent if focused else colors.faint)
        surface.fill(colors.sunken, self._cell(0).union(self._cell(len(WEEKDAYS) - 1)))
        for place, weekday in enumerate(WEEKDAYS[day] for day in week()):
            theme.font.draw(surface, weekday, colors.text, center=self._cell(place).center)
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

    def handle(self, event: Input) -> bool:
        under = (each for each in self.children if each.enabled and each.rect.collidepoint(event.pos))
        if event.key in _KEYS:
            self.select(self.selected + timedelta(_KEYS[event.key]))
        elif event.key in ("PageUp", "PageDown"):
            self.turn(1 if event.key == "PageDown" else -1)
        elif event.key in ("Home", "End"):
            self.select(self.selected.replace(day=1) if event.key == "Home" else self.today)
        elif event.presses(LEFT) and (child := next(under, None)):
            if event.double and child.day == self.selected:
                self._chosen()
            else:
                self.select(child.day)
        else:
            return False
        return True

    def _cell(self, place: int) -> pygame.Rect:
        inside, (row, column) = (
            self.rect.inflate(-2 * self.theme.line, -2 * self.theme.line),
            divmod(place, 7),
        )
        left, right = (inside.left + inside.width * edge // 7 for edge in (column, column + 1))
        return pygame.Rect(
            left, inside.top + row * self.theme.row_height, right - left, self.theme.row_height
        )
