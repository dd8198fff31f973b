"""Playing presses quickly, be they a million in one file or a hundred in each of thousands.

What the gestures do depends only on their state, the event and the tile under the pointer. There are few such
cases, so each is asked once and remembered. And most moves change one square, for which `Board` spends far
longer in calling numpy than in working. So the tiles are plain bytes here, and numpy, which shares them, only
spreads the openings. The tests compare this with `Board` and `Gestures`.
"""

from dataclasses import fields
from functools import cache

import numpy as np

from ...core.board import Board, Effect, Outcome
from ...core.gestures import Gestures
from ...core.grid import Mask, Square, count_neighbors, flood_fill, neighbor_offsets, pad, unpad
from ...core.moves import Action
from ...core.position import Position, Tile, Tiles
from ...core.track import Pointer

_REVEAL, _CHORD = Action.REVEAL.value, Action.CHORD.value
_COVERED, _FLAG = Tile.COVERED.value, Tile.FLAG.value
_NOTHING, _MARKED, _OPENED = Effect.NOTHING, Effect.MARKED, Effect.OPENED
_TILE_AFTER = {
    Action.FLAG.value: _FLAG,
    Action.QUESTION.value: Tile.QUESTION.value,
    Action.CLEAR.value: _COVERED,
}
_SWITCHES = [field.name for field in fields(Gestures) if field.name != "square"]
_EVERY_TILE = Board.showing(Position(np.arange(max(Tile) + 1, dtype=np.uint8)[np.newaxis], 0))


class QuickPlay:
    """For a board with no flag limit, where no mark is refused. Feed it nothing once it is `over`."""

    def __init__(self, layout: Mask, gestures: Gestures) -> None:
        self.effect = _NOTHING  # of the latest move
        self.opened_safe = False  # the latest move opened a square that is no mine
        self.over = False
        self.outcome = Outcome.UNFINISHED
        self._state, self._stride = _number_of(gestures), layout.shape[1] + 2
        self._offsets = neighbor_offsets(self._stride)
        self._safe_left = layout.size - int(np.count_nonzero(layout))
        self._number_array = pad(count_neighbors(layout))
        self._zeros = self._number_array == 0
        self._mines, self._numbers = pad(layout).tobytes(), self._number_array.tobytes()
        self._tiles = bytearray(pad(np.full(layout.shape, _COVERED, np.uint8)).data)
        self._closed = bytearray(pad(np.ones(layout.shape, np.uint8)).data)  # can be opened

    @property
    def tiles(self) -> Tiles:
        """Without the mines that an ending shows."""
        return unpad(np.frombuffer(self._tiles, np.uint8), self._stride)

    def feed(self, kind: int, square: Square | None) -> int | None:
        """Take one event, and make the move that it yields, if any. Return that move's action."""
        self.effect, self.opened_safe = _NOTHING, False
        if square is None:
            self._state, action = _answer(self._state, kind, None)
            return action
        tiles, closed = self._tiles, self._closed
        tile = tiles[cell := (square[0] + 1) * self._stride + square[1] + 1]
        self._state, action = _answer(self._state, kind, tile)
        if action == _REVEAL:
            if closed[cell]:
                self._open([cell])
        elif action == _CHORD:
            around = [cell + offset for offset in self._offsets] if tile < _COVERED else []
            targets = [near for near in around if closed[near]]
            if targets and tile == [tiles[near] for near in around].count(_FLAG):
                self._open(targets)
        elif action in _TILE_AFTER and _COVERED <= tile != (mark := _TILE_AFTER[action]):
            tiles[cell], closed[cell], self.effect = mark, mark != _FLAG, _MARKED
        return action

    def _open(self, targets: list[int]) -> None:
        safe_left, hit, zeros = self._safe_left, False, []
        for cell in targets:
            if self._mines[cell]:
                hit = True
            elif number := self._numbers[cell]:
                self._tiles[cell], self._closed[cell] = number, False
                safe_left -= 1
            else:
                zeros.append(cell)
        if zeros:
            opened = flood_fill(zeros, self._zeros, np.frombuffer(self._closed, np.bool_), self._stride)
            np.frombuffer(self._tiles, np.uint8)[opened] = self._number_array[opened]
            safe_left -= opened.size
        self.effect, self.opened_safe, self._safe_left = _OPENED, safe_left < self._safe_left, safe_left
        if hit or not safe_left:
            self.over = True
            self.effect, self.outcome = (Effect.LOST, Outcome.LOST) if hit else (Effect.WON, Outcome.WON)


@cache
def _answer(state: int, kind: int, tile: int | None) -> tuple[int, int | None]:
    """The gestures' next state, and the action of the move that they yield."""
    gestures = Gestures()
    for bit, name in enumerate(_SWITCHES):
        setattr(gestures, name, bool(state >> bit & 1))
    move = gestures.feed(Pointer(kind), None if tile is None else (0, tile), _EVERY_TILE)
    return _number_of(gestures), None if move is None else move.action.value


def _number_of(gestures: Gestures) -> int:
    return sum(getattr(gestures, name) << bit for bit, name in enumerate(_SWITCHES))
