"""The Overview tab: games, wins, best time and progress, or in detail today's and all other figures."""

from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.plural import fill
from ...shell.figures import BLANK, seconds
from ...ui.fonts import Font
from ...ui.geometry import Size
from ...ui.theme import Theme, font
from ...ui.widgets.controls import Heading, Label
from ...ui.widgets.layout import Flow, Panes, Spring
from ...ui.widgets.widget import Widget
from . import terms
from .filters import span_ms
from .game_chart import NO_CHART, Charted, GameChart
from .game_filter import GameFilter, on_commonest_size
from .statistics import statistics_of
from .summaries import WON, ListedGame, Rows, Summaries, Trait
from .tab import Tab
from .trends import detailed_charts, plain_chart
from .wording import (
    NO_GAMES,
    game_name,
    place_in_best_times,
    size_name,
    speed_text,
)

MOST_CHARTS = 6


class Figure(NamedTuple):
    title: str
    meaning: str
    value: str
    note: str = ""


class Overview(NamedTuple):
    summaries: Summaries
    today: list[Figure]  # none if nothing was played
    overall: list[Figure]
    charts: list[Charted]
    summary: str
    heading: str = "Overall"


class FigureTile(Widget):
    role = "label"
    focusable = True

    def __init__(self, figure: Figure, value_size: int) -> None:
        self.figure, self._value_size = figure, value_size
        self.name = f"{figure.title}: {figure.value} {figure.note}".strip()

    def measure(self, theme: Theme, width: int) -> Size:
        lines = self._lines(theme)
        widest = max(face.width(text) for text, face, _ in lines)
        return min(widest + 2 * theme.gap, width), sum(face.height for _, face, _ in lines) + theme.gap

    def _lines(self, theme: Theme) -> list[tuple[str, Font, str]]:
        return [
            (self.figure.title, theme.font, theme.colors.text),
            (self.figure.value, font(theme.px(self._value_size), bold=True), theme.colors.text),
            (self.figure.note, theme.font, theme.colors.faint),
        ]

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, top = self.theme, self.rect.top + self.theme.gap // 2
        theme.box(surface, self.rect, theme.colors.paper, theme.colors.rule, 4)
        for text, face, ink in self._lines(theme):
            face.draw(surface, face.shortened(text, self.rect.width), ink, midtop=(self.rect.centerx, top))
            top += face.height
        if focused:
            theme.focus_mark(surface, self.rect.inflate(-theme.px(4), -theme.px(4)))


class OverviewTab(Tab[Overview]):
    id, name, label, keys = "overview", "Overview", "&Overview", ("F4",)

    def __init__(self, watch: Callable[[], object], details: bool) -> None:
        self._details = details
        self._charts = [GameChart(self._describe, watch) for _ in range(MOST_CHARTS)]  # kept, with the focus
        self._focus: Widget | None = None
        super().__init__(Spring(), filler=4 if details else 2, gap=6)

    def question(self, summaries: Summaries, chosen: GameFilter) -> Callable[[], Overview]:
        return partial(find_details if self._details else find_plain, summaries, chosen, date.today())

    def show(self, found: Overview) -> None:
        self.found = found
        today = [FigureTile(figure, 17) for figure in found.today]
        overall = [FigureTile(figure, 17 if self._details else 32) for figure in found.overall]
        self.meanings = {tile: tile.figure.meaning for tile in today + overall}
        for chart, charted in zip_longest(self._charts, found.charts):
            chart.show(charted or NO_CHART)
        charts = Panes(*self._charts[: len(found.charts)], least_width=236, most_columns=3)
        if self._details:
            played = Flow(*today, gap=4) if today else Label("No games yet today.", "faint")
            self.children = [Heading("Today"), played, Heading(found.heading), Flow(*overall, gap=4), charts]
        else:
            self.children = [Heading(found.heading), Panes(*overall, least_width=160), charts]

    def follow_focus(self, focus: Widget | None) -> None:
        self._focus = focus

    @property
    def game(self) -> ListedGame | None:
        row = self._focus.row if isinstance(self._focus, GameChart) else None
        return self.found.summaries.game(row) if self.found and row is not None else None

    @property
    def summary(self) -> str:
        return self.found.summary if self.found else ""

    def _describe(self, row: int) -> str:
        assert self.found
        return game_name(self.found.summaries.game(row), self._details)


def find_plain(summaries: Summaries, chosen: GameFilter, today: date) -> Overview:
    """Every game that has ended counts here, so that the figures agree with what the player remembers."""
    rows = summaries.games(chosen.rows(summaries))
    won = rows[(summaries.outcome[rows] == WON) & ~summaries.has(Trait.DEFEAT, rows)]
    size, wins = on_commonest_size(summaries, summaries.fair_wins(rows))
    dates, times = summaries.played_at[rows], summaries.time_ms[wins]
    todays, helped = (
        np.count_nonzero(dates >= span_ms(today, today)[0]),
        (summaries.has(Trait.AIDED, won) & ~summaries.has(Trait.RACE, won)).sum(),
    )
    figures = [
        Figure("Games", terms.GAMES, f"{len(rows):,}", f"{todays:,} today" if todays else ""),
        Figure("Wins", terms.WINS, f"{len(won):,}", f"{helped:,} with help" if helped else ""),
        Figure(
            "Best time", terms.BEST_TIME, *(seconds(times.min()), size_name(size)) if size else (BLANK, "")
        ),
    ]
    heading = size_name(chosen.size) if chosen.size else "All boards"
    if chosen.grade:
        heading = fill("{board}, no guessing", board=heading)
    summary = "History has your games on every board." if len(summaries) else NO_GAMES
    return Overview(summaries, [], figures, [plain_chart(summaries, rows, wins)], summary, heading)


