"""The rules of play: what each move does to the board. The board never deals; it is given a layout."""

from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .grid import (
    Cells,
    Mask,
    Square,
    cell_of,
    count_neighbors,
    flood_fill,
    neighbor_offsets,
    pad,
    square_of,
    unpad,
)
from .moves import Action, Move
from .position import Position, Tile, Tiles
from .rules import Rules


class Outcome(Enum):
    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"


class Effect(Enum):
    NOTHING = auto()
    REFUSED = auto()  # a flag over the limit
    MARKED = auto()
    OPENED = auto()
    WON = auto()
    LOST = auto()


OPENING_EFFECTS = frozenset({Effect.OPENED, Effect.WON, Effect.LOST})


class Counts(NamedTuple):
    flags: int
    safe_left: int
    outcome: Outcome


class Change(NamedTuple):
    """What a move did, in full, so that it can be taken back or made again at the cost of its own size."""

    effect: Effect
    cells: NDArray[np.signedinteger]
    before: Tiles
    after: Tiles
    counts_before: Counts
    counts_after: Counts

    def inverted(self) -> "Change":
        return Change(self.effect, self.cells, self.after, self.before, self.counts_after, self.counts_before)


_MARKS = {Action.FLAG: Tile.FLAG, Action.QUESTION: Tile.QUESTION, Action.CLEAR: Tile.COVERED}
_CAN_OPEN = np.array([tile in (Tile.COVERED, Tile.QUESTION) for tile in range(max(Tile) + 1)])
_NO_CELLS, _NO_TILES = np.empty(0, np.intp), np.empty(0, np.uint8)


class Board:
    def __init__(self, rules: Rules, layout: Mask | None = None) -> None:
        self.rules = rules
        self.counts = Counts(0, rules.squares - rules.mines, Outcome.UNFINISHED)
        self._stride = rules.columns + 2
        self._offsets = neighbor_offsets(self._stride)
        self._tiles = pad(np.full(rules.shape, Tile.COVERED, np.uint8))
        self._closed = _CAN_OPEN[self._tiles]
        self.tiles = unpad(self._tiles, self._stride)
        if layout is not None:
            self.lay(layout)

    def __getstate__(self) -> dict[str, Any]:
        """Pickle would turn the view `tiles` into a copy that no move changes."""
        return {name: value for name, value in vars(self).items() if name != "tiles"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # The buffers that a pickle is loaded from may be read-only.
        self._tiles, self._closed = self._tiles.copy(), self._closed.copy()
        self.tiles = unpad(self._tiles, self._stride)

    @classmethod
    def showing(cls, position: Position) -> "Board":
        """A position whose mines are unknown. It takes marks, but nothing can be opened."""
        rows, columns = position.tiles.shape
        board = cls(Rules(rows, columns, position.mines, flag_limit=False))
        counts = board.counts._replace(flags=int(position.flagged.sum()))
        board._change(Effect.NOTHING, np.arange(board._tiles.size), pad(position.tiles), counts)
        return board

    def lay(self, layout: Mask) -> None:
        """Put the mines down. Flags may come before this, but no square can open until then."""
        self._mines = pad(layout)
        self._numbers = pad(count_neighbors(layout))
        self._zeros = self._numbers == 0

    @property
    def outcome(self) -> Outcome:
        return self.counts.outcome

    @property
    def over(self) -> bool:
        return self.counts.outcome is not Outcome.UNFINISHED

    @property
    def flags_left(self) -> int:
        return self.rules.mines - self.counts.flags

    def position(self) -> Position:
        return Position(self.tiles.copy(), self.rules.mines)

    def position_before(self, change: Change) -> Position:
        """The position that the latest change was made in."""
        tiles = self._tiles.copy()
        tiles[change.cells] = change.before
        return Position(unpad(tiles, self._stride).copy(), self.rules.mines)

    def tile(self, square: Square) -> int:
        return self.tiles.item(square)

    def targets(self, move: Move) -> list[Square]:
        """The squares that a move would open by itself, before any spread."""
        return [square_of(cell, self._stride) for cell in self._target_cells(move)]

    def play(self, move: Move) -> Change:
        if targets := self._target_cells(move):
            return self._open(targets)
        if move.action in _MARKS and move.square is not None and not self.over:
            return self._mark(move.square, _MARKS[move.action])
        return self.no_change()

    def patch(self, change: Change) -> Change:
        """Make a change. It is the only way that tiles and counts move, forwards or backward."""
        self._tiles[change.cells] = change.after
        self._closed[change.cells] = _CAN_OPEN[change.after]
        self.counts = change.counts_after
        return change

    def no_change(self, effect: Effect = Effect.NOTHING) -> Change:
        return Change(effect, _NO_CELLS, _NO_TILES, _NO_TILES, self.counts, self.counts)

    def _target_cells(self, move: Move) -> list[int]:
        if move.square is None or self.over:
            return []
        cell = cell_of(move.square, self._stride)
        if move.action is Action.REVEAL:
            return [cell] if self._closed[cell] else []
        if move.action is Action.CHORD:
            around = [cell + offset for offset in self._offsets]
            if self._tiles.item(cell) == [self._tiles.item(near) for near in around].count(Tile.FLAG):
                return [near for near in around if self._closed[near]]
        return []

    def _mark(self, square: Square, mark: Tile) -> Change:
        tile = self.tile(square)
        if tile < Tile.COVERED or tile == mark:
            return self.no_change()
        if mark is Tile.FLAG and self.rules.flag_limit and self.flags_left <= 0:
            return self.no_change(Effect.REFUSED)
        flags = self.counts.flags + (mark is Tile.FLAG) - (tile == Tile.FLAG)
        cells, tiles = np.array([cell_of(square, self._stride)], np.intp), np.array([mark], np.uint8)
        return self._change(Effect.MARKED, cells, tiles, Counts(flags, self.counts.safe_left, self.outcome))

    def _open(self, targets: list[int]) -> Change:
        hit = [cell for cell in targets if self._mines[cell]]
        safe = [cell for cell in targets if cell not in hit]
        opened = flood_fill(safe, self._zeros, self._closed, self._stride)
        safe_left = self.counts.safe_left - opened.size
        if safe_left and not hit:
            counts = Counts(self.counts.flags, safe_left, Outcome.UNFINISHED)
            return self._change(Effect.OPENED, opened, self._numbers[opened], counts)

        final = self._tiles.copy()
        final[opened] = self._numbers[opened]
        if hit:
            flagged = final == Tile.FLAG.value
            final[self._mines & ~flagged] = Tile.MINE
            final[flagged & ~self._mines] = Tile.WRONG_FLAG
            final[hit] = Tile.EXPLODED
            effect, counts = Effect.LOST, Counts(self.counts.flags, safe_left, Outcome.LOST)
        else:
            final[self._mines] = Tile.FLAG
            effect, counts = Effect.WON, Counts(self.rules.mines, 0, Outcome.WON)
        changed = np.flatnonzero(final != self._tiles)
        return self._change(effect, changed, final[changed], counts)

    def _change(self, effect: Effect, cells: Cells, tiles: Tiles, counts: Counts) -> Change:
        return self.patch(Change(effect, cells, self._tiles[cells], tiles, self.counts, counts))
