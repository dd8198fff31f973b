"""The Overview tab: today's session, the figures of all the chosen games, and how they have changed."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.plural import fill
from ...shell.figures import seconds
from ...ui.fonts import Font
from ...ui.geometry import Size
from ...ui.theme import Theme, font
from ...ui.widgets.chart import Chart
from ...ui.widgets.controls import Heading, Label
from ...ui.widgets.layout import Flow, Panes, Spring
from ...ui.widgets.plot import Floats, Plot, make_plot
from ...ui.widgets.widget import Widget
from .filters import span_ms
from .game_filter import GameFilter, on_commonest_size
from .statistics import statistics_of
from .summaries import Rows, Summaries
from .tab import Tab
from .wording import (
    NO_WINS,
    NOTHING,
    percent_label,
    place_in_best_times,
    seconds_label,
    size_name,
    speed_label,
    speed_text,
)

TREND_POINTS = 60
MEDIAN_WINDOW, RATE_WINDOW = 5, 20  # the fewest games that a point of a line stands for


class Figure(NamedTuple):
    title: str
    value: str
    note: str = ""


class Overview(NamedTuple):
    today: list[Figure]  # none if nothing was played
    overall: list[Figure]
    charts: list[tuple[str, Plot | None, str, str]]  # what `Chart` takes
    summary: str


class FigureTile(Widget):
    role = "label"

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.name = f"{figure.title}: {figure.value} {figure.note}".strip()

    def measure(self, theme: Theme, width: int) -> Size:
        fonts = self._fonts(theme)
        widest = max(face.width(text) for text, face in zip(self.figure, fonts, strict=True))
        return min(widest + theme.px(16), width), sum(face.height for face in fonts)

    @staticmethod
    def _fonts(theme: Theme) -> tuple[Font, Font, Font]:
        return theme.font, font(theme.px(17), bold=True), theme.font

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, top = self.theme, self.theme.colors, self.rect.top
        fonts = self._fonts(theme)
        for text, face, ink in zip(self.figure, fonts, (colors.text, colors.text, colors.faint), strict=True):
            face.draw(surface, face.shortened(text, self.rect.width), ink, topleft=(self.rect.left, top))
            top += face.height


class OverviewTab(Tab[Overview]):
    id, name, label, keys = "overview", "Overview", "&Overview", ("F4",)

    def __init__(self) -> None:
        super().__init__(Spring(), filler=4, gap=5)

    def question(self, summaries: Summaries, chosen: GameFilter) -> Callable[[], Overview]:
        return partial(find_overview, summaries, chosen, date.today())

    def show(self, found: Overview) -> None:
        self.found = found
        today, overall = ([*map(FigureTile, figures)] for figures in (found.today, found.overall))
        self.children = [
            Heading("Today"),
            Flow(*today, gap=4) if today else Label("No games yet today.", "faint"),
            Heading("Overall"),
            Flow(*overall, gap=4),
            Panes(*(Chart(*chart) for chart in found.charts), least_width=236, most_columns=2),
        ]

    @property
    def summary(self) -> str:
        return self.found.summary if self.found else ""


def find_overview(summaries: Summaries, chosen: GameFilter, today: date) -> Overview:
    rows = chosen.rows(summaries)
    counts = statistics_of(summaries, rows)
    size, wins = on_commonest_size(summaries, summaries.fair_wins(rows))
    board = size_name(size) if size else ""
    dates, times, speeds = summaries.played_at[wins], summaries.time_ms[wins] / 1000, summaries.speed(wins)
    (current, longest), timed = counts.streaks, ~np.isnan(speeds)
    overall = [
        Figure(
            "Games",
            f"{counts.games:,}",
            f"+ {counts.imported:,} imported" * bool(counts.imported),
        ),
        _share("Win rate", counts.wins),
        Figure("Current streak", f"{current:,}"),
        Figure("Best streak", f"{longest:,}"),
        Figure("Best time", seconds(summaries.time_ms[wins].min()) if size else NOTHING, board),
        Figure("Median time", seconds(1000 * np.median(times)) if size else NOTHING, board),
        _share("Avoidable losses", counts.avoidable),
        Figure("Games with help", f"{counts.helped:,}"),
        Figure("Restarts", f"{counts.restarts:,}"),
    ]
    if counts.set_boards:
        overall.append(Figure("Set boards", f"{counts.set_boards:,}", "from a file or a seed"))
    legend = "each win, and the median"
    charts = [
        (f"Time, {board}" if size else "Time", _scatter(dates, times, seconds_label), NO_WINS, legend),
        (
            f"3BV/s, {board}" if size else "3BV/s",
            _scatter(dates[timed], speeds[timed], speed_label),
            NO_WINS,
            legend,
        ),
    ]
    if counts.wins.size:
        no_losses = "No losses yet" if counts.wins.all() and not counts.helped else "No loss has been judged"
        charts += [
            ("Win rate", _rate(summaries.played_at[counts.counted], counts.wins), "", ""),
            ("Avoidable losses", _rate(summaries.played_at[counts.judged], counts.avoidable), no_losses, ""),
        ]
    sentences = [place_in_best_times(summaries.game(wins[times.argmin()]))] if size else []
    if not len(rows):
        sentences += [
            "No games of yours match these filters."
            if len(summaries)
            else "Play a game, or import your replays."
        ]
    if counts.imported:
        sentences += ["Imported replays are left out of win rate and streaks."]
    if not all(player.is_me for player in summaries.players):
        sentences += ["Other players' replays are only in History."]
    return Overview(_session(summaries, chosen, today), overall, charts, " ".join(filter(None, sentences)))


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
    return [
        Figure("Games", f"{counts.games + counts.imported:,}", restarts),
        _share("Win rate", counts.wins),
        Figure("Time played", f"{minutes // 60}:{minutes % 60:02}:{second:02}"),
        Figure(
            "Best time", NOTHING if best is None else seconds(best), "Your best yet" if is_record else board
        ),
        Figure(
            "Median time",
            NOTHING if median is None else seconds(median),
            f"was {usual / 1000:.1f} s" if usual else "",
        ),
        Figure("Median 3BV/s", speed_text(speed), f"was {usual_speed:.2f}" if usual_speed else ""),
    ]


def _median_speed(summaries: Summaries, rows: Rows) -> float | None:
    speeds = summaries.speed(rows)
    return float(np.nanmedian(speeds)) if np.isfinite(speeds).any() else None


def _share(title: str, hits: NDArray[np.bool_]) -> Figure:
    if not hits.size:
        return Figure(title, NOTHING)
    return Figure(title, f"{hits.mean():.0%}", f"{np.count_nonzero(hits):,} of {hits.size:,}")


def _scatter(dates: NDArray[Any], values: Floats, label: Callable[[float], str]) -> Plot | None:
    return (
        make_plot((dates, values), trend(dates, values, MEDIAN_WINDOW, np.median), label)
        if len(dates)
        else None
    )


def _rate(dates: NDArray[Any], hits: NDArray[np.bool_]) -> Plot | None:
    if not len(dates):
        return None
    return make_plot(
        (dates[:0], np.empty(0)), trend(dates, hits, RATE_WINDOW, np.mean), percent_label, (0, 1)
    )


def trend(
    dates: NDArray[Any], values: NDArray[Any], window: int, average: Callable[..., Any]
) -> tuple[NDArray[Any], Floats]:
    """A moving average over at least `window` values, at games evenly spaced from the first to the last."""
    window = max(window, len(values) // (TREND_POINTS // 2) + 1, min(len(values) // 6, 4 * window))
    places = np.linspace(0, len(values) - 1, min(len(values), TREND_POINTS)).round().astype(int)
    # At the ends it slides inward, so that no point rests on fewer games. A long one is sampled.
    window = min(window, len(values))
    starts = (places - window // 2).clip(0, len(values) - window)
    spread = np.arange(0, window, window // 1000 + 1)
    return dates[places], average(values[starts[:, None] + spread], axis=1)
