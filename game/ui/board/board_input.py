"""Mouse, touch and keyboard on the board. All three yield the same moves."""

import numpy as np

from ...core.board import Board
from ...core.gestures import Gestures, toggle_flag
from ...core.grid import Square
from ...core.moves import Action, Move
from ...core.position import Tile, Tiles
from ...core.text import tr
from ...core.track import Pointer
from ..geometry import Point
from ..system.input import ARROWS, LEFT, MIDDLE, RIGHT, Input, InputKind
from ..widgets.widget import Widget
from .camera import Camera

LONG_PRESS_STEPS = 25
DRAG_DISTANCE = 10  # a finger that moves this far is panning, not pressing
JUMPS = ("Home", "End", "PageUp", "PageDown", "Ctrl+Home", "Ctrl+End", *(f"Ctrl+{key}" for key in ARROWS))
_PRESSES = {LEFT: Pointer.LEFT_DOWN, MIDDLE: Pointer.MIDDLE_DOWN, RIGHT: Pointer.RIGHT_DOWN}
_RELEASES = {LEFT: Pointer.LEFT_UP, MIDDLE: Pointer.MIDDLE_UP, RIGHT: Pointer.RIGHT_UP}

PointerEvent = tuple[Pointer, int, int]  # in sixteenths of a square


