"""The imports that have been made."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import PurePath

from ...core.plural import fill
from ...core.printable import printable
from ...shell.dialogs.common import ConfirmDialog
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog, OpenDialog
from ...ui.widgets.table import Field, Table
from ...ui.widgets.widget import Widget
from .batches import PastImport
from .sources import Refusal

_QUESTION = "Remove {games:the one game|the {games:,} games} that came only from {source}? The files stay."
_NONE_TO_REMOVE = "Take {source} off this list?"
_OTHERS_STAY = "{others:One game stays|{others:,} games stay}, which another import or a merge also brought."
_REFUSED = "The latest import refused {count:one file|{count:,} files}:"


class PastImportsDialog(Dialog):
    def __init__(
        self,
        imports: Sequence[PastImport],
        refused: Sequence[Refusal],
        open_dialog: OpenDialog,
        undo: Callable[[int], None],
    ) -> None:
        self._imports, self._refused, self._open_dialog, self._undo = imports, refused, open_dialog, undo
        fields = [Field("Date", 3), Field("From", 4), Field("Games", 2, numeric=True)]
        self.table = Table("Imports", fields, self._cells, lines=4 if refused else 6)
        self.table.empty_text = "No games have been imported."
        self.table.fill(len(imports))
        body: list[Widget] = [self.table, *(self._refusals() if refused else [])]
        undo_button, close = Button("Undo Import", self._ask), Button("Close", self.close)
        super().__init__("Past Imports", body, [undo_button, close] if imports else [close], 400)

    def _cells(self, index: int) -> list[str]:
        batch, games, _ = self._imports[index]
        return [
            f"{datetime.fromtimestamp(batch.imported_at_ms / 1000):%Y-%m-%d %H:%M}",
            _name(batch.source),
            f"{games:,}",
        ]

    def _refusals(self) -> list[Widget]:
        """A row has no room for a whole path and cause, so those of the selected one stand below."""
        refused, whole = self._refused, Label()

        def spell_out() -> None:
            whole.name = printable("{}: {}.".format(*refused[table.selected]))

        def cells(index: int) -> list[str]:
            return [_name(refused[index].path), printable(refused[index].cause)]

        table = Table("Refused files", [Field("File", 2), Field("Cause", 3)], cells, lines=4)
        table.fill(len(refused))
        table.on_select = spell_out
        spell_out()
        return [Label(fill(_REFUSED, count=len(refused))), table, whole]

    def _ask(self) -> None:
        batch, games, own = self._imports[self.table.selected]

        def undo() -> None:
            self._undo(batch.id)
            self.close()

        sentences = [_QUESTION if own else _NONE_TO_REMOVE, *[_OTHERS_STAY] * (games > own)]
        question = fill(*sentences, source=_name(batch.source), games=own, others=games - own)
        self._open_dialog(ConfirmDialog(question, "Remove", undo))


def _name(path: str) -> str:
    return printable(PurePath(path).name or path)
