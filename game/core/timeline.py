"""The board that a record's entries lead to, with undo and redo."""

from .board import OPENING_EFFECTS, Board, Change
from .grid import Square
from .moves import Action, Move
from .position import Position
from .record import Entry, Record


class Timeline:
    """Starts before the record's first entry. Feed it the entries' moves in order."""

    def __init__(self, record: Record) -> None:
        self.board = Board(record.rules, record.layout)
        self._given_count = record.given
        self._given: list[Move] = []
        self._done: list[tuple[Move, Change]] = []
        self._undone: list[tuple[Move, Change]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def standing_moves(self) -> list[Move]:
        """The shortest way to this board: the moves that changed it and were not taken back."""
        return self._given + [move for move, _ in self._done]

    def last_move(self) -> tuple[Position, Move]:
        """The move that undo would take back, and the position that it was made in."""
        move, change = self._done[-1]
        self.board.patch(change.inverted())
        position = self.board.position()
        self.board.patch(change)
        return position, move

    def apply(self, move: Move) -> Change:
        if move.action is Action.UNDO and self._done:
            self._undone.append(self._done.pop())
            return self.board.patch(self._undone[-1][1].inverted())
        if move.action is Action.REDO and self._undone:
            self._done.append(self._undone.pop())
            return self.board.patch(self._done[-1][1])
        change = self.board.play(move)
        if len(self._given) < self._given_count:
            self._given.append(move)
        elif change.cells.size:
            self._done.append((move, change))
            self._undone.clear()
        return change


def first_opening(record: Record, skip: int = 0) -> Entry | None:
    """The first entry to open a square, not counting the first `skip` entries."""
    board = Board(record.rules, record.layout)
    for index, entry in enumerate(record.entries):
        if board.play(entry.move).effect in OPENING_EFFECTS and index >= skip:
            return entry
    return None


def start_square(record: Record) -> Square | None:
    """The first square that was opened, if it was safe."""
    entry = first_opening(record)
    square = entry.move.square if entry else None
    return None if square is None or record.layout is None or record.layout[square] else square
