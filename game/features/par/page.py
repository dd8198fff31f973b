"""The page of Review that tells where the clicks went."""

from functools import partial

from ...core.board import Outcome
from ...core.moves import Move
from ...core.playback import Playback
from ...core.record import Record
from ...core.text import tr, tr_in
from ...jobs.jobs import Job
from ...shell.board_screen import command_button
from ...shell.shell import Shell
from ...ui.widgets.controls import Label, ProgressBar
from ...ui.widgets.table import Field, Table
from ...ui.widgets.widget import Widget
from ..replay.review_panel import Exhibit, Page
from . import wording as words
from .account import Account, account
from .routes import Search, is_comparable, search_for

SEARCH_SHARE = 0.8  # of the wait, and the account takes the rest
SAVING_FIELDS = (
    Field(tr_in("the time in a game", "At"), 6, numeric=True),
    Field(tr("Better way"), 11),
    Field(tr_in("clicks saved", "Saves"), 5, numeric=True),
)


def page_for(shell: Shell, playback: Playback) -> Page | None:
    record = playback.record
    if playback.outcome is Outcome.WON and is_comparable(record):
        return ClicksPage(shell, record)
    return None


class ClicksPage:
    title: str = tr("Clicks")

    def __init__(self, shell: Shell, record: Record) -> None:
        self.summary, self._watch = Label(), command_button(shell, tr("Watch Par"), "watch_par")
        self.tables: list[Table] = []
        self._services, self._record = shell.services, record
        self.bar = ProgressBar(tr("Finding par…"))
        self._search: Search | None = None
        self._job: Job | None = None  # for the account
        self._choice: Exhibit | None = None
        self._shown: Table | None = None

    def widgets(self, focus: Widget | None, exhibiting: bool) -> list[Widget]:
        if not self.tables and (not self._search or (self._search.job.stopped and not self._search.route)):
            self.summary.name, self._search = self.bar.name, search_for(self._services, self._record)
            self.bar.visible = True
            self._search.when_found(self._count, self._fail)
        for table in self.tables:
            table.shows_selection = table is focus or (exhibiting and table is self._shown)
        return [self._watch, self.summary, *self.tables, *([] if self.tables else [self.bar])]

    def update(self) -> bool:
        if self.tables or not self._search:
            return False
        before, counted = self.bar.done, self._job.progress if self._job else 0
        self.bar.done = SEARCH_SHARE * self._search.job.progress + (1 - SEARCH_SHARE) * counted
        return self.bar.done != before

    def take_choice(self) -> Exhibit | None:
        choice, self._choice = self._choice, None
        return choice

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        if self._search:
            self._search.forget(self._count)
        self._search = self._job = None

    def _count(self, route: list[Move]) -> None:
        self._job = self._services.jobs.on_worker(
            partial(account, self._record, route), self._fill, self._fail
        )

    def _fill(self, found: Account) -> None:
        self.summary.name = words.summary(found)
        kinds = [Exhibit(None, words.line_slide(line)) for line in found.lines]
        ways = [Exhibit(saving.way.entry, words.saving_slide(saving)) for saving in found.savings]
        title = tr("Above 3BV") if found.bbbv else tr("Above par")
        above = Field(title, 3), Field(tr("Clicks"), numeric=True)
        for name, fields, rows, exhibits in (
            (title, above, [*map(words.line_cells, found.lines)], kinds),
            (tr("Better ways"), SAVING_FIELDS, [*map(words.saving_cells, found.savings)], ways),
        ):
            self.tables.append(table := Table(name, fields, rows.__getitem__, lines=max(len(rows), 2)))
            table.on_select = table.on_open = partial(self._choose, table, exhibits)
            table.empty_text = tr_in("an empty list", "None")
            table.fill(len(rows))

    def _choose(self, table: Table, exhibits: list[Exhibit]) -> None:
        if exhibits:
            self._shown, self._choice = table, exhibits[table.selected]

    def _fail(self, cause: str) -> None:
        self.summary.name = tr("Par could not be found: {cause}.", cause=cause)
        self.bar.visible = False
