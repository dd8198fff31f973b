"""The Records tab: the ten best fair wins by three measures, and how each record has moved."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...core.measures import Performance
from ...core.plural import fill
from ...shell.figures import seconds
from ...ui.widgets.chart import Chart
from ...ui.widgets.controls import Button, Heading
from ...ui.widgets.layout import FillingColumn, Panes, Row, Spring
from ...ui.widgets.plot import Floats, Plot, make_plot
from ...ui.widgets.table import Field, Table
from ...ui.widgets.widget import Widget
from . import terms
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
    "Time": lambda result: seconds(result.time_ms),
    "3BV/s": lambda result: speed_text(result.speed),
    "Eff.": lambda result: percent_text(result.efficiency),
    "3BV": lambda result: str(result.bbbv),
}
MEANINGS = {"3BV": terms.BBBV, "3BV/s": terms.SPEED, "Eff.": terms.EFFICIENCY}
MEASURES = (
    Measure(
        "Time",
        "Best time so far",
        lambda summaries, rows: summaries.time_ms[rows] / 1000,
        1,
        seconds_label,
        ("Time", "3BV/s"),
    ),
    Measure("3BV/s", "Best 3BV/s so far", Summaries.speed, -1, speed_label, ("3BV/s", "Time")),
    Measure(
        "Efficiency", "Best efficiency so far", Summaries.efficiency, -1, percent_label, ("Eff.", "Time")
    ),
)


class Ranking(NamedTuple):
    games: list[ListedGame]
    progress: Plot | None


class Records(NamedTuple):
    board: str
    wins: int
    rankings: list[Ranking]


class RankingPane(FillingColumn):
    def __init__(self, measure: Measure, watch: Callable[[], object], details: bool) -> None:
        self.name, self._measure = f"Records by {measure.title}", measure
        self.games: list[ListedGame] = []
        self.columns = (*measure.columns, "3BV") if details else measure.columns[:1]
        figures = (Field(title, {"Time": 70, "3BV": 38}.get(title, 48), True) for title in self.columns)
        fields = Field("#", 26, True), *figures, Field("Date", 84, True)
        self.table = Table(self.name, fields, self._cells, lines=PLACES)
        self.table.empty_text, self.table.on_open = NO_WINS, watch
        super().__init__(self.table, filler=2, gap=5)

    def show(self, board: str, ranking: Ranking) -> None:
        measure, self.games = self._measure, ranking.games
        self.table.refill(len(self.games), self.table.selected)
        heading = Heading(f"{measure.title}, {board}" if board else measure.title)
        self.children = [heading, self.table, Chart(measure.chart_title, ranking.progress, NO_WINS)]

    def _cells(self, index: int) -> tuple[str, ...]:
        game = self.games[index]
        figures = (COLUMNS[title](game.performance) for title in self.columns)
        return str(index + 1), *figures, f"{game.played_at:%Y-%m-%d}"


class RecordsTab(Tab[Records]):
    id, name, label = "records", "Records", "&Records"

    def __init__(self, request: Callable[[str], object], details: bool) -> None:
        watch = partial(request, "my_games.watch")
        self.panes = [RankingPane(each, watch, details) for each in (MEASURES if details else MEASURES[:1])]
        self.meanings = {
            heading: MEANINGS.get(title, "")
            for pane in self.panes
            for heading, title in zip(pane.table.headings.children[1:], pane.columns, strict=False)
        }
        self._last_used, self._watch = self.panes[0], Button("Watch", watch)
        self.first_focus, self.buttons = self.panes[0].table, Row(self._watch, Spring())
        super().__init__(Panes(*self.panes, least_width=276), filler=0)

    def question(self, summaries: Summaries, chosen: GameFilter) -> Callable[[], Records]:
        return partial(find_records, summaries, chosen)

    def show(self, found: Records) -> None:
        self.found = found
        for pane, ranking in zip(self.panes, found.rankings, strict=False):
            pane.show(found.board, ranking)

    def follow_focus(self, focus: Widget | None) -> None:
        self._last_used = next((pane for pane in self.panes if pane.table is focus), self._last_used)
        for pane in self.panes:
            pane.table.shows_selection = pane is self._last_used
        self._watch.enabled = self.game is not None

    @property
    def game(self) -> ListedGame | None:
        pane = self._last_used
        return pane.games[pane.table.selected] if pane.games else None

    @property
    def summary(self) -> str:
        if not (self.found and self.found.wins):
            return ""
        basis = fill("From {wins:,} {wins:win|wins} without help on fresh boards.", wins=self.found.wins)
        return f"{basis} {place_in_best_times(self.found.rankings[0].games[0])}".strip()


def find_records(summaries: Summaries, chosen: GameFilter) -> Records:
    size, wins = on_commonest_size(summaries, summaries.fair_wins(chosen.rows(summaries)))
    return Records(
        size_name(size) if size else "", len(wins), [_rank(summaries, wins, each) for each in MEASURES]
    )


def _rank(summaries: Summaries, rows: Rows, measure: Measure) -> Ranking:
    costs = measure.sign * measure.values(summaries, rows)
    rows, costs = rows[known := ~np.isnan(costs)], costs[known]
    if not len(rows):
        return Ranking([], None)
    last = min(PLACES, len(rows)) - 1
    near = np.flatnonzero(costs <= np.partition(costs, last)[last])
    best = near[np.argsort(costs[near], kind="stable")[:PLACES]]  # of equal games the first one stands
    broken = np.flatnonzero(np.diff(np.minimum.accumulate(costs), prepend=np.inf) < 0)
    broken = broken[np.linspace(0, len(broken) - 1, min(len(broken), MOST_STEPS)).round().astype(int)]
    dates, values = summaries.played_at[rows[broken]], measure.sign * costs[broken]
    steps = np.append(np.repeat(dates, 2)[1:], summaries.played_at[rows[-1]]), np.repeat(values, 2)
    return Ranking(
        [summaries.game(row) for row in rows[best]], make_plot((dates, values), steps, measure.label)
    )
