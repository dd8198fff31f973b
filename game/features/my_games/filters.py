"""The row of drop-downs that chooses which games every tab shows."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any

import numpy as np

from ...core.rules import Grade
from ...core.text import tr, tr_in, translated
from ...core.times import date_text
from ...storage.one_game.summaries import GRADE_CODES
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog, OpenDialog
from ...ui.widgets.drop_down import DropDown
from ...ui.widgets.layout import Flow, Grid
from ...ui.widgets.text_field import TextField
from ...ui.widgets.widget import Widget
from . import terms
from .game_filter import GameFilter
from .summaries import BoardSize, Summaries, local_time
from .wording import LEVEL_TITLES, size_name

Days = tuple[date, date]  # the first and the last
Period = Days | int | str | None  # or so many days up to today, or `ASK`

ASK = "ask"
RECENT = {1: tr("Today"), 7: tr("Last 7 days"), 30: tr("Last 30 days"), 365: tr("Last 365 days")}
_GRADES = {
    None: tr_in("boards", "Classic"),
    Grade.GENTLE: tr("Gentle no-guess"),
    Grade.STANDARD: tr("Standard no-guess"),
    Grade.HARD: tr("Hard no-guess"),
}
FIRST_DAY, LAST_DAY = date(1970, 1, 3), date(2999, 1, 1)  # what every system can turn into a time


def span_ms(first: date, last: date) -> tuple[int, int]:
    """From the local midnight that begins one day to that which ends another."""
    start, end = (
        int(datetime.combine(min(day, LAST_DAY), time()).timestamp()) * 1000 if day >= FIRST_DAY else 0
        for day in (first, min(last, LAST_DAY) + timedelta(days=1))
    )
    return start, end


class FilterBar(Flow):
    name = tr("Filters")

    def __init__(self, open_dialog: OpenDialog) -> None:
        self._open_dialog = open_dialog
        self._period: Period = None
        self._years: list[int] = []
        self._sizes: list[BoardSize] = []
        grades: dict[int | None, str] = {GRADE_CODES[grade]: name for grade, name in _GRADES.items()}
        self.size: DropDown[BoardSize | None] = DropDown(tr("Board"), {None: ""}, _no_action)
        self.grade: DropDown[int | None] = DropDown(
            tr_in("how hard a no-guess board is", "Grade"), {None: tr("All grades"), **grades}, _no_action
        )
        self.flags = DropDown(
            tr("Flags"), {None: tr("Flags or not"), True: tr("With flags"), False: tr("No flags")}, _no_action
        )
        self.dates: DropDown[Period] = DropDown(tr("Dates"), {None: ""}, self._choose_period)
        self.source = DropDown(
            tr("Source"),
            {None: tr("All sources"), False: tr("Played here"), True: tr("Imported")},
            _no_action,
        )
        self.drop_downs: list[DropDown[Any]] = [self.size, self.grade, self.flags, self.dates, self.source]
        self.meanings: dict[Widget, str] = {self.grade: terms.GRADE}
        super().__init__(*self.drop_downs, gap=5)
        self._list_options()

    @property
    def chosen(self) -> GameFilter:
        period, today = self._period, date.today()
        days = (today - timedelta(days=period - 1), today) if isinstance(period, int) else period
        dates = span_ms(*days) if isinstance(days, tuple) else None
        return GameFilter(self.size.value, self.grade.value, self.flags.value, dates, self.source.value)

    def choose_board(self, size: BoardSize | None, grade: int | None) -> None:
        self.size.value, self.grade.value = size, grade
        self._list_options()

    def follow(self, summaries: Summaries) -> None:
        """Offer the sizes and the years that occur."""
        self._sizes, self._years, end = summaries.sizes, [], len(summaries)
        while end:
            self._years.append(year := local_time(int(summaries.played_at[end - 1])).year)
            end = min(end - 1, int(np.searchsorted(summaries.played_at, span_ms(*_whole_year(year))[0])))
            end *= year > FIRST_DAY.year
        self._list_options()

    def _list_options(self) -> None:
        sizes = [*self._sizes, *filter(None, [self.size.value])]
        # The standard levels first, which have names.
        sizes.sort(key=lambda size: size not in LEVEL_TITLES)
        self.size.options = {None: tr("All boards"), **{size: size_name(size) for size in sizes}}
        periods: dict[Period, str] = {None: tr("All dates")}
        periods |= RECENT.items()
        periods |= {_whole_year(year): str(year) for year in self._years}
        if isinstance(self._period, tuple):
            first, last = map(date_text, self._period)
            periods.setdefault(self._period, tr_in("two dates", "{first} to {last}", first=first, last=last))
        self.dates.options, self.dates.value = periods | {ASK: tr("Between…")}, self._period

    def _choose_period(self, period: Period) -> None:
        if period == ASK:
            today = date.today()
            days = self._period if isinstance(self._period, tuple) else (today.replace(day=1), today)
            self._open_dialog(DatesDialog(days, self._choose_period))
        else:
            self._period = period
        self._list_options()


class DatesDialog(Dialog):
    def __init__(self, days: Days, choose: Callable[[Days], object]) -> None:
        self._choose = choose
        self.fields = [
            TextField(name, translated(date_text(day)), width=96, longest=20)
            for name, day in zip(
                (tr_in("the first date", "From"), tr_in("the last date", "To")), days, strict=True
            )
        ]
        grid = Grid(*([Label(tr("{label}:", label=field.name)), field] for field in self.fields))
        super().__init__(
            tr("Dates"), [grid], [Button(tr("OK"), self._accept), Button(tr("Cancel"), self.close)], 200
        )

    def _accept(self) -> None:
        days = []
        for field in self.fields:
            if day := _read_date(field.text.strip()):
                days.append(day)
            else:
                self.warn(tr("Write a real date, such as {day}.", day=date_text(date.today())))
                self.form.focus = field
                field.set(field.text)
                return
        self.close()
        self._choose((min(days), max(days)))


def _read_date(text: str) -> date | None:
    """In the ISO form, or as the player's language shows dates."""
    sample = translated(date_text(date(1999, 11, 22)))
    for form in ("%Y-%m-%d", sample.replace("1999", "%Y").replace("11", "%m").replace("22", "%d")):
        with suppress(ValueError):
            return datetime.strptime(text, form).date()
    return None


def _whole_year(year: int) -> Days:
    return date(year, 1, 1), date(year, 12, 31)


def _no_action(value: object) -> None:
    """The screen reads `chosen` at every frame, which also follows the passing of midnight."""
