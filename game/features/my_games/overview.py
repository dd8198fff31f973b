"""The Overview tab: games, wins, best time and progress, or in detail today's and all other figures."""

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
from . import terms
from .filters import span_ms
from .game_filter import GameFilter, on_commonest_size
from .statistics import statistics_of
from .summaries import WON, Rows, Summaries, Trait
from .tab import Tab
from .wording import (
    NO_GAMES,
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
FEWEST_WINS = 3  # for a chart of their times


class Figure(NamedTuple):
    title: str
    meaning: str
    value: str
    note: str = ""


class Overview(NamedTuple):
    today: list[Figure]  # none if nothing was played
    overall: list[Figure]
    charts: list[tuple[str, Plot | None, str, str]]  # what `Chart` takes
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

    def __init__(self, details: bool) -> None:
        self._details = details
        super().__init__(Spring(), filler=4 if details else 2, gap=6)

    def question(self, summaries: Summaries, chosen: GameFilter) -> Callable[[], Overview]:
        return partial(find_details if self._details else find_plain, summaries, chosen, date.today())

    def show(self, found: Overview) -> None:
        self.found = found
        today = [FigureTile(figure, 17) for figure in found.today]
        overall = [FigureTile(figure, 17 if self._details else 32) for figure in found.overall]
        self.meanings = {tile: tile.figure.meaning for tile in today + overall}
        charts = Panes(*(Chart(*chart) for chart in found.charts), least_width=236, most_columns=2)
        if self._details:
            played = Flow(*today, gap=4) if today else Label("No games yet today.", "faint")
            self.children = [Heading("Today"), played, Heading(found.heading), Flow(*overall, gap=4), charts]
        else:
            self.children = [Heading(found.heading), Panes(*overall, least_width=160), charts]

    @property
    def summary(self) -> str:
        return self.found.summary if self.found else ""


def find_plain(summaries: Summaries, chosen: GameFilter, today: date) -> Overview:
    """Every game that has ended counts here, so that the figures agree with what the player remembers."""
    rows = summaries.games(chosen.rows(summaries))
    won = rows[(summaries.outcome[rows] == WON) & ~summaries.has(Trait.DEFEAT, rows)]
    size, wins = on_commonest_size(summaries, summaries.fair_wins(rows))
    dates, times = summaries.played_at[rows], summaries.time_ms[wins]
    todays, helped = (
        np.count_nonzero(dates >= span_ms(today, today)[0]),
        summaries.has(Trait.AIDED, won).sum(),
    )
    figures = [
        Figure("Games", terms.GAMES, f"{len(rows):,}", f"{todays:,} today" if todays else ""),
        Figure("Wins", terms.WINS, f"{len(won):,}", f"{helped:,} with help" if helped else ""),
        Figure(
            "Best time", terms.BEST_TIME, *(seconds(times.min()), size_name(size)) if size else (NOTHING, "")
        ),
    ]
    if len(wins) >= FEWEST_WINS:
        plot = _scatter(np.arange(len(wins)) + 1, times / 1000, seconds_label, unit="Win")
        chart = "The time of each win", plot, "", "the line is your usual time, and lower is faster"
    else:
        cleared = summaries.solved_bbbv[rows] / summaries.bbbv[rows].clip(1)
        plot = _scatter(np.arange(len(rows)) + 1, cleared, percent_label, (0, 1), "Game")
        chart = "How much of each board you cleared", plot, "No games yet", "100% is a win"
    heading = size_name(chosen.size) if chosen.size else "All boards"
    if chosen.grade:
        heading = fill("{board}, no guessing", board=heading)
    summary = "History has your games on every board." if len(summaries) else NO_GAMES
    return Overview([], figures, [chart], summary, heading)


def find_details(summaries: Summaries, chosen: GameFilter, today: date) -> Overview:
    rows = chosen.rows(summaries)
    counts = statistics_of(summaries, rows)
    size, wins = on_commonest_size(summaries, summaries.fair_wins(rows))
    board = size_name(size) if size else ""
    dates, times, speeds = summaries.played_at[wins], summaries.time_ms[wins] / 1000, summaries.speed(wins)
    (current, longest), timed = counts.streaks, ~np.isnan(speeds)
    imported = f"+ {counts.imported:,} imported" * bool(counts.imported)
    overall = [
        Figure("Games", terms.GAMES, f"{counts.games:,}", imported),
        _share("Win rate", terms.WIN_RATE, counts.wins),
        Figure("Current streak", terms.STREAK, f"{current:,}"),
        Figure("Best streak", terms.STREAK, f"{longest:,}"),
        Figure(
            "Best time", terms.BEST_TIME, seconds(summaries.time_ms[wins].min()) if size else NOTHING, board
        ),
        Figure(
            "Median time", terms.MEDIAN_TIME, seconds(1000 * np.median(times)) if size else NOTHING, board
        ),
        Figure("Median 3BV/s", terms.SPEED, speed_text(_median_speed(summaries, wins)), board),
        _share("Avoidable losses", terms.AVOIDABLE, counts.avoidable),
        Figure("Games with help", terms.HELPED, f"{counts.helped:,}"),
        Figure("Restarts", terms.RESTARTS, f"{counts.restarts:,}"),
    ]
    if counts.set_boards:
        overall.append(Figure("Set boards", terms.SET_BOARDS, f"{counts.set_boards:,}"))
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
        sentences += ["No games of yours match these filters." if len(summaries) else NO_GAMES]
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
    best_note = "Your best yet" if is_record else board
    time_note = f"was {usual / 1000:.1f} s" if usual else ""
    speed_note = f"was {usual_speed:.2f}" if usual_speed else ""
    return [
        Figure("Games", terms.GAMES, f"{counts.games + counts.imported:,}", restarts),
        _share("Win rate", terms.WIN_RATE, counts.wins),
        Figure("Time played", terms.TIME_PLAYED, f"{minutes // 60}:{minutes % 60:02}:{second:02}"),
        Figure("Best time", terms.BEST_TIME, NOTHING if best is None else seconds(best), best_note),
        Figure("Median time", terms.MEDIAN_TIME, NOTHING if median is None else seconds(median), time_note),
        Figure("Median 3BV/s", terms.SPEED, speed_text(speed), speed_note),
    ]


def _median_speed(summaries: Summaries, rows: Rows) -> float | None:
    speeds = summaries.speed(rows)
    return float(np.nanmedian(speeds)) if np.isfinite(speeds).any() else None


def _share(title: str, meaning: str, hits: NDArray[np.bool_]) -> Figure:
    if not hits.size:
        return Figure(title, meaning, NOTHING)
    return Figure(title, meaning, f"{hits.mean():.0%}", f"{np.count_nonzero(hits):,} of {hits.size:,}")


def _scatter(
    across: NDArray[Any],
    values: Floats,
    label: Callable[[float], str],
    limits: tuple[int, int] | None = None,
    unit: str = "",
) -> Plot | None:
    if not len(across):
        return None
    return make_plot((across, values), trend(across, values, MEDIAN_WINDOW, np.median), label, limits, unit)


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
