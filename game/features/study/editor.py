"""The draft that is being studied, and its edits, which can be taken back."""

from collections.abc import Callable

import numpy as np

from ...core.grid import Square
from ...core.plural import fill
from ...core.position import Draft, Tile
from ...core.rules import MAX_SIDE
from ...play.custom import CustomDialog
from . import wording

HISTORY_BYTES = 32 << 20  # the oldest edits are forgotten beyond this; it holds 60,000 on Expert


class Editor:
    """A draft is never changed, only replaced, so the worker and the history can share it."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.done: list[tuple[Draft, Square | None]] = []  # each with the square that was then edited
        self.undone: list[tuple[Draft, Square | None]] = []

    def replace(self, draft: Draft, square: Square | None = None) -> None:
        if draft[1:] == self.draft[1:] and np.array_equal(draft.tiles, self.draft.tiles):
            return
        self.done.append((self.draft, square))
        del self.done[: -HISTORY_BYTES // self.draft.tiles.size]
        self.draft, self.undone = draft, []

    def set(self, square: Square, tile: int) -> None:
        """A square that is set is no longer in doubt, even if it stays as it was."""
        tiles = self.draft.tiles.copy()
        tiles[square] = tile
        doubtful = tuple(each for each in self.draft.doubtful if each != square)
        self.replace(self.draft._replace(tiles=tiles, doubtful=doubtful), square)

    def resize(self, rows: int, columns: int, mines: int) -> None:
        """The top left corner stays, and new squares are covered. The player vouches for this size."""
        tiles, kept = np.full((rows, columns), Tile.COVERED, np.uint8), self.draft.tiles[:rows, :columns]
        tiles[: kept.shape[0], : kept.shape[1]] = kept
        doubtful = tuple(each for each in self.draft.doubtful if each[0] < rows and each[1] < columns)
        self.replace(Draft(tiles, mines, doubtful))

    def undo(self) -> Square | None:
        """Return the square that changed, if it was only one."""
        draft, square = self.done.pop()
        self.undone.append((self.draft, square))
        self.draft = draft
        return square

    def redo(self) -> Square | None:
        draft, square = self.undone.pop()
        self.done.append((self.draft, square))
        self.draft = draft
        return square


class SizeDialog(CustomDialog):
    def __init__(self, draft: Draft, resize: Callable[[tuple[int, int, int]], object]) -> None:
        rows, columns = draft.tiles.shape
        super().__init__((rows, columns, draft.mines or 0), resize, _reasons_to_ask(draft))
        self.name = "Size and Mines"
        if not draft.settled:
            self.name = "Is This the Whole Board?" if draft.unseen else "How Many Mines in All?"
            self.default.name = "Yes" if draft.unseen else "OK"
            self.form.focus = self.fields[-1]
            self.fields[-1].set("" if draft.likely_mines is None else str(draft.likely_mines))

    @staticmethod
    def ranges(rows: int, columns: int) -> tuple[range, range, range]:
        """All that a file may hold, which is a little more than can be dealt."""
        sides = range(1, MAX_SIDE + 1)
        return sides, sides, range(rows * columns)


def _reasons_to_ask(draft: Draft) -> list[str]:
    reasons = []
    if draft.unseen:
        reasons.append(fill(wording.UNSEEN_EDGES, sides=len(draft.unseen), names=", ".join(draft.unseen)))
    if draft.count_remark:
        reasons.append(fill(wording.COUNT_REMARK, remark=draft.count_remark))
    elif draft.mines is None:
        reasons.append(
            fill(wording.USUAL_COUNT, mines=draft.likely_mines) if draft.likely_mines else wording.NO_COUNT
        )
    return reasons
