"""A review, beside the board: its totals, the moves worth a second look, and where the time went."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Protocol

import pygame

from ...coach.review import Judged
from ...coach.slides import Slide
from ...coach.time_split import PARTS, Part, Stretch
from ...core.text import joined, tr, tr_in
from ...ui.geometry import Size
from ...ui.shapes import clipped
from ...ui.theme import Palette, Theme
from ...ui.widgets.controls import Button, Choice, Heading, Label
from ...ui.widgets.layout import Group
from ...ui.widgets.table import Field, Table
from ...ui.widgets.widget import Widget
from .wording import NAMES, duration, move_cells, stretch_cells
from .work import ViewerReview

WIDTH, HEIGHT, SWATCH, BAR_HEIGHT = 270, 480, 7, 14
MOVE_FIELDS = (
    Field(tr_in("the time in a game", "At"), 5, numeric=True),
    Field(tr_in("a move in a game", "Move"), 14),
    Field(tr("Risk"), 4, numeric=True),
)
PART_FIELDS = Field("", 30), Field("", 10, numeric=True), Field("", 2)
STRETCH_FIELDS = (
    Field(tr_in("stretches of time", "Longest"), numeric=True),
    Field(tr_in("the time in a game", "From"), numeric=True),
)


def part_colors(colors: Palette) -> list[str]:
    """In the order of `PARTS`. No part is told by its color alone: the chosen one always stands taller."""
    return [colors.rule, colors.guess, colors.best, colors.mine, colors.clue, colors.safe, colors.text]


class Exhibit(NamedTuple):
    entry: int | None  # it is shown just before this, or else at the end
    slide: Slide


class Page(Protocol):
    """What another feature adds to the panel, to be shown in place of the moves and the time."""

    title: str

    def widgets(self, focus: Widget | None, exhibiting: bool) -> list[Widget]:
        """Asked for whenever it is shown, so it may begin its work here."""

    def update(self) -> bool:
        """Follow that work. Return whether anything has changed."""

    def take_choice(self) -> Exhibit | None: ...

    def stop(self) -> None: ...


class _StackedBar(Widget):
    role = "image"
    name = tr("Shares of the time")

    def __init__(self, spent: list[int], parts: Table) -> None:
        self._spent, self._parts = spent, parts

    def measure(self, theme: Theme, width: int) -> Size:
        return width, theme.px(BAR_HEIGHT)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, rect, whole, before = self.theme, self.rect, max(sum(self._spent), 1), 0
        for index, (spent, color) in enumerate(zip(self._spent, part_colors(theme.colors), strict=True)):
            left, right = (rect.left + rect.width * ms // whole for ms in (before, before + spent))
            piece = rect.move_to(x=left, width=max(right - left - theme.line, spent > 0))
            chosen = self._parts.shows_selection and index == self._parts.selected
            surface.fill(color, piece if chosen else piece.inflate(0, -rect.h // 2))
            before += spent


class _PartTable(Table):
    """With each part's color at the end of its row."""

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        super().draw(surface, focused)
        theme = self.theme
        with clipped(surface, self.scroller.view):
            for index, color in enumerate(part_colors(theme.colors)):
                row = self.row_rect(index).inflate(-theme.px(6), -theme.px(6))
                swatch = row.move_to(x=row.right - theme.px(SWATCH), width=theme.px(SWATCH))
                theme.box(surface, swatch, color, theme.colors.paper)


