"""Every stored game, to sort, filter, watch, continue or delete."""

from collections.abc import Callable
from dataclasses import replace

from ...core.plural import fill
from ...core.rules import Level
from ...storage.database import Database
from ...storage.history import ORDERS, Selection, Summary
from ...ui.system.input import Input
from ...ui.widgets.controls import Button, Choice, Label
from ...ui.widgets.dialog import OpenDialog
from ...ui.widgets.layout import Grid
from ...ui.widgets.table import Field, Table
from ..figures import seconds
from ..notice import CHECKING
from .confirm import ConfirmDialog
from .stored import StoredGamesDialog

LEVELS = {level.name.lower(): level.title for level in Level} | {"custom": "Custom"}
OUTCOMES = ("won", "lost", "abandoned", "unfinished")
PAGE_LENGTH = 200
# In the order of `ORDERS`.
FIELDS = (
    Field("Date", 24),
    Field("Board", 28),
    Field("Outcome", 21),
    Field("Time", 16, numeric=True),
    Field("3BV", 14, numeric=True),
    Field("3BV/s", 13, numeric=True),
    Field("Name", 18),
)
GameAction = Callable[[Summary], object]


class HistoryDialog(StoredGamesDialog):
    def __init__(
        self,
        database: Database,
        open_dialog: OpenDialog,
        watch: GameAction,
        go_on: GameAction,
        delete: GameAction,
    ) -> None:
        self.follow(database)
        self._open_dialog = open_dialog
        self._watch, self._go_on, self._delete = watch, go_on, delete
        self._selection = Selection()
        self._pages: dict[int, list[Summary]] = {}
        self.table = Table("Games", FIELDS, self._cells, lines=11)
        self.table.on_select, self.table.on_open, self.table.on_sort = (
            self._enable_buttons,
            self._open,
            self._sort,
        )
        outcomes = {outcome: outcome.title() for outcome in OUTCOMES}
        orders = dict(enumerate(field.title for field in FIELDS))
        self._order = Choice("Sort by", orders, 0, self._sort)
        filters = Grid(
            [
                Label("Level"),
                Choice("Level", {"": "All"} | LEVELS, "", lambda level: self._select(level=level)),
            ],
            [
                Label("Outcome"),
                Choice("Outcome", {"": "All"} | outcomes, "", lambda outcome: self._select(outcome=outcome)),
            ],
            [Label("Sort by"), self._order],
        )
        self._count = Label(style="faint")
        self._continue = Button("Continue", lambda: self._act(self._go_on))
        self._for_any = [
            Button("Watch", lambda: self._act(self._watch)),
            Button("Delete…", self._ask_to_delete),
        ]
        buttons = [Button("Close", self.close), self._continue, *self._for_any]
        super().__init__("History", [filters, self.table, self._count], buttons, 720)
        self.form.focus = self.table
        self._select()

    def reload(self) -> None:
        self._select(self.table.selected)

    def handle_key(self, event: Input) -> bool:
        if event.key in ("Delete", "Backspace"):  # a Mac's delete key is Backspace
            self._ask_to_delete()
        elif event.key == "Space" and self.form.focus is self._order:
            self._sort(self._order.value)
        else:
            return super().handle_key(event)
        return True

    def _game(self, index: int) -> Summary | None:
        number, place = divmod(index, PAGE_LENGTH)
        if number not in self._pages:
            self._pages[number] = self._selection.page(self._database, number * PAGE_LENGTH, PAGE_LENGTH)
        return self._pages[number][place] if place < len(self._pages[number]) else None

    def _cells(self, index: int) -> tuple[str, ...]:
        if (game := self._game(index)) is None:  # another window has deleted some
            return ("",) * len(FIELDS)
        speed, known = game.performance.speed, game.outcome != "unfinished"
        return (
            f"{game.played_at:%Y-%m-%d %H:%M}",
            f"{game.board}, {game.grade.value}" if game.grade else game.board,
            game.outcome.title() + (", unranked" if game.outcome == "won" and not game.ranked else ""),
            seconds(game.time_ms),
            f"{game.solved_bbbv}/" * (game.outcome != "won") + str(game.bbbv) if known else "",
            f"{speed:.2f}" if known and speed is not None else "",
            game.name,
        )

    def _select(self, row: int = 0, **changes: str) -> None:
        self._selection = replace(self._selection, **changes)  # type: ignore[arg-type]
        self._pages.clear()
        self.table.empty_text = CHECKING if self._database.repairing else "No games"
        self.table.fill(self._selection.count(self._database), row)
        self.table.sorted_by = self._order.value, self._selection.descending
        self._count.name = fill("{games:,} {games:game|games}", games=self.table.count)
        self._enable_buttons()

    def _sort(self, field: int) -> None:
        """Choosing the same field again turns the order round."""
        order, was = list(ORDERS)[field], self._selection
        descending = not was.descending if order == was.order else order in ("date", "bbbv", "speed")
        self._order.value, self._selection = field, replace(was, order=order, descending=descending)
        self._select()

    def _enable_buttons(self) -> None:
        game, self.complaint.name = self._game(self.table.selected), ""
        self._continue.enabled = game is not None and (game.waiting or game.outcome == "abandoned")
        for button in self._for_any:
            button.enabled = game is not None

    def _open(self) -> None:
        game = self._game(self.table.selected)
        self._act(self._go_on if game and game.waiting else self._watch)

    def _act(self, action: GameAction) -> None:
        if game := self._game(self.table.selected):
            action(game)

    def _ask_to_delete(self) -> None:
        def delete(game: Summary) -> None:
            self._delete(game)
            self._select(self.table.selected)

        if game := self._game(self.table.selected):
            question = f"Delete the {game.board} game of {game.played_at:%Y-%m-%d %H:%M} for good?"
            self._open_dialog(ConfirmDialog(question, "Delete", lambda: delete(game)))
