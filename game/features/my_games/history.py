"""The History tab: every chosen game in a table, to sort, watch, continue or delete."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.grid import Mask
from ...core.record import shown_name
from ...core.text import sentences, tr, tr_n
from ...core.times import date_and_time_text
from ...shell.figures import TIME, seconds
from ...storage.database import Database
from ...ui.widgets.controls import Button, CheckBox
from ...ui.widgets.drop_down import DropDown
from ...ui.widgets.layout import Flow, Spring
from ...ui.widgets.table import Field, Table
from ...ui.widgets.widget import Widget
from . import terms
from .game_filter import GameFilter, Whose
from .queries import games_on_board
from .summaries import OUTCOMES, ListedGame, Rows, Summaries, Trait
from .tab import Tab
from .wording import OUTCOME_NAMES, board_name, outcome_name, percent_text, player_name, speed_text


class SortField(NamedTuple):
    field: Field
    keys: Callable[[Summaries, Rows], NDArray[Any]]
    descends: bool  # at the first click
    meaning: str = ""


FIELDS = (
    SortField(Field(tr("Date"), 124), lambda summaries, rows: rows, True),
    SortField(
        Field(tr("Board"), 152),
        lambda summaries, rows: summaries.size[rows] * 4 + summaries.grade[rows],
        False,
    ),
    SortField(Field(tr("Outcome"), 104), lambda summaries, rows: summaries.outcome[rows], False),
    SortField(Field(TIME, 76, True), lambda summaries, rows: summaries.time_ms[rows], False),
    SortField(Field("3BV", 66, True), lambda summaries, rows: summaries.bbbv[rows], True, terms.BBBV),
    SortField(Field(tr("3BV/s"), 58, True), Summaries.speed, True, terms.SPEED),
    SortField(Field(tr("Efficiency"), 82, True), Summaries.efficiency, True, terms.EFFICIENCY),
    SortField(Field(tr("Name"), 100, names=True), lambda summaries, rows: summaries.name[rows], False),
)
PLAIN_FIELDS = 4  # the first so many are shown without the details
_WHOSE: dict[Whose | str, str] = {Whose.MINE: tr("Player: me"), Whose.ANYONE: tr("All players")}


class Listed(NamedTuple):
    """Which games are listed."""

    chosen: GameFilter
    outcome: int | None
    restarts: bool
    board: tuple[int, ...]  # if it has any, the ids of the games on one board, and no filter counts


class Listing(NamedTuple):
    summaries: Summaries
    rows: Rows  # in the table's order
    listed: Listed
    order: tuple[int, bool]  # a field, and whether it descends
    hidden_restarts: int
    hidden_others: int  # other players' games, while only the player's own are listed
    marked: Mask
    marked_before: Mask | None  # the table's marks that `marked` was made from


class HistoryTab(Tab[Listing]):
    id, name, label, keys = "history", tr("History"), tr("&History"), ("F3",)

    def __init__(
        self,
        database: Database,
        request: Callable[[str], object],
        more_buttons: Sequence[Button],
        details: bool,
    ) -> None:
        self._database, self._request = database, request
        self._linked: tuple[int, tuple[int, ...]] = 0, ()  # the selected game, and the games on its board
        self._same_board = CheckBox(tr("Same board"), False, self._keep_to_board)
        self._board: tuple[int, ...] = ()
        self._order = 0, True
        self._fields = FIELDS if details else FIELDS[:PLAIN_FIELDS]
        fields = [each.field for each in self._fields]
        self.table = Table(tr("Games"), fields, self._cells, lines=3, least_width=788 if details else 482)
        self.table.marked, self.table.on_open = np.zeros(0, np.bool_), self._open
        self.table.headings.sort_with(self._sort)
        outcomes = {None: tr("All outcomes")} | {
            code: OUTCOME_NAMES[outcome].plain for code, outcome in enumerate(OUTCOMES)
        }
        self._outcome: DropDown[int | None] = DropDown(tr("Outcome"), outcomes, self._ask_again)
        self._restarts = CheckBox(tr("Restarts"), False, self._ask_again)
        self._player: DropDown[Whose | str] = DropDown(tr("Player"), _WHOSE, self._ask_again)
        self.filters = self._player, self._outcome, self._restarts
        self.meanings = {self._restarts: terms.RESTARTS} | {
            heading: each.meaning for heading, each in zip(self.table.headings.children, FIELDS, strict=False)
        }
        names = {
            "watch": tr("Watch"),
            "continue": tr("Continue"),
            "select_all": tr("Select All"),
            "delete": tr("Delete…"),
        }
        self._buttons = {
            key: Button(name, partial(request, f"my_games.{key}"), least=60) for key, name in names.items()
        }
        self.first_focus = self.table
        self.buttons = Flow(*self._buttons.values(), self._same_board, Spring(), *more_buttons, gap=5)
        super().__init__(self.table, filler=0)

    def question(self, summaries: Summaries, chosen: GameFilter) -> Callable[[], Listing]:
        others = (each.name for each in summaries.players if not each.is_me)
        self._player.options = _WHOSE | {name: player_name(name) for name in others}
        if self._player.value not in self._player.options:
            self._player.value = Whose.MINE
        listed = Listed(
            chosen._replace(player=self._player.value),
            self._outcome.value,
            self._restarts.checked,
            self._board,
        )
        return partial(find_listing, summaries, listed, self._order, self.found, self.table.marked)

    def show(self, found: Listing) -> None:
        table, before, game = self.table, self.found, self.game
        if found.marked_before is not table.marked:  # the player marked more in the meantime
            self.outdated = True
            return
        self.found, table.marked, table.headings.sorted_by = found, found.marked, found.order
        if found.hidden_restarts:
            table.empty_text = tr("Only restarts, which are hidden")
        elif found.hidden_others:
            table.empty_text = tr("Only other players' games, which the Player filter shows")
        else:
            table.empty_text = (
                tr("No games match these filters") if len(found.summaries) else tr("No games yet")
            )
        rows = np.flatnonzero(found.summaries.ids == game.id) if game else found.rows[:0]
        places = np.flatnonzero(found.rows == rows[0]).tolist() if len(rows) else []
        if before and game and (before.listed, before.order) == (found.listed, found.order):
            table.refill(len(found.rows), places[0] if places else table.selected)
        else:
            same_game = before and before.listed.board != found.listed.board
            table.fill(len(found.rows), places[0] if places and same_game else 0)

    def follow_focus(self, focus: Widget | None) -> None:
        for button in self._buttons.values():
            button.enabled = self.game is not None
        if (selected := self.game.id if self.game else 0) != self._linked[0]:
            self._linked = selected, games_on_board(self._database, selected)
        self._same_board.enabled = self._same_board.checked or len(self._linked[1]) > 1
        self._buttons["continue"].enabled = can_continue(self.game)
        self._buttons["select_all"].name = (
            tr("Select None") if 0 < self._marks == self.table.count else tr("Select All")
        )

    @property
    def game(self) -> ListedGame | None:
        return self._game_at(self.table.selected) if self.found and self.table.count else None

    def to_delete(self) -> tuple[Summaries, Rows]:
        """What Delete acts on: the marked games, or else the selected one."""
        assert self.found and self.table.marked is not None
        summaries, rows = self.found[:2]
        return summaries, rows[self.table.marked] if self._marks else rows[[self.table.selected]]

    @property
    def summary(self) -> str:
        if not self.found:
            return ""
        games, marks, hidden = self.table.count, self._marks, self.found.hidden_restarts
        others, runs = self.found.hidden_others, len(self._linked[1])
        said = [
            tr("{marked:,} of {games:,} selected.", marked=marks, games=games)
            if marks
            else tr_n("{n:,} game.", "{n:,} games.", games)
        ]
        if hidden:
            said.append(tr_n("{n:,} restart is hidden.", "{n:,} restarts are hidden.", hidden))
        if others:
            said.append(tr("The Player filter has {games:,} more by other players.", games=others))
        if runs > 1:
            said.append(
                tr_n(
                    "The selected board was played {n:,} time.",
                    "The selected board was played {n:,} times.",
                    runs,
                )
            )
        return sentences(*said)

    @property
    def _marks(self) -> int:
        return 0 if self.table.marked is None else int(np.count_nonzero(self.table.marked))

    def _game_at(self, index: int) -> ListedGame:
        assert self.found
        return self.found.summaries.game(self.found.rows[index])

    def _cells(self, index: int) -> tuple[str, ...]:
        game = self._game_at(index)
        result = game.performance
        bbbv = f"{result.solved_bbbv}/" * (game.outcome != "won") + str(result.bbbv)
        figures = bbbv, speed_text(result.speed), percent_text(result.efficiency)
        return (
            date_and_time_text(game.played_at),
            board_name(game),
            outcome_name(game),
            seconds(result.time_ms),
            *(("", "", "") if game.outcome == "unfinished" else figures),
            shown_name(game.name),
        )[: len(self._fields)]

    def _sort(self, field: int) -> None:
        """Choosing the same field again turns the order round."""
        self._order = field, not self._order[1] if field == self._order[0] else FIELDS[field].descends
        self.outdated = True

    def _keep_to_board(self, wanted: bool) -> None:
        self._board, self.outdated = self._linked[1] if wanted else (), True

    def _ask_again(self, value: object) -> None:
        self.outdated = True

    def _open(self) -> None:
        self._request(
            "my_games.continue" if self.game and Trait.WAITING in self.game.traits else "my_games.watch"
        )


def can_continue(game: ListedGame | None) -> bool:
    if game is None or Trait.IMPORTED in game.traits:
        return False
    return Trait.WAITING in game.traits or game.outcome == "abandoned"


def find_listing(
    summaries: Summaries, listed: Listed, order: tuple[int, bool], before: Listing | None, marked: Mask | None
) -> Listing:
    """Marks outlast a sort and a new reading, but not a change of filter, which could hide a marked game."""
    rows, others = listed.chosen.rows(summaries), 0
    if listed.board:
        rows = np.flatnonzero(np.isin(summaries.ids, listed.board))
    elif listed.chosen.player is Whose.MINE:
        others = len(listed.chosen._replace(player=Whose.ANYONE).rows(summaries)) - len(rows)
    if listed.outcome is not None and not listed.board:
        rows = rows[summaries.outcome[rows] == listed.outcome]
    count = len(rows)
    if not (listed.restarts or listed.board):
        rows = rows[~summaries.is_restart(rows)]
    field, descends = order
    # Of equal games the newest comes first, and those without the figure come last, whichever way it runs.
    keys = FIELDS[field].keys(summaries, rows := rows[::-1])
    rows = rows[np.argsort(-keys if descends else keys, kind="stable")]
    marks = np.zeros(len(summaries), np.bool_)
    if before and marked is not None and before.listed == listed and marked.any():
        if before.summaries is summaries:
            marks[before.rows[marked]] = True
        else:
            ids = np.sort(before.summaries.ids[before.rows[marked]])
            marks = ids[np.searchsorted(ids, summaries.ids).clip(max=len(ids) - 1)] == summaries.ids
    return Listing(summaries, rows, listed, order, count - len(rows), others, marks[rows], marked)