def find_details(summaries: Summaries, chosen: GameFilter, today: date) -> Overview:
    rows = chosen.rows(summaries)
    counts = statistics_of(summaries, rows)
    size, wins = on_commonest_size(summaries, summaries.fair_wins(rows))
    board = size_name(size) if size else ""
    times, (current, longest) = summaries.time_ms[wins], counts.streaks
    imported = f"+ {counts.imported:,} imported" * bool(counts.imported)
    overall = [
        Figure("Games", terms.GAMES, f"{counts.games:,}", imported),
        _share("Win rate", terms.WIN_RATE, counts.wins),
        Figure("Current streak", terms.STREAK, f"{current:,}"),
        Figure("Best streak", terms.STREAK, f"{longest:,}"),
        Figure("Best time", terms.BEST_TIME, seconds(times.min()) if size else BLANK, board),
        Figure("Median time", terms.MEDIAN_TIME, seconds(float(np.median(times))) if size else BLANK, board),
        Figure("Median 3BV/s", terms.SPEED, speed_text(_median_speed(summaries, wins)), board),
        _share("Avoidable losses", terms.AVOIDABLE, counts.avoidable),
        Figure("Games with help", terms.HELPED, f"{counts.helped:,}"),
        Figure("Restarts", terms.RESTARTS, f"{counts.restarts:,}"),
    ]
    if counts.set_boards:
        overall.append(Figure("Set boards", terms.SET_BOARDS, f"{counts.set_boards:,}"))
    sentences = [place_in_best_times(summaries.game(wins[times.argmin()]))] if size else []
    if not len(rows):
        sentences += ["No games of yours match these filters." if len(summaries) else NO_GAMES]
    if counts.imported:
        sentences += ["Imported replays are left out of win rate and streaks."]
    if not all(player.is_me for player in summaries.players):
        sentences += ["Other players' replays are only in History."]
    charts, summary = detailed_charts(summaries, counts, wins, board), " ".join(filter(None, sentences))
    return Overview(summaries, _session(summaries, chosen, today), overall, charts, summary)


def _session(summaries: Summaries, chosen: GameFilter, today: date) -> list[Figure]:
    """Today's games, set beside the wins that came before."""
    start, end = span_ms(today, today)
    rows = chosen._replace(dates=(start, end)).rows(summaries)
    counts = statistics_of(summaries, rows)
    if not counts.games + counts.restarts + counts.imported:
        return []
    size, wins = on_commonest_size(summaries, summaries.fair_wins(rows))
    earlier = (
        summaries.fair_wins(chosen._replace(size=size, dates=(0, start)).rows(summaries)) if size else wins
    )
    board, latest = size_name(size) if size else "", earlier[-100:]
    best = int(summaries.time_ms[wins].min()) if size else None
    is_record = best is not None and len(earlier) and best < summaries.time_ms[earlier].min()
    median, usual = (
        float(np.median(summaries.time_ms[each])) if len(each) else None for each in (wins, latest)
    )
    speed, usual_speed = (_median_speed(summaries, each) for each in (wins, latest))
    restarts = fill("+ {count:,} {count:restart|restarts}", count=counts.restarts) * bool(counts.restarts)
    minutes, second = divmod(int(summaries.time_ms[rows].sum()) // 1000, 60)
    best_note = "Your best yet" if is_record else board
    time_note = f"was {usual / 1000:.1f} s" if usual else ""
    speed_note = f"was {usual_speed:.2f}" if usual_speed else ""
    return [
        Figure("Games", terms.GAMES, f"{counts.games + counts.imported:,}", restarts),
        _share("Win rate", terms.WIN_RATE, counts.wins),
        Figure("Time played", terms.TIME_PLAYED, f"{minutes // 60}:{minutes % 60:02}:{second:02}"),
        Figure("Best time", terms.BEST_TIME, BLANK if best is None else seconds(best), best_note),
        Figure("Median time", terms.MEDIAN_TIME, BLANK if median is None else seconds(median), time_note),
        Figure("Median 3BV/s", terms.SPEED, speed_text(speed), speed_note),
    ]


def _median_speed(summaries: Summaries, rows: Rows) -> float | None:
    speeds = summaries.speed(rows)
    return float(np.nanmedian(speeds)) if np.isfinite(speeds).any() else None


def _share(title: str, meaning: str, hits: NDArray[np.bool_]) -> Figure:
    if not hits.size:
        return Figure(title, meaning, BLANK)
    return Figure(title, meaning, f"{hits.mean():.0%}", f"{np.count_nonzero(hits):,} of {hits.size:,}")
