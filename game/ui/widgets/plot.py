"""What a chart shows, worked out apart from drawing it, and thinned so that drawing does not grow with it.

A place on a plot is a pair of fractions: of the way from the left, and of the way up.
"""

import math
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.text import Text, tr_in

Floats = NDArray[np.float64]
Tick = tuple[float, str]

GRID = (768, 256)  # dots in one cell of this are one dot
MOST_TICKS = 9
HOUR_MS = 3_600_000
_DAY = tr_in("a date without its year", "{day:%b} {day.day}")
_MONTH = tr_in("a month and its year", "{day:%b %Y}")
_CLOCK = tr_in("a time of day", "{day:%H:%M}")
_YEAR = tr_in("a year", "{day:%Y}")


class Plot(NamedTuple):
    dots: Floats  # a row of rising fractions across, and a row of fractions up
    weights: Floats  # how many values each dot stands for
    line: Floats
    ticks: list[Tick]  # along the bottom
    levels: list[Tick]
    sources: NDArray[np.intp] | None = None  # for each dot, the place of the last value that it stands for
    beyond: Floats = np.empty((2, 0))  # the dots that lie on the top edge for a value above it


def make_plot(
    dots: tuple[NDArray[Any], Floats],
    line: tuple[NDArray[Any], Floats],
    label: Callable[[float], str],
    limits: tuple[float, float] | None = None,
    unit: Text | None = None,
) -> Plot:
    """Both are rising milliseconds, or numbers for the blank in `unit`, and values. The line is not empty."""
    ends = [float(at) for times, _ in (dots, line) for at in (*times[:1], *times[-1:])]
    first, last = min(ends), max(ends)
    margin = max((last - first) / 60, 0.25 if unit else (HOUR_MS / 6 - (last - first)) / 2)
    first, last = first - margin, last + margin
    ticks = _number_ticks(int(max(ends)), unit) if unit else _date_ticks(first, last)
    levels = _round_levels(*(limits or _range_of(dots[1], line[1])))
    low, high = levels[0], levels[-1]

    def fractions(times: NDArray[Any], values: Floats) -> Floats:
        return np.array([(times - first) / (last - first), ((values - low) / (high - low)).clip(0, 1)])

    places, weights, sources = fractions(*dots), np.ones(len(dots[0])), np.arange(len(dots[0]))
    if len(weights) > GRID[0]:
        across, up = (places * (np.array(GRID)[:, None] - 1)).round().astype(np.intp)
        cells, last_in_cell = across * GRID[1] + up, np.zeros(GRID[0] * GRID[1], np.intp)
        np.maximum.at(last_in_cell, cells, sources)
        sources = np.flatnonzero(last_in_cell[cells] == sources)
        places, weights = places[:, sources], np.bincount(cells)[cells[sources]].astype(np.float64)
    return Plot(
        places,
        weights,
        fractions(*line),
        [((at - first) / (last - first), text) for at, text in ticks],
        [((level - low) / (high - low), label(level)) for level in levels],
        sources,
        places[:, dots[1][sources] > high],
    )


def _range_of(dots: Floats, line: Floats) -> tuple[float, float]:
    """A game that was left running must not flatten the rest, so outliers go on the top edge."""
    values = dots if len(dots) else line
    sample = values[:: len(values) // 2000 + 1]
    lower, upper = np.percentile(sample, (25, 75))
    usual = min(values.max(), max(upper + 3 * (upper - lower), 1.5 * upper)) if len(dots) else 0
    return float(min(values.min(), line.min())), float(max(usual, line.max()))


def _round_levels(low: float, high: float) -> list[float]:
    """Two to six round numbers, evenly spaced, that span both."""
    rough = max(high - low, abs(high) / 10, 0.04) / 4
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough * 0.999)
    first = math.floor(low / step)
    return [step * number for number in range(first, max(math.ceil(high / step), first + 1) + 1)]


def round_steps() -> Iterator[int]:
    """1, 2, 5, 10, 20 and so on."""
    return (factor * 10**power for power in count() for factor in (1, 2, 5))


def _number_ticks(last: int, unit: Text) -> list[Tick]:
    step = next(step for step in round_steps() if last // step <= MOST_TICKS)
    return [(number, unit.fill(number=number)) for number in range(step, last + 1, step)]


def _date_ticks(first_ms: float, last_ms: float) -> list[Tick]:
    """Round local times in between: years, months, days, hours or minutes, as many as can be told apart."""
    epoch = datetime(1970, 1, 1, tzinfo=UTC)
    first, last = (epoch + timedelta(milliseconds=at) for at in (first_ms, last_ms))
    zone = max(last, epoch + timedelta(days=2)).astimezone().tzinfo
    first, least_gap = first.astimezone(zone), (last - first) / MOST_TICKS
    midnight = first.replace(hour=0, minute=0, second=0, microsecond=0)
    gaps = [timedelta(minutes=minutes) for minutes in (2, 5, 10, 15, 30, 60, 120, 180, 360)]
    gaps += [timedelta(days=days) for days in (1, 2, 7, 14)]
    times: Iterator[datetime]
    if gap := next((gap for gap in gaps if gap >= least_gap), None):
        times = (midnight + gap * number for number in count())
        form = _CLOCK
    else:
        months = next(
            each for each in (1, 2, 3, 6, 12, 24, 60, 120, 600, 2400) if 31 * each >= least_gap.days
        )
        numbers = count(first.year * 12 // months * months, months)
        times = (midnight.replace(year=number // 12, month=number % 12 + 1, day=1) for number in numbers)
        form = _YEAR if months >= 12 else _MONTH
    ticks: list[Tick] = []
    for at in takewhile(lambda at: at <= last, times):
        if at >= first:
            begins_day = gap and not (at.hour or at.minute)
            ticks.append(
                ((at - epoch) / timedelta(milliseconds=1), (_DAY if begins_day else form).fill(day=at))
            )
    return ticks
