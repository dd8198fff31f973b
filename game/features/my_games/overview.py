"""The Overview tab: games, wins, best time and progress, or in detail today's and all other figures."""

from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.text import figure, joined, sentences, tr, tr_in, tr_n
from ...core.times import seconds_text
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
from .wording import NO_GAMES, place_in_best_times, size_name, speed_text

MOST_CHARTS = 6
_BEFORE = tr_in("a figure before today", "was {value}")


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
    heading: str = tr("Overall")


class FigureTile(Widget):
    role = "label"
    focusable = True

    def __init__(self, shown: Figure, value_size: int) -> None:
        self.figure, self._value_size = shown, value_size
        self.name = joined(" ", (tr("{title}: {text}", title=shown.title, text=shown.value), shown.note))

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
    id, name, label, keys = "overview", tr("Overview"), tr("&Overview"), ("F4",)

    def __init__(self, watch: Callable[[], object], details: bool) -> None:
        self._details = details
        # They are kept, with the focus.
        self._charts = [GameChart(self._game_at, watch, details) for _ in range(MOST_CHARTS)]
        self._focus: Widget | None = None
        super().__init__(Spring(), filler=4 if details else 2, gap=6)

    def question(self, summaries: Summaries, chosen: GameFilter) -> Callable[[], Overview]:
        return partial(find_details if self._details else find_plain, summaries, chosen, date.today())

    def show(self, found: Overview) -> None:
        self.found = found
        today = [FigureTile(each, 17) for each in found.today]
        overall = [FigureTile(each, 17 if self._details else 32) for each in found.overall]
        self.meanings = {tile: tile.figure.meaning for tile in today + overall}
        for chart, charted in zip_longest(self._charts, found.charts):
            chart.show(charted or NO_CHART)
        charts = Panes(*self._charts[: len(found.charts)], least_width=236, most_columns=3)
        if self._details:
            played = Flow(*today, gap=4) if today else Label(tr("No games yet today."), "faint")
            self.children = [
                Heading(tr("Today")),
                played,
                Heading(found.heading),
                Flow(*overall, gap=4),
                charts,
            ]
        else:
            self.children = [Heading(found.heading), Panes(*overall, least_width=160), charts]

    def follow_focus(self, focus: Widget | None) -> None:
        self._focus = focus

    @property
    def game(self) -> ListedGame | None:
        return self._focus.game if isinstance(self._focus, GameChart) else None

    @property
    def summary(self) -> str:
        return self.found.summary if self.found else ""

    def _game_at(self, row: int) -> ListedGame:
        assert self.found
        return self.found.summaries.game(row)


def find_plain(summaries: Summaries, chosen: GameFilter, today: date) -> Overview:
    """Every game that has ended counts here, so that the figures agree with what the player remembers."""
    rows = summaries.games(chosen.rows(summaries))
    won = rows[(summaries.outcome[rows] == WON) & ~summaries.has(Trait.DEFEAT, rows)]
    size, wins = on_commonest_size(summaries, summaries.fair_wins(rows))
    todays = np.count_nonzero(summaries.played_at[rows] >= span_ms(today, today)[0])
    helped = np.count_nonzero(summaries.with_help(won))
    games_note = tr_in("games", "{count:,} today", count=todays) if todays else ""
    wins_note = tr_in("wins", "{count:,} with help", count=helped) if helped else ""
    figures = [
        Figure(tr("Games"), terms.GAMES, figure(len(rows)), games_note),
        Figure(tr("Wins"), terms.WINS, figure(len(won)), wins_note),
        _best_time(summaries, wins, size_name(size)),
    ]
    heading = size_name(chosen.size) or tr("All boards")
    if chosen.grade:
        heading = tr("{board}, no guessing", board=heading)
    summary = tr("History has your games on every board.") if len(summaries) else NO_GAMES
    return Overview(summaries, [], figures, [plain_chart(summaries, rows, wins)], summary, heading)