class BoardInput(Widget):
    role = "board"
    name = tr("Board")
    focusable = True

    def __init__(self, camera: Camera) -> None:
        self.board: Board
        self.gestures = Gestures()
        self._cursor: Square | None = None
        self.scroller = camera.scroller
        self._camera = camera
        self._done: list[Move | PointerEvent] = []
        self._pos: Point = (0, 0)
        self._clicked_number: Square | None = None  # where the last left press fell, if it was already open
        self._repeat = False
        self._touched_at: Point | None = None  # where a finger came down, until it lifts or drags
        self._touch_steps = 0
        self._panning = False

    @property
    def cursor(self) -> Square:
        """Until it is put somewhere, it is in the middle of the view."""
        rows, columns = self.board.rules.shape
        return self._cursor or self._camera.square_at(self._camera.view.center) or (rows // 2, columns // 2)

    @cursor.setter
    def cursor(self, square: Square | None) -> None:
        self._cursor = square

    def act_at(self, pixel: Point, key: str) -> bool:
        """Do what a key does, on the square under the pointer. Return whether there is one."""
        if square := self._camera.square_at(pixel):
            self.cursor = square
            self._act(key)
        return square is not None

    def take(self) -> list[Move | PointerEvent]:
        """What the player has done since this was last asked, in order."""
        done, self._done = self._done, []
        return done

    def handle(self, event: Input) -> bool:
        if event.kind is InputKind.KEY:
            return self._handle_key(event.key)
        if event.kind is InputKind.TEXT:
            return False
        self._pos = event.pos if event.kind is not InputKind.CANCEL else self._pos
        if (not self.gestures.held or event.kind is InputKind.WHEEL) and self._camera.scroller.handle(event):
            self.gestures.square = self._camera.square_at(self._pos)
            return True
        if event.kind is InputKind.PRESS:
            self._press(event)
        elif event.kind is InputKind.RELEASE:
            self._release(event.button)
        elif event.kind is InputKind.MOTION:
            return self._move(event)
        elif event.kind is InputKind.CANCEL:
            self.cancel()
        return True

    def cancel(self) -> None:
        """Let go of every button, to no effect. Their releases are then ignored."""
        if self.gestures.held:
            self._feed(Pointer.CANCEL)
        self._touched_at, self._panning = None, False

    def enter(self) -> None:
        """Bring the cursor to the view, rather than the view to a cursor that was not showing."""
        rect, view = self._camera.rect_of(self.cursor), self._camera.view
        self.cursor = self._camera.square_at(rect.clamp(view).center) or self.cursor

    @property
    def moving(self) -> bool:
        return self._touched_at is not None or super().moving

    def step(self) -> None:
        super().step()
        self._touch_steps += 1
        if self._touched_at and self._touch_steps == LONG_PRESS_STEPS:
            square = self._camera.square_at(self._touched_at)
            self.cancel()
            if square:
                self._done.append(
                    Move(Action.CHORD, square) if self._is_open(square) else toggle_flag(square, self.board)
                )

    def _is_open(self, square: Square) -> bool:
        return self.board.tile(square) < Tile.COVERED

    def _press(self, event: Input) -> None:
        square = self._camera.square_at(event.pos)
        self.cursor = square or self.cursor
        if event.button == LEFT:
            self._repeat = event.double and square == self._clicked_number
            self._clicked_number = square if square and self._is_open(square) else None
        if event.touch:
            self._touched_at, self._touch_steps = event.pos, 0
        self._feed(
            Pointer.SHIFT_LEFT_DOWN if event.shift and event.button == LEFT else _PRESSES[event.button]
        )

    def _release(self, button: int) -> None:
        self._touched_at, self._panning = None, False
        if {LEFT: self.gestures.left, MIDDLE: self.gestures.middle, RIGHT: self.gestures.right}[button]:
            self._feed(_RELEASES[button])

    def _move(self, event: Input) -> bool:
        if self._touched_at:
            dragged = (event.pos[0] - self._touched_at[0], event.pos[1] - self._touched_at[1])
            if max(map(abs, dragged)) > self.theme.px(DRAG_DISTANCE):
                self.cancel()
                self._panning = True
        if self._panning:
            self._camera.scroller.scroll(-event.delta[0], -event.delta[1])
            return True
        before = self.gestures.square
        self._feed(Pointer.MOVE)
        return self.gestures.held and self.gestures.square != before

    def _feed(self, kind: Pointer) -> None:
        square, (x, y) = self._camera.square_at(self._pos), self._camera.board_point(self._pos)
        if square is None and self._camera.board_rect.collidepoint(self._pos):
            x = y = -1  # over a part of the board that is scrolled out of view, which is not a square
        self._done.append((kind, x, y))
        if move := self.gestures.feed(
            kind, square, self.board, self._repeat and square == self._clicked_number
        ):
            self._done.append(move)

    def _handle_key(self, key: str) -> bool:
        if key in ARROWS or key in JUMPS:
            self.cursor = self._moved_cursor(key)
        elif key in ("Enter", "Space", "F"):
            if self._camera.view.colliderect(self._camera.rect_of(self.cursor)):  # or else only scroll to it
                self._act(key)
        else:
            return False
        self._camera.reveal([self.cursor])
        return True

    def _act(self, key: str) -> None:
        self._done.append((toggle_flag if key == "F" else self.gestures.activate)(self.cursor, self.board))

    def _moved_cursor(self, key: str) -> Square:
        if key.startswith("Ctrl+") and key[5:] in ARROWS:
            return _next_covered(self.board.tiles, self.cursor, ARROWS[key[5:]])
        (row, column), (rows, columns) = self.cursor, self.board.rules.shape
        page = max(self._camera.view.height // self._camera.size - 1, 1)
        steps = ARROWS | {
            "PageUp": (-page, 0),
            "PageDown": (page, 0),
            "Home": (0, -columns),
            "End": (0, columns),
        }
        down, across = (steps | {"Ctrl+Home": (-rows, -columns), "Ctrl+End": (rows, columns)})[key]
        return max(0, min(row + down, rows - 1)), max(0, min(column + across, columns - 1))


def _next_covered(tiles: Tiles, start: Square, way: tuple[int, int]) -> Square:
    """The next square that is neither open nor flagged: in line, or else the nearest that way.

    With none that way, the cursor stays. So the last few squares of a game can always be reached.
    """
    covered = (tiles == Tile.COVERED.value) | (tiles == Tile.QUESTION.value)
    line, place = (covered[:, start[1]], start[0]) if way[0] else (covered[start[0]], start[1])
    if (ahead := line[place + 1 :] if sum(way) > 0 else line[:place][::-1]).any():
        steps = int(ahead.argmax()) + 1
        return start[0] + way[0] * steps, start[1] + way[1] * steps
    rows, columns = covered.nonzero()
    down, across = rows - start[0], columns - start[1]
    that_way = np.flatnonzero(down * way[0] + across * way[1] > 0)
    if not that_way.size:
        return start
    nearest = that_way[(down[that_way] ** 2 + across[that_way] ** 2).argmin()]
    return int(rows[nearest]), int(columns[nearest])
