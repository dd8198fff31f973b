"""Playing a million presses quickly, by the same gestures and board as a live game.

What the gestures do depends only on their state, the event and the tile under the pointer. There are few such
cases, so each is asked once and remembered. And a mark matters to the board only when something opens, so
until then marks *wait* here, where a later one on the same square replaces them.
"""

from dataclasses import astuple, replace

from ...core.board import OPENING_EFFECTS, Board
from ...core.gestures import Gestures
from ...core.grid import Square
from ...core.moves import Action, Move
from ...core.position import Tile
from ...core.track import Pointer

_REVEAL, _CHORD = Action.REVEAL.value, Action.CHORD.value
_COVERED, _FLAG = Tile.COVERED.value, Tile.FLAG.value
_TILE_AFTER = {
    Action.FLAG.value: _FLAG,
    Action.QUESTION.value: Tile.QUESTION.value,
    Action.CLEAR.value: _COVERED,
}
_MARK_FOR = {tile: Action(action) for action, tile in _TILE_AFTER.items()}


class QuickPlay:
    """For a board with no flag limit, where no mark is refused."""

    def __init__(self, board: Board, gestures: Gestures) -> None:
        self.opened = False  # the latest move opened something
        self._board, self._states, self._state = board, [gestures], 0
        self._numbers = {astuple(gestures): 0}
        self._known: dict[tuple[int, int, int | None], tuple[int, int | None]] = {}
        self._waiting: dict[Square, int] = {}

    def feed(self, kind: int, square: Square | None) -> int | None:
        """Take one event, and make the move that it yields, if any. Return that move's action."""
        tile = None if square is None else self._waiting.get(square) or self._board.tile(square)
        case = self._state, kind, tile
        if case not in self._known:
            self._known[case] = self._ask(Pointer(kind), square)
        self._state, action = self._known[case]
        self.opened = False
        if action is None or square is None or tile is None:
            return action
        if tile < _COVERED:
            opens = action == _CHORD
        else:
            opens = action == _REVEAL and tile != _FLAG
            if action in _TILE_AFTER:
                self._waiting[square] = _TILE_AFTER[action]
        if opens:
            self._place_marks()
            self.opened = self._board.play(Move(Action(action), square)).effect in OPENING_EFFECTS
        return action

    def _ask(self, kind: Pointer, square: Square | None) -> tuple[int, int | None]:
        self._place_marks()
        gestures = replace(self._states[self._state])
        move = gestures.feed(kind, square, self._board)
        gestures.square = None
        state = self._numbers.setdefault(astuple(gestures), len(self._states))
        if state == len(self._states):
            self._states.append(gestures)
        return state, None if move is None else move.action.value

    def _place_marks(self) -> None:
        for square, tile in self._waiting.items():
            self._board.play(Move(_MARK_FOR[tile], square))
        self._waiting.clear()