def find_details(summaries: Summaries, chosen: GameFilter, today: date) -> Overview:
    rows = chosen.rows(summaries)
    counts = statistics_of(summaries, rows)
    size, wins = on_commonest_size(summaries, summaries.fair_wins(rows))
    board, (current, longest) = size_name(size), counts.streaks
    imported = tr_in("games", "+ {count:,} imported", count=counts.imported) if counts.imported else ""
    overall = [
        Figure(tr("Games"), terms.GAMES, figure(counts.games), imported),
        _share(tr("Win rate"), terms.WIN_RATE, counts.wins),
        Figure(tr("Current streak"), terms.STREAK, figure(current)),
        Figure(tr("Best streak"), terms.STREAK, figure(longest)),
        _best_time(summaries, wins, board),
        *_medians(summaries, wins, board, board),
        _share(tr("Avoidable losses"), terms.AVOIDABLE, counts.avoidable),
        Figure(tr("Games with help"), terms.HELPED, figure(counts.helped)),
        Figure(tr("Restarts"), terms.RESTARTS, figure(counts.restarts)),
    ]
    if counts.set_boards:
        title = tr_in("boards from a file or a seed", "Set boards")
        overall.append(Figure(title, terms.SET_BOARDS, figure(counts.set_boards)))
    said = [place_in_best_times(summaries.game(wins[summaries.time_ms[wins].argmin()]))] if size else []
    if not len(rows):
        said += [tr("No games of yours match these filters.") if len(summaries) else NO_GAMES]
    if counts.imported:
        said += [tr("Imported replays are left out of win rate and streaks.")]
    if not all(player.is_me for player in summaries.players):
        said += [tr("Other players' replays are only in History.")]
    charts, summary = detailed_charts(summaries, counts, wins, board), sentences(*said)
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
    latest = earlier[-100:]
    is_record = len(earlier) and summaries.time_ms[wins].min() < summaries.time_ms[earlier].min()
    usual, usual_speed = _median_time(summaries, latest), _median_speed(summaries, latest)
    restarts = tr_n("+ {n:,} restart", "+ {n:,} restarts", counts.restarts) if counts.restarts else ""
    minutes, second = divmod(int(summaries.time_ms[rows].sum()) // 1000, 60)
    time_note = _BEFORE.fill(value=seconds_text(usual / 1000)) if usual else ""
    speed_note = _BEFORE.fill(value=speed_text(usual_speed)) if usual_speed else ""
    return [
        Figure(tr("Games"), terms.GAMES, figure(counts.games + counts.imported), restarts),
        _share(tr("Win rate"), terms.WIN_RATE, counts.wins),
        Figure(tr("Time played"), terms.TIME_PLAYED, f"{minutes // 60}:{minutes % 60:02}:{second:02}"),
        _best_time(summaries, wins, tr("Your best yet") if is_record else size_name(size)),
        *_medians(summaries, wins, time_note, speed_note),
    ]


def _best_time(summaries: Summaries, wins: Rows, note: str) -> Figure:
    best = seconds(summaries.time_ms[wins].min()) if len(wins) else BLANK
    return Figure(tr("Best time"), terms.BEST_TIME, best, note)


def _medians(summaries: Summaries, wins: Rows, time_note: str, speed_note: str) -> list[Figure]:
    time = _median_time(summaries, wins)
    return [
        Figure(tr("Median time"), terms.MEDIAN_TIME, BLANK if time is None else seconds(time), time_note),
        Figure(tr("Median 3BV/s"), terms.SPEED, speed_text(_median_speed(summaries, wins)), speed_note),
    ]


def _median_time(summaries: Summaries, rows: Rows) -> float | None:
    return float(np.median(summaries.time_ms[rows])) if len(rows) else None


def _median_speed(summaries: Summaries, rows: Rows) -> float | None:
    speeds = summaries.speed(rows)
    return float(np.nanmedian(speeds)) if np.isfinite(speeds).any() else None


def _share(title: str, meaning: str, hits: NDArray[np.bool_]) -> Figure:
    if not hits.size:
        return Figure(title, meaning, BLANK)
    counts = tr("{part:,} of {whole:,}", part=np.count_nonzero(hits), whole=hits.size)
    return Figure(title, meaning, figure(hits.mean(), ".0%"), counts)
