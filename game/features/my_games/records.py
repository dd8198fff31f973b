"""The Records tab: the best fair win for each 3BV, the ten best by three measures, and how those moved."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...core.measures import Performance
from ...core.text import listed, sentences, tr, tr_in, tr_n
from ...core.times import date_text
from ...shell.figures import TIME, seconds
from ...ui.widgets.controls import Button, Heading, Label
from ...ui.widgets.layout import FillingColumn, Panes, Row, Spring
from ...ui.widgets.plot import Floats, make_plot
from ...ui.widgets.table import Field, Table
from ...ui.widgets.widget import Widget
from . import terms
from .best_by_bbbv import BbbvGrid, BestByBbbv, find_best_by_bbbv
from .game_chart import Charted, GameChart
from .game_filter import GameFilter, on_commonest_size
from .summaries import ListedGame, Rows, Summaries
from .tab import Tab
from .wording import (
    NO_WINS,
    percent_label,
    percent_text,
    place_in_best_times,
    seconds_label,
    size_name,
    speed_label,
    speed_text,
)

SPEED, EFFICIENCY = tr("3BV/s"), tr_in("short for efficiency", "Eff.")
PLACES = 10
MOST_STEPS = 300  # of a record's chart


class Measure(NamedTuple):
    title: str
    chart_title: str
    values: Callable[[Summaries, Rows], Floats]
    sign: int  # 1 if less is better
    label: Callable[[float], str]
    columns: tuple[str, str]


COLUMNS: dict[str, Callable[[Performance], str]] = {
    TIME: lambda result: seconds(result.time_ms),
    SPEED: lambda result: speed_text(result.speed),
    EFFICIENCY: lambda result: percent_text(result.efficiency),
    "3BV": lambda result: str(result.bbbv),
}
MEANINGS = {"3BV": terms.BBBV, SPEED: terms.SPEED, EFFICIENCY: terms.EFFICIENCY}
MEASURES = (
    Measure(TIME, tr("Best time so far"), Summaries.seconds, 1, seconds_label, (TIME, SPEED)),
    Measure(SPEED, tr("Best 3BV/s so far"), Summaries.speed, -1, speed_label, (SPEED, TIME)),
    Measure(
        tr("Efficiency"),
        tr("Best efficiency so far"),
        Summaries.efficiency,
        -1,
        percent_label,
        (EFFICIENCY, TIME),
    ),
)


class Ranking(NamedTuple):
    games: list[ListedGame]
    progress: Charted


class Records(NamedTuple):
    summaries: Summaries
    board: str
    wins: int
    rankings: list[Ranking]
    by_bbbv: BestByBbbv


class RankingPane(FillingColumn):
    def __init__(
        self, measure: Measure, chart: GameChart, watch: Callable[[], object], details: bool
    ) -> None:
        self.name, self._measure, self.chart = tr("Records: {measure}", measure=measure.title), measure, chart
        self.games: list[ListedGame] = []
        self.columns = (*measure.columns, "3BV") if details else measure.columns[:1]
        figures = (Field(title, {TIME: 70, "3BV": 38}.get(title, 48), True) for title in self.columns)
        fields = Field("#", 26, True), *figures, Field(tr("Date"), 84, True)
        self.table = Table(self.name, fields, self._cells, lines=PLACES)
        self.table.empty_text, self.table.on_open = NO_WINS, watch
        super().__init__(self.table, filler=2, gap=5)

    def show(self, board: str, ranking: Ranking) -> None:
        measure, self.games = self._measure, ranking.games
        self.table.refill(len(self.games), self.table.selected)
        heading = Heading(listed((measure.title, board)))
        self.chart.show(ranking.progress)
        self.children = [heading, self.table, self.chart]

    @property
    def game(self) -> ListedGame | None:
        return self.games[self.table.selected] if self.games else None

    def _cells(self, index: int) -> tuple[str, ...]:
        game = self.games[index]
        figures = (COLUMNS[title](game.performance) for title in self.columns)
        return str(index + 1), *figures, date_text(game.played_at)


class RecordsTab(Tab[Records]):
    id, name, label = "records", tr("Records"), tr("&Records")

    def __init__(self, watch: Callable[[], object], details: bool) -> None:
        self.grid, self._grid_heading = BbbvGrid(watch), Heading(BbbvGrid.name)
        measures = MEASURES if details else MEASURES[:1]
        self.panes = [
            RankingPane(each, GameChart(self._game_at, watch, details), watch, details) for each in measures
        ]
        self.meanings = {self._grid_heading: terms.BEST_BY_BBBV} | {
            heading: MEANINGS.get(title, "")
            for pane in self.panes
            for heading, title in zip(pane.table.headings.children[1:], pane.columns, strict=False)
        }
        self._last_used: RankingPane | GameChart | BbbvGrid = self.panes[0]
        self._pickers: list[GameChart | BbbvGrid] = [self.grid, *(pane.chart for pane in self.panes)]
        for picker in self._pickers:  # the focus alone will not do, since it passes them on its way to Watch
            picker.on_use = partial(self._use, picker)
        self._watch = Button(tr("Watch"), watch)
        self.first_focus, self.buttons = self.panes[0].table, Row(self._watch, Spring())
        legend = Label(tr("A stronger color and a longer bar mean a better time for that 3BV."), "faint")
        above = [self._grid_heading, self.grid, legend] if details else []
        super().__init__(*above, Panes(*self.panes, least_width=276), filler=len(above), gap=5)

    def question(self, summaries: Summaries, chosen: GameFilter) -> Callable[[], Records]:
        return partial(find_records, summaries, chosen)

    def show(self, found: Records) -> None:
        self.found = found
        for pane, ranking in zip(self.panes, found.rankings, strict=False):
            pane.show(found.board, ranking)
        self.grid.show(found.by_bbbv)
        self._grid_heading.name = listed((self.grid.name, found.board))

    def follow_focus(self, focus: Widget | None) -> None:
        self._last_used = next((pane for pane in self.panes if pane.table is focus), self._last_used)
        for pane in self.panes:
            pane.table.shows_selection = pane is self._last_used
        for picker in self._pickers:
            picker.shows_selection = picker is self._last_used
        self._watch.enabled = self.game is not None

    @property
    def game(self) -> ListedGame | None:
        return self._last_used.game

    @property
    def summary(self) -> str:
        if not (self.found and self.found.wins):
            return ""
        basis = tr_n(
            "From {n:,} win without help on fresh boards.",
            "From {n:,} wins without help on fresh boards.",
            self.found.wins,
        )
        return sentences(basis, place_in_best_times(self.found.rankings[0].games[0]))

    def _use(self, picker: GameChart | BbbvGrid) -> None:
        self._last_used = picker

    def _game_at(self, row: int) -> ListedGame:
        assert self.found
        return self.found.summaries.game(row)


def find_records(summaries: Summaries, chosen: GameFilter) -> Records:
    size, wins = on_commonest_size(summaries, summaries.fair_wins(chosen.rows(summaries)))
    rankings = [_rank(summaries, wins, each) for each in MEASURES]
    return Records(summaries, size_name(size), len(wins), rankings, find_best_by_bbbv(summaries, wins))


def _rank(summaries: Summaries, rows: Rows, measure: Measure) -> Ranking:
    costs = measure.sign * measure.values(summaries, rows)
    rows, costs = rows[known := ~np.isnan(costs)], costs[known]
    if not len(rows):
        return Ranking([], Charted(measure.chart_title, None, rows, NO_WINS))
    last = min(PLACES, len(rows)) - 1
    near = np.flatnonzero(costs <= np.partition(costs, last)[last])
    best = near[np.argsort(costs[near], kind="stable")[:PLACES]]  # of equal games the first one stands
    broken = np.flatnonzero(np.diff(np.minimum.accumulate(costs), prepend=np.inf) < 0)
    broken = broken[np.linspace(0, len(broken) - 1, min(len(broken), MOST_STEPS)).round().astype(int)]
    dates, values = summaries.played_at[rows[broken]], measure.sign * costs[broken]
    steps = np.append(np.repeat(dates, 2)[1:], summaries.played_at[rows[-1]]), np.repeat(values, 2)
    progress = Charted(measure.chart_title, make_plot((dates, values), steps, measure.label), rows[broken])
    return Ranking([summaries.game(row) for row in rows[best]], progress)
