"""Choosing a board's height, width and mines."""

import re
from collections.abc import Callable, Sequence

from ..core.rules import custom_ranges
from ..core.text import figure, tr, translated
from ..ui.widgets.controls import Button, Label
from ..ui.widgets.dialog import Dialog
from ..ui.widgets.layout import Grid
from ..ui.widgets.text_field import TextField

NAMES = (tr("Height"), tr("Width"), tr("Mines"))


class CustomDialog(Dialog):
    ranges = staticmethod(custom_ranges)

    def __init__(
        self,
        size: tuple[int, int, int],
        start: Callable[[tuple[int, int, int]], object],
        notes: Sequence[str] = (),
    ) -> None:
        self._start = start
        self.fields = [
            TextField(name, str(value), width=64, longest=12, changed=self._show_ranges)
            for name, value in zip(NAMES, size, strict=True)
        ]
        self._ranges = [Label(style="faint") for _ in NAMES]
        rows = zip(NAMES, self.fields, self._ranges, strict=True)
        grid = Grid(*([Label(tr("{label}:", label=name)), field, allowed] for name, field, allowed in rows))
        super().__init__(
            tr("Custom Field"),
            [*map(Label, notes), grid],
            [Button(tr("OK"), self._accept), Button(tr("Cancel"), self.close)],
            226,
        )
        self._show_ranges()

    def _read(self) -> list[tuple[int, range]]:
        """Each field's number, -1 if it holds none, and the range that it must be in."""
        texts = [field.text.strip() for field in self.fields]
        thousands = re.escape(translated(figure(1000))[1:-3])
        number = re.compile(rf"\d+|\d{{1,3}}([{thousands}\s]\d{{3}})+")
        numbers = [int(re.sub(r"\D", "", text)) if number.fullmatch(text) else -1 for text in texts]
        sides = self.ranges(0, 0)[0]
        rows, columns = (side if side in sides else sides[-1] for side in numbers[:2])
        return list(zip(numbers, self.ranges(rows, columns), strict=True))

    def _show_ranges(self) -> None:
        self.complaint.name = ""
        for label, (_, allowed) in zip(self._ranges, self._read(), strict=True):
            label.name = tr("{least} to {most:,}", least=allowed[0], most=allowed[-1])

    def _accept(self) -> None:
        for name, field, (number, allowed) in zip(NAMES, self.fields, self._read(), strict=True):
            if number not in allowed:
                self.complaint.name = tr(
                    "{field} must be a whole number from {least} to {most:,}.",
                    field=name,
                    least=allowed[0],
                    most=allowed[-1],
                )
                self.form.focus = field
                field.set(field.text)
                return
        self.close()
        rows, columns, mines = (number for number, _ in self._read())
        self._start((rows, columns, mines))
