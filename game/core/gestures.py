"""From pointer events to moves: the one state machine behind live play and every replay reader.

A flag appears on the press; reveals and chords happen on a release. With both buttons down, the first
release chords and the second does nothing.
"""

from dataclasses import dataclass

from .board import Board
from .grid import Square, neighbors
from .moves import Action, Move
from .position import Tile
from .track import Pointer


@dataclass(repr=False)
class Gestures:
    marks: bool = False  # right-click passes through a question mark
    flag_mode: bool = False  # a left click flags
    one_click_chord: bool = False

    left: bool = False
    right: bool = False
    middle: bool = False
    armed: bool = False  # releasing left would reveal
    shift: bool = False
    idle: bool = False  # the right press changed nothing and is not yet counted
    square: Square | None = None  # under the pointer

    def feed(self, kind: Pointer, square: Square | None, board: Board, repeat: bool = False) -> Move | None:
        """Take one event. `repeat` says that a left release is the second of a double-click."""
        self.square = square
        if kind is Pointer.BOTH_DOWN:
            kind = Pointer.RIGHT_DOWN if self.left else Pointer.LEFT_DOWN
        match kind:
            case Pointer.LEFT_DOWN | Pointer.SHIFT_LEFT_DOWN:
                self.left = self.armed = True
                self.shift |= kind is Pointer.SHIFT_LEFT_DOWN
            case Pointer.LEFT_UP:
                return self._release_left(board, repeat)
            case Pointer.RIGHT_DOWN:
                return self._press_right(board)
            case Pointer.RIGHT_UP:
                return self._release_right()
            case Pointer.MIDDLE_DOWN:
                self.middle = True
            case Pointer.MIDDLE_UP:
                self.middle = False
                return Move(Action.CHORD, square)
            case Pointer.EARLY_FLAG:
                return Move(Action.FLAG, square)
            case Pointer.SWITCH_MARKS:
                self.marks = not self.marks
            case Pointer.CANCEL:
                self.left = self.right = self.middle = self.armed = self.shift = self.idle = False
        return None

    @property
    def held(self) -> bool:
        return self.left or self.right or self.middle

    @property
    def chording(self) -> bool:
        return self.middle or (self.left and (self.right or self.shift))

    @property
    def pressing(self) -> bool:
        """Whether a release would open something, in which case the face looks anxious."""
        return self.armed or self.chording

    def pressed(self, board: Board) -> list[Square]:
        """The squares that look sunken. Flags and open squares never do."""
        if self.square is None or board.over or not self.pressing:
            return []
        block = [self.square]
        if self.chording or self.activate(self.square, board, self.one_click_chord).action is Action.CHORD:
            block += neighbors(self.square, board.rules.shape)
        return [square for square in block if board.tile(square) in (Tile.COVERED, Tile.QUESTION)]

    def activate(self, square: Square | None, board: Board, may_chord: bool = True) -> Move:
        """The selected mode's move for a click, a tap or Enter."""
        if square is None:
            return Move(Action.REVEAL)
        if board.tile(square) < Tile.COVERED and (may_chord or self.flag_mode):
            return Move(Action.CHORD, square)
        return toggle_flag(square, board) if self.flag_mode else Move(Action.REVEAL, square)

    def _release_left(self, board: Board, repeat: bool) -> Move | None:
        move = None
        if self.right or self.shift:
            move = Move(Action.CHORD, self.square)
        elif self.armed:
            move = self.activate(self.square, board, repeat or self.one_click_chord)
        self.left = self.armed = self.shift = self.idle = False
        return move

    def _press_right(self, board: Board) -> Move | None:
        self.right = True
        if self.left:
            return None
        if self.square is None or (tile := board.tile(self.square)) < Tile.COVERED:
            self.idle = True
            return None
        if tile == Tile.COVERED:
            return Move(Action.FLAG, self.square)
        return Move(Action.QUESTION if tile == Tile.FLAG and self.marks else Action.CLEAR, self.square)

    def _release_right(self) -> Move | None:
        move = None
        if self.left:
            move = Move(Action.CHORD, self.square)
        elif self.idle:
            move = Move(Action.IDLE_MARK, self.square)
        self.right = self.armed = self.shift = self.idle = False
        return move


def toggle_flag(square: Square, board: Board) -> Move:
    """Place or remove a flag, never a question mark."""
    return Move(Action.CLEAR if board.tile(square) == Tile.FLAG else Action.FLAG, square)
