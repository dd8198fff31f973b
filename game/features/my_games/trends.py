"""The Overview's charts: a figure of each game, and the line of its moving average."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.grid import Mask
from ...core.text import listed, tr, tr_in
from ...shell.figures import TIME
from ...ui.widgets.plot import Floats, make_plot
from .game_chart import Charted
from .statistics import Statistics
from .summaries import Rows, Summaries
from .wording import NO_WINS, percent_label, seconds_label, speed_label

TREND_POINTS = 60
MEDIAN_WINDOW, RATE_WINDOW = 5, 20  # the fewest games that a point of a line stands for
FEWEST_WINS = 3  # for a chart of their times


def plain_chart(summaries: Summaries, games: Rows, wins: Rows) -> Charted:
    """By the games' numbers, so that one sitting is spread over all of it."""
    if len(wins) >= FEWEST_WINS:
        dots = np.arange(len(wins)) + 1, summaries.seconds(wins)
        unit = tr_in("on the scale of a chart", "Win {number:,}")
        plot = make_plot(dots, _median(dots), seconds_label, unit=unit)
        legend = tr("the line is your usual time, and lower is faster")
        return Charted(tr("The time of each win"), plot, wins, "", legend)
    title = tr("How much of each board you cleared")
    if not len(games):
        return Charted(title, None, games, tr("No games yet"))
    dots = np.arange(len(games)) + 1, summaries.solved_bbbv[games] / summaries.bbbv[games].clip(1)
    unit = tr_in("on the scale of a chart", "Game {number:,}")
    plot = make_plot(dots, _median(dots), percent_label, (0, 1), unit)
    return Charted(title, plot, games, "", tr("100% is a win"))


def detailed_charts(summaries: Summaries, counts: Statistics, wins: Rows, board: str) -> list[Charted]:
    """The last three stand together, since the first of them is the product of the others."""

    def of_wins(title: str, values: Floats, label: Callable[[float], str]) -> Charted:
        rows, values = wins[known := ~np.isnan(values)], values[known]
        dots = summaries.played_at[rows], values
        plot = make_plot(dots, _median(dots), label) if len(rows) else None
        return Charted(listed((title, board)), plot, rows, NO_WINS, tr("each win, and the median"))

    def rate(title: str, rows: Rows, hits: Mask, empty_text: str) -> Charted:
        if not len(rows):
            return Charted(title, None, rows, empty_text)
        line = trend(summaries.played_at[rows], hits, RATE_WINDOW, np.mean)
        return Charted(title, make_plot((rows[:0], np.empty(0)), line, percent_label, (0, 1)), rows[:0])

    no_losses = (
        tr("No losses yet") if counts.wins.all() and not counts.helped else tr("No loss has been judged")
    )
    rates = [
        rate(tr("Win rate"), counts.counted, counts.wins, ""),
        rate(tr("Avoidable losses"), counts.judged, counts.avoidable, no_losses),
    ]
    return [
        of_wins(TIME, summaries.seconds(wins), seconds_label),
        *(rates if counts.wins.size else ()),
        of_wins(tr("3BV/s"), summaries.speed(wins), speed_label),
        of_wins(tr("Clicks per second"), summaries.pace(wins), speed_label),
        of_wins(tr("Efficiency"), summaries.efficiency(wins), percent_label),
    ]


def _median(dots: tuple[NDArray[Any], Floats]) -> tuple[NDArray[Any], Floats]:
    return trend(*dots, MEDIAN_WINDOW, np.median)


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
