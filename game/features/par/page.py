"""The page of Review that tells where the clicks went."""

from collections.abc import Sequence
from functools import partial

from ...core.board import Outcome
from ...core.playback import Playback
from ...core.plural import fill
from ...core.record import Record
from ...jobs.jobs import Job
from ...shell.board_screen import command_button
from ...shell.shell import Shell
from ...ui.widgets.controls import Label
from ...ui.widgets.table import Field, Table
from ...ui.widgets.widget import Widget
from ..replay.review_panel import Exhibit, Page
from . import wording as words
from .account import Account, account
from .routes import is_comparable, with_route

LINE_FIELDS = Field("Above par", 3), Field("Clicks", numeric=True)
SAVING_FIELDS = Field("At", 5, numeric=True), Field("Better way", 13), Field("Saves", 5, numeric=True)


def page_for(shell: Shell, playback: Playback) -> Page | None:
    record = playback.record
    if playback.outcome is Outcome.WON and is_comparable(record):
        return ClicksPage(shell, record)
    return None


class ClicksPage:
    title = "Clicks"

    def __init__(self, shell: Shell, record: Record) -> None:
        self.summary, self._watch = Label(), command_button(shell, "Watch Par", "watch_par")
        self.tables: list[Table] = []
        self._services, self._record = shell.services, record
        self._job: Job | None = None
        self._picked: list[Exhibit] = []

    def widgets(self) -> list[Widget]:
        if not (self._job or self.tables):
            assert self._record.layout is not None
            self.summary.name, work = "Finding par…", partial(account, self._record)
            self._job = with_route(self._services, self._record.layout, work, self._fill, self._fail)
        return [self._watch, self.summary, *self.tables]

    def take_choice(self) -> Exhibit | None:
        return self._picked.pop() if self._picked else None

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def _fill(self, found: Account) -> None:
        self.summary.name = words.summary(found)
        lines = [(words.line_cells(each), Exhibit(None, words.line_slide(each))) for each in found.lines]
        savings = [
            (words.saving_cells(each), Exhibit(each.way.entry, words.saving_slide(each)))
            for each in found.savings
        ]
        self.tables = [
            _table("Clicks above par", LINE_FIELDS, lines, self._picked),
            _table("Better ways", SAVING_FIELDS, savings, self._picked),
        ]

    def _fail(self, cause: str) -> None:
        self.summary.name = fill("Par could not be found: {cause}.", cause=cause)


def _table(
    name: str, fields: Sequence[Field], rows: Sequence[tuple[Sequence[str], Exhibit]], picked: list[Exhibit]
) -> Table:
    table = Table(name, fields, lambda row: rows[row][0], lines=max(len(rows), 1))
    table.on_select = table.on_open = lambda: picked.extend(row[1] for row in rows[table.selected :][:1])
    table.empty_text = "None"
    table.fill(len(rows))
    return table
