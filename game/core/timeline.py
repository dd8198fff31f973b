"""The board that a record's entries lead to, with undo and redo."""

from array import array

import numpy as np

from .board import OPENING_EFFECTS, Board, Change
from .change_tree import ChangeTree
from .entries import ACTION, COLUMN, ROW, Entry
from .grid import Square
from .moves import Action, Move
from .position import Position
from .record import Record
from .tally import Tally


class Timeline:
    """Starts before the record's first entry. Feed it the entries' moves in order."""

    def __init__(self, record: Record) -> None:
        self.board = Board(record.rules, record.layout)
        self.changes = ChangeTree(self.board.counts)
        self.tally = Tally(record.rules)
        self.reached = 0  # the board's number among the changes
        self._record = record
        self._applied = 0
        self._given = 0  # the board that the given moves led to, where undo stops
        self._undone = array("i")

    @property
    def can_undo(self) -> bool:
        return self.reached != self._given

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def last_move(self) -> tuple[Position, Move]:
        """The move that undo would take back, and the position that it was made in."""
        entry = self._record.entries[self.changes.entries().item(self.reached)]
        return self.board.position_before(self.changes.change(self.reached)), entry.move

    def apply(self, move: Move) -> Change:
        change = self._change(move)
        self.tally.add(move, change, self._record.layout)
        return change

    def _change(self, move: Move) -> Change:
        entry = self._applied
        self._applied += 1
        if move.action is Action.UNDO and self.can_undo:
            self._undone.append(self.reached)
            self.reached = self.changes.parent(self.reached)
            return self.board.patch(self.changes.change(self._undone[-1]).inverted())
        if move.action is Action.REDO and self.can_redo:
            self.reached = self._undone.pop()
            return self.board.patch(self.changes.change(self.reached))
        change = self.board.play(move)
        if change.cells.size:
            self.reached = self.changes.add(change, self.reached, entry)
            del self._undone[:]
            if entry < self._record.given:
                self._given = self.reached
        return change


def first_opening(record: Record, skip: int = 0) -> Entry | None:
    """The first entry to open a square, not counting the first `skip` entries.

    Only a flag can stop a game's first reveal, so the game is played through only if one was ever put there.
    """
    table = record.entries.table()
    reveals = np.flatnonzero((table[:, ACTION] == Action.REVEAL.value) & (table[:, ROW] >= 0))
    if not reveals.size:
        return None
    first = reveals.item(0)
    earlier = table[:first]
    there = (earlier[:, ROW] == table[first, ROW]) & (earlier[:, COLUMN] == table[first, COLUMN])
    if first >= skip and Action.FLAG.value not in earlier[there, ACTION]:
        return record.entries[first]
    timeline = Timeline(record)
    for index, entry in enumerate(record.entries):
        if timeline.apply(entry.move).effect in OPENING_EFFECTS and index >= skip:
            return entry
    return None


def start_square(record: Record) -> Square | None:
    """The first square that was opened, if it was safe."""
    entry = first_opening(record)
    square = entry.move.square if entry else None
    return None if square is None or record.layout is None or record.layout[square] else square
