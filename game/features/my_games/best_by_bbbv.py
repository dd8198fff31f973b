"""The best time for each 3BV, as a grid with ten cells to a line.

A cell's *rank* says how good its time is for its 3BV, beside the other cells. Neither time nor 3BV/s could
say that, since both rise with 3BV.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pygame

from ...core.text import figure, tr
from ...core.times import date_text
from ...shell.figures import seconds
from ...ui.system.input import ARROWS
from ...ui.theme import Theme
from ...ui.widgets.cell_grid import CellGrid
from ...ui.widgets.picker import Option
from ...ui.widgets.plot import round_steps
from .summaries import Integers, ListedGame, Rows, Summaries
from .wording import NO_WINS

ACROSS = 10
TIME_POWER = 1.7  # of the measure that speed players call QG: time to this power, over 3BV
MOST_LINES = 25  # which every standard level stays within. Past it, a cell spans several values of 3BV
PALEST, DEEPEST = 0.06, 0.6  # shares of the color in a cell. Text is readable on both


class Best(NamedTuple):
    game: ListedGame
    line: int
    column: int
    rank: int  # from 1
    name: str


class BestByBbbv(NamedTuple):
    span: int  # how many values of 3BV a cell stands for
    starts: list[int]  # the first 3BV of each line. Lines without a win are left out
    cells: list[Best]


def find_best_by_bbbv(summaries: Summaries, wins: Rows) -> BestByBbbv:
    if not len(wins):
        return BestByBbbv(1, [], [])
    bbbv, times = summaries.bbbv[wins].clip(0).astype(np.int64), summaries.time_ms[wins]
    span, starts = _lines(bbbv)
    places = (np.searchsorted(starts, bbbv, "right") - 1) * ACROSS + bbbv // span % ACROSS
    least = np.full(len(starts) * ACROSS, times.max())
    np.minimum.at(least, places, times)
    fastest = np.flatnonzero(times == least[places])
    best = fastest[np.unique(places[fastest], return_index=True)[1]]  # of equal games the first one stands
    slowness = times[best].clip(0) ** TIME_POWER / bbbv[best].clip(1)
    cells = []
    for index, own in zip(best.tolist(), slowness, strict=True):
        game, rank = summaries.game(wins[index]), 1 + int(np.count_nonzero(slowness < own))
        name = tr(
            "3BV {bbbv}: {time} on {day}.\nAllowing for 3BV, it is number {rank} of your {cells} best times.",
            bbbv=bbbv[index],
            time=seconds(times[index]),
            day=date_text(game.played_at),
            rank=rank,
            cells=len(best),
        )
        cells.append(Best(game, *divmod(int(places[index]), ACROSS), rank, name))
    return BestByBbbv(span, starts.tolist(), cells)


def _lines(bbbv: Integers) -> tuple[int, Integers]:
    """The least round span that leaves few enough lines, and the first 3BV of each line."""
    values = np.sort(bbbv)
    values = values[np.diff(values, prepend=-1) > 0]
    span = next(each for each in round_steps() if len(np.unique(values // (each * ACROSS))) <= MOST_LINES)
    return span, np.unique(values // (span * ACROSS)) * span * ACROSS


class BbbvGrid(CellGrid):
    """A better rank has a stronger color and a longer bar."""

    name = tr("Best time for each 3BV")

    def __init__(self, watch: Callable[[], object]) -> None:
        super().__init__(watch)
        self._selected = 0
        self.show(BestByBbbv(1, [], []))

    def show(self, found: BestByBbbv) -> None:
        self.found, self.lines, self.focusable = found, max(len(found.starts), 1), bool(found.cells)
        self.headings = ["3BV", *(f"+{column * found.span}" for column in range(ACROSS))]
        self.children = [Option(cell.name, number) for number, cell in enumerate(found.cells)]
        self.select(self._selected)

    @property
    def current(self) -> Option | None:
        return self.children[self._selected] if self.children else None

    @property
    def game(self) -> ListedGame | None:
        return self.found.cells[self._selected].game if self.children else None

    def select(self, number: int) -> None:
        self._selected = max(min(number, len(self.children) - 1), 0)

    def number_after(self, key: str) -> int | None:
        if key not in ARROWS:
            return {"Home": 0, "End": len(self.children)}.get(key)
        cells, (down, across) = self.found.cells, ARROWS[key]
        if across:
            return self._selected + across
        here = cells[self._selected]
        beyond = (number for number, cell in enumerate(cells) if cell.line == here.line + down)
        return min(beyond, key=lambda number: abs(cells[number].column - here.column), default=self._selected)

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        for option, cell in zip(self.children, self.found.cells, strict=True):
            option.place(theme, self.cell(cell.line * len(self.headings) + 1 + cell.column))

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        super().draw(surface, focused)
        theme, colors, cells = self.theme, self.theme.colors, self.found.cells
        if not self.current:
            self.draw_text(surface, NO_WINS, self.cell(0).union(self.cell(ACROSS)))
            return
        for line, start in enumerate(self.found.starts):
            surface.fill(colors.sunken, title := self.cell(line * len(self.headings)))
            surface.fill(
                colors.chrome, title.move_to(width=self.rect.width - 2 * theme.line, height=theme.line)
            )
            self.draw_text(surface, str(start), title)
        times = [cell.game.performance.time_ms / 1000 for cell in cells]
        room = self.current.rect.width - theme.px(4)
        fitting = (each for each in (3, 2, 1) if theme.font.width(figure(max(times), f".{each}f")) <= room)
        form = f".{next(fitting, 0)}f"
        for option, cell, time in zip(self.children, cells, times, strict=True):
            inside = option.rect.inflate(-2 * theme.line, -2 * theme.line)
            merit = 1 - (cell.rank - 1) / len(cells)
            shade = pygame.Color(colors.paper).lerp(colors.accent, PALEST + (DEEPEST - PALEST) * merit**2)
            surface.fill(shade, inside)
            bar = inside.move_to(width=max(round(inside.width * merit), 1), height=2 * theme.line)
            surface.fill(colors.link, bar.move_to(bottom=inside.bottom))
            self.draw_text(surface, figure(time, form), option.rect.move(0, -theme.line))
        if focused or self.shows_selection:
            self.mark(surface, self.current)