class ReviewPanel(Group):
    """Its owner calls `take_choice` after each event. It has its size before the review fills it."""

    name = tr("Review")

    def __init__(self, watch: Button, pages: Sequence[Page]) -> None:
        self.summary, self.pages = Label(tr("Reviewing…")), pages
        titles = dict(enumerate([tr("Moves and Time"), *(page.title for page in pages)]))
        self.tabs = Choice(tr("Pages"), titles, 0, lambda _: None)
        self._own: list[Widget] = [watch, self.summary]
        self._picked: list[Table] = []
        self._stretches: list[Stretch] = []
        super().__init__(*self._own)

    def turn_page(self, focus: Widget | None, *, exhibiting: bool) -> None:
        """To the one that is chosen."""
        shown = self.pages[self.tabs.value - 1].widgets(focus, exhibiting) if self.tabs.value else self._own
        self.children = [self.tabs, *shown] if self.pages else shown

    def fill(self, found: ViewerReview) -> None:
        spent, self._longest = list(found.spent.values()), found.longest
        self._moves = moves = sorted({move.entry: move for move in found.notable + found.slowest}.values())
        self.summary.name = joined("\n", found.totals)
        self.moves = Table(tr("Moves"), MOVE_FIELDS, lambda row: move_cells(moves[row]), lines=4)
        self.parts = _PartTable(
            tr("Parts of the time"),
            PART_FIELDS,
            lambda row: (NAMES[PARTS[row]], duration(spent[row]), ""),
            lines=len(PARTS),
        )
        self.stretches_table = Table(
            tr("Stretches of time"), STRETCH_FIELDS, partial(stretch_cells, self._stretches), lines=2
        )
        for table in self.moves, self.parts, self.stretches_table:
            table.on_select = table.on_open = partial(self._picked.append, table)
        self.moves.empty_text = tr_in("an empty list", "None")
        self.moves.fill(len(moves))
        self.parts.fill(len(PARTS), max(range(1, len(PARTS)), key=spent.__getitem__) * any(spent[1:]))
        self._list_stretches()
        time = (
            Heading(tr("Where the time went")),
            _StackedBar(spent, self.parts),
            self.parts,
            self.stretches_table,
        )
        self._own[2:] = self.moves, *time

    def list_below(self, focus: Widget | None) -> Widget | None:
        """The first list, from the tabs or a button above it."""
        lists = (each for each in self.children if isinstance(each, Table))
        return next(lists, focus) if focus in self.children and not isinstance(focus, Table) else None

    @property
    def part(self) -> Part:
        return PARTS[self.parts.selected]

    def select_move(self, entry: int) -> None:
        """If it is listed."""
        for row, move in enumerate(self._moves):
            if move.entry == entry:
                self.moves.fill(len(self._moves), row)

    def follow(self, focus: Widget | None, *, at_a_move: bool, timing: bool) -> None:
        """Only the list that the board shows, or that has the keys, shows its choice."""
        stretches = self.stretches_table
        self.moves.shows_selection = at_a_move or focus is self.moves
        self.parts.shows_selection = timing or focus is self.parts
        stretches.shows_selection, stretches.count = focus is stretches, len(self._stretches) * timing
        stretches.empty_text = tr_in("an empty list", "None") if timing else tr("Choose a part above.")

    def take_choice(self) -> Judged | Part | Stretch | Exhibit | None:
        if not self._picked:
            return next(filter(None, (page.take_choice() for page in self.pages)), None)
        if (table := self._picked.pop()) is self.parts:
            self._list_stretches()
            return self.part
        return self._moves[table.selected] if table is self.moves else self._stretches[table.selected]

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.widened(WIDTH, NAMES.values()), theme.px(HEIGHT)

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        """The lists share what height is left, and scroll. The parts never need more than they ask for."""
        self.rect, gap = rect, theme.px(4)
        inside = rect.inflate(-2 * gap, -2 * gap)
        heights = {child: child.measure(theme, inside.width)[1] for child in self.children}
        spare = inside.height + gap - sum(height + gap for height in heights.values())
        for label in [each for each in heights if isinstance(each, Label)]:
            label.visible = heights[label] < inside.height // 2  # or no list would be in reach
            if not label.visible:
                spare += heights.pop(label) + gap
        lists = [each for each in heights if isinstance(each, Table)]
        if spare >= 0:
            lists = lists[-1:] if self.tabs.value else [each for each in lists if each is not self.parts]
        give = {each: heights[each] - 2 * theme.row_height for each in lists}  # all but its titles and a row
        top = inside.top
        for child, height in heights.items():
            share = spare * give[child] // sum(give.values()) if child in give else 0
            child.place(theme, inside.move_to(y=top, height=max(height + share, 0)))
            top = child.rect.bottom + gap

    def _list_stretches(self) -> None:
        self._stretches[:] = self._longest[self.part]
        self.stretches_table.fill(len(self._stretches))
