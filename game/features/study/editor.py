"""The draft that is being studied, and its edits, which can be taken back."""

import numpy as np

from ...core.grid import Square
from ...core.position import Draft, Tile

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
