"""The imports that have been made."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import PurePath

from ...core.printable import printable
from ...core.text import figure, sentences, tr, tr_in, tr_n
from ...core.times import date_and_time_text
from ...shell.dialogs.common import ConfirmDialog
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog, OpenDialog
from ...ui.widgets.table import Field, Table
from ...ui.widgets.widget import Widget
from .batches import PastImport
from .sources import Refusal


class PastImportsDialog(Dialog):
    def __init__(
        self,
        imports: Sequence[PastImport],
        refused: Sequence[Refusal],
        open_dialog: OpenDialog,
        undo: Callable[[int], None],
    ) -> None:
        self._imports, self._refused, self._open_dialog, self._undo = imports, refused, open_dialog, undo
        fields = [
            Field(tr("Date"), 3),
            Field(tr_in("the file or folder of an import", "From"), 4, names=True),
            Field(tr("Games"), 2, numeric=True),
        ]
        self.table = Table(tr("Imports"), fields, self._cells, lines=4 if refused else 6)
        self.table.empty_text = tr("No games have been imported.")
        self.table.fill(len(imports))
        body: list[Widget] = [self.table, *(self._refusals() if refused else [])]
        undo_button, close = Button(tr("Undo Import"), self._ask), Button(tr("Close"), self.close)
        super().__init__(tr("Past Imports"), body, [undo_button, close] if imports else [close], 400)

    def _cells(self, index: int) -> list[str]:
        batch, games, _ = self._imports[index]
        return [
            date_and_time_text(datetime.fromtimestamp(batch.imported_at_ms / 1000)),
            _name(batch.source),
            figure(games),
        ]

    def _refusals(self) -> list[Widget]:
        """A row has no room for a whole path and cause, so those of the selected one stand below."""
        refused, whole = self._refused, Label()

        def spell_out() -> None:
            path, cause = refused[table.selected]
            whole.name = printable(tr("{name}: {cause}.", name=path, cause=cause))

        def cells(index: int) -> list[str]:
            return [_name(refused[index].path), printable(refused[index].cause)]

        fields = [Field(tr("File"), 2, names=True), Field(tr("Cause"), 3, names=True)]
        table = Table(tr("Refused files"), fields, cells, lines=4)
        table.fill(len(refused))
        table.on_select = spell_out
        spell_out()
        heading = tr_n(
            "The latest import refused {n:,} file:", "The latest import refused {n:,} files:", len(refused)
        )
        return [Label(heading), table, whole]

    def _ask(self) -> None:
        batch, games, own = self._imports[self.table.selected]

        def undo() -> None:
            self._undo(batch.id)
            self.close()

        source = _name(batch.source)
        question = tr_n(
            "Remove the {n:,} game that came only from {source}? The files stay.",
            "Remove the {n:,} games that came only from {source}? The files stay.",
            own,
            source=source,
        )
        if not own:
            question = tr("Take {source} off this list?", source=source)
        others = tr_n(
            "{n:,} game stays, which another import or a merge also brought.",
            "{n:,} games stay, which another import or a merge also brought.",
            games - own,
        )
        self._open_dialog(
            ConfirmDialog(sentences(question, others if games > own else ""), tr("Remove"), undo)
        )


def _name(path: str) -> str:
    return printable(PurePath(path).name or path)
