"""The height, width and mine count of the position that is being studied."""

from collections.abc import Callable

from ...core.position import Draft
from ...core.rules import MAX_SIDE
from ..dialogs.custom import CustomDialog


class SizeDialog(CustomDialog):
    def __init__(self, draft: Draft, resize: Callable[[tuple[int, int, int]], object]) -> None:
        rows, columns = draft.tiles.shape
        super().__init__((rows, columns, draft.mines or 0), resize)
        self.name = "Size and Mines"
        if draft.mines is None:
            self.name, self.form.focus = "How Many Mines in All?", self.fields[-1]
            self.fields[-1].set("")

    @staticmethod
    def ranges(rows: int, columns: int) -> tuple[range, range, range]:
        """All that a file may hold, which is a little more than can be dealt."""
        sides = range(1, MAX_SIDE + 1)
        return sides, sides, range(rows * columns)
