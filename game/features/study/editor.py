"""The draft that is being studied, and its edits, which can be taken back."""

from collections.abc import Callable, Sequence
from itertools import chain, groupby

import numpy as np

from ...core.grid import Square
from ...core.position import Doubt, Draft, Edge, Tile
from ...core.rules import MAX_SIDE
from ...core.text import listed, sentences, tr, tr_in, tr_n
from ...play.custom import CustomDialog

HISTORY_BYTES = 32 << 20  # the oldest edits are forgotten beyond this; it holds 60,000 on Expert
MOST_PICTURES = 8  # and beyond so many earlier screenshots, each of which takes megabytes
NO_COUNT = tr("The odds need the number of mines on the whole board, flagged ones too.")
SIDES = {
    Edge.TOP: tr_in("a side of the board", "top"),
    Edge.BOTTOM: tr_in("a side of the board", "bottom"),
    Edge.LEFT: tr_in("a side of the board", "left"),
    Edge.RIGHT: tr_in("a side of the board", "right"),
}


class Editor:
    """A draft is never changed, only replaced, so the worker and the history can share it."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.done: list[tuple[Draft, Square | None]] = []  # each with the square that was then edited
        self.undone: list[tuple[Draft, Square | None]] = []

    def replace(self, draft: Draft, square: Square | None = None, *, amend: bool = False) -> None:
        """With `amend` it is a part of the last edit, and is taken back with that."""
        if draft[1:] == self.draft[1:] and np.array_equal(draft.tiles, self.draft.tiles):
            return
        if not amend:
            self.done.append((self.draft, square))
            del self.done[: -HISTORY_BYTES // self.draft.tiles.size]
        if draft.picture is not self.draft.picture:
            by_picture = [[*edits] for _, edits in groupby(self.done, lambda edit: id(edit[0].picture))]
            self.done = [*chain(*by_picture[-MOST_PICTURES:])]
        self.draft, self.undone = draft, []

    def set(self, squares: Sequence[Square], tile: int, *, amend: bool = False) -> None:
        self.replace(_with_tile(self.draft, squares, tile), squares[0], amend=amend)

    def try_number(self, square: Square, number: int) -> None:
        """That is no longer the position in which a game was lost."""
        self.replace(_with_tile(self.draft, [square], number)._replace(lost=None), square)

    def accept_doubts(self) -> None:
        tiles = self.draft.tiles.copy()
        for squares, likeliest in self.draft.doubts:
            tiles[tuple(zip(*squares, strict=True))] = likeliest
        self.replace(self.draft._replace(doubts=()).showing(tiles))

    def resize(self, rows: int, columns: int, mines: int) -> None:
        """The top left corner stays, and new squares are covered. The player vouches for this size."""
        tiles, kept = np.full((rows, columns), Tile.COVERED, np.uint8), self.draft.tiles[:rows, :columns]
        tiles[: kept.shape[0], : kept.shape[1]] = kept
        draft = _keeping(self.draft, lambda square: square[0] < rows and square[1] < columns)
        self.replace(draft._replace(tiles=tiles, mines=mines, unseen=(), count_remark=""))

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


def _with_tile(draft: Draft, squares: Sequence[Square], tile: int) -> Draft:
    """A square that is set is no longer in doubt, even if it stays as it was."""
    tiles, changed = draft.tiles.copy(), set(squares)
    tiles[tuple(zip(*squares, strict=True))] = tile
    draft = _keeping(draft, lambda square: square not in changed)
    return draft.showing(tiles) if tile >= Tile.MINE else draft._replace(tiles=tiles)


def _keeping(draft: Draft, stays: Callable[[Square], bool]) -> Draft:
    """With the doubts of only the squares that stay. It is a lost game only if those that were hit do."""
    doubts = (Doubt(tuple(filter(stays, squares)), likeliest) for squares, likeliest in draft.doubts)
    lost = draft.lost if draft.lost and all(map(stays, draft.lost.hit)) else None
    return draft._replace(doubts=tuple(doubt for doubt in doubts if doubt.squares), lost=lost)


class SizeDialog(CustomDialog):
    def __init__(self, draft: Draft, resize: Callable[[tuple[int, int, int]], object]) -> None:
        rows, columns = draft.tiles.shape
        super().__init__((rows, columns, draft.mines or 0), resize, _reasons_to_ask(draft))
        self.name = tr("Size and Mines")
        if not draft.counted:
            self.name = tr("Is This the Whole Board?") if draft.unseen else tr("How Many Mines in All?")
            self.default.name = tr("Yes") if draft.unseen else tr("OK")
            self.form.focus = self.fields[-1]
            likely = _shown_count(draft) or draft.likely_mines
            self.fields[-1].set("" if likely is None else str(likely))

    @staticmethod
    def ranges(rows: int, columns: int) -> tuple[range, range, range]:
        """All that a file may hold, which is a little more than can be dealt."""
        sides = range(1, MAX_SIDE + 1)
        return sides, sides, range(rows * columns)


def _shown_count(draft: Draft) -> int:
    """That of a lost game's mines, if none was given and they are no fewer than usual."""
    return draft.mines_shown if draft.mines is None and draft.mines_shown >= (draft.likely_mines or 0) else 0


def _reasons_to_ask(draft: Draft) -> list[str]:
    edges = tr_n(
        "No frame shows that the board ends on this side: {sides}.",
        "No frame shows that the board ends on these sides: {sides}.",
        len(draft.unseen),
        sides=listed(SIDES[edge] for edge in draft.unseen),
    )
    if_cut = tr("If the picture is cut from a larger board, the odds would be wrong, so cancel.")
    return list(filter(None, [sentences(edges, if_cut) if draft.unseen else "", _about_the_count(draft)]))


def _about_the_count(draft: Draft) -> str:
    ask = tr("Give the number on the whole board, flagged ones too.")
    if draft.count_remark:
        # Translators: a line of a pasted position that speaks of mines.
        return sentences(tr("The text says “{remark}”.", remark=draft.count_remark), ask)
    if shown := _shown_count(draft):
        lost = tr_n(
            "This game is lost, and shows {n:,} mine.", "This game is lost, and shows {n:,} mines.", shown
        )
        return sentences(lost, ask)
    if draft.mines is not None:
        return ""
    if not draft.likely_mines:
        return NO_COUNT
    usual = tr("The position does not give its number of mines. This size usually has {mines}.")
    # With flags set, the counter in the player's game shows fewer than are wanted here.
    return sentences(usual.fill(mines=draft.likely_mines), ask if Tile.FLAG in draft.tiles else "")
