"""The calendar of daily boards: a level's first tries, its run of days, and any day so far to play."""

from collections.abc import Callable
from datetime import date
from functools import partial

from ...core.rules import Level
from ...core.text import tr, tr_in, translated
from ...shell.dialogs.common import StoredGamesDialog
from ...storage.database import Database
from ...storage.one_game.first_tries import DayResult
from ...ui.system.clipboard import copy_text
from ...ui.widgets.controls import Button, Choice, Label
from ...ui.widgets.layout import Row, Spring
from .month import Month
from .tries import first_tries, run_of_days
from .wording import describe_day, describe_run, month_title, result_line

_PLAY = tr_in("a board", "Play")


class CalendarDialog(StoredGamesDialog):
    yields_to_new_game = True

    def __init__(
        self,
        database: Database,
        today: Callable[[], date],
        day: date,
        level: Level,
        play: Callable[[date, Level], None],
    ) -> None:
        def play_selected() -> None:
            play(self.month.selected, self._level.value)

        self.follow(database)
        self._today = today
        self._level = Choice(
            tr("Level"), {each: each.title for each in Level}, level, lambda _: self.reload()
        )
        self.month = Month(today(), self._describe, play_selected)
        self._title, self.status, self.run = Label(style="bold"), Label(), Label(style="bold")
        earlier = Button(tr("Earlier month"), partial(self.month.turn, -1), symbol="left")
        self._later = Button(tr("Later month"), partial(self.month.turn, 1), symbol="right")
        self._play, self._copy = Button(_PLAY, play_selected), Button(tr("Copy Result"), self._copy_result)
        body = [
            self._level,
            Row(earlier, Spring(), self._title, Spring(), self._later),
            self.month,
            self.status,
            self.run,
        ]
        super().__init__(
            tr("Daily Board"), body, [self._play, self._copy, Button(tr("Close"), self.close)], 280
        )
        self.form.focus, self.month.selected = self.month, min(day, self.month.today)
        self.reload()

    def refresh(self) -> bool:
        before, self.month.today = self.month.today, self._today()
        if new_day := self.month.today != before:
            self.month.selected = min(self.month.selected, self.month.today)
            self.reload()
        return super().refresh() or new_day

    def reload(self) -> None:
        self.month.tries = first_tries(self._database, self._level.value)
        run = describe_run(run_of_days(self.month.tries, self.month.today))
        # Translators: a run is a streak of days whose daily boards were solved.
        self.run.name = run or tr("Solve a day at the first try to start a run.")
        self.run.style = "bold" if run else "faint"
        self._describe()

    def _describe(self) -> None:
        day, today = self.month.selected, self.month.today
        tried = self.month.tries.get(day)
        self._title.name = month_title(day)
        self.status.name = describe_day(day, tried)
        self._later.enabled = (day.year, day.month) < (today.year, today.month)
        self._copy.enabled = tried is not None and tried.result is not DayResult.UNFINISHED
        self._play.name = tr("Play Again") if self._copy.enabled else tr("Continue") if tried else _PLAY

    def _copy_result(self) -> None:
        day, tries = self.month.selected, self.month.tries
        copy_text(translated(result_line(day, self._level.value, tries[day], run_of_days(tries, day))))
        self.status.name = tr("The result is copied.")
