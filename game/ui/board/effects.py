"""Effects: pictures of a change that the board already shows. They hold no state of the game.

The frame of a move is drawn plain. Only then are the squares in view compared with what they were, so that an
effect costs a click nothing, and costs no more on a large board. Each *animation* is a function of its age.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame

from ...core.board import Board, Outcome
from ...core.grid import Mask, Square, neighbors
from ...core.moves import Action, Move
from ...core.position import Tile, Tiles
from ...lazy import at_first_use
from ..theme import Theme
from ..widgets.widget import STEP_MS
from .camera import Camera

with at_first_use():
    from . import animations

IN_PLAY_MS, LOSS_MS, WIN_MS, BEST_TIME_MS = 224, 1800, 2300, 2900


class Seen(NamedTuple):
    """The squares that were in view in a frame."""

    rows: slice
    columns: slice
    tiles: Tiles


class Animation(NamedTuple):
    draw: "Callable[[animations.Canvas, float], None]"  # takes its age, from 0 to 1
    began_ms: int
    length_ms: int
    corners: tuple[Square, Square] | None  # of the squares that it is on; an ending's fills the view


class Effects:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._running: list[Animation] = []
        self._moved: list[Animation] = []  # since the last frame, those that have ended included
        self._waiting: tuple[Move, Seen, bool] | None = None
        self._now_ms = 0

    @property
    def running(self) -> bool:
        return bool(self._running or self._waiting)

    def note(self, move: Move, before: Seen, best_time: bool) -> None:
        """Of several moves in one frame, the last is where their changes spread from."""
        self._waiting = move, before, best_time

    def begin(self, board: Board) -> None:
        """Once the frame with the move that was noted is on the screen."""
        waiting, self._waiting = self._waiting, None
        if not waiting or not (origin := waiting[0].square):
            return
        move, (rows, columns, before), best_time = waiting
        after = board.tiles[rows, columns]
        if after.shape != before.shape or ((before < Tile.COVERED.value) & (after != before)).any():
            return  # an undo, or another board, came in the same frame

        def wave(chosen: Mask) -> "animations.Wave":
            return animations.Wave(np.argwhere(chosen) + np.array([rows.start, columns.start]), origin)

        changed, flags = before != after, after == Tile.FLAG.value
        if (opened := changed & (after < Tile.COVERED.value)).any():
            self._start_in_play(animations.ripple, wave(opened))
        if board.outcome is Outcome.LOST and changed.any():
            mines = wave((after == Tile.MINE.value) | (after == Tile.EXPLODED.value))
            self._start_ending(partial(animations.chain, mines), LOSS_MS)
        elif board.outcome is Outcome.WON and changed.any():
            self._start_ending(
                partial(animations.celebrate, wave(flags), best_time), BEST_TIME_MS if best_time else WIN_MS
            )
        elif (planted := changed & flags).any():
            self._start_in_play(animations.plant, wave(planted))
        elif move.action is Action.CHORD and not changed.any() and _cannot_fire(board, origin):
            self._start_in_play(animations.nudge, animations.Wave(np.array([origin]), origin))

    def step(self) -> None:
        self._now_ms += STEP_MS
        self._keep(lambda each: self._now_ms < each.began_ms + each.length_ms)
        self._moved += self._running

    def stop(self, *, only_ending: bool = False) -> None:
        self._keep(lambda each: only_ending and each.corners is not None)

    def take_area(self) -> list[pygame.Rect]:
        """Where they look other than in the last frame."""
        moved, self._moved = self._moved, []
        return [*map(self._area, moved)]

    def draw(self, surface: pygame.Surface, theme: Theme, tiles: Tiles) -> None:
        for each in self._running:
            if (age_ms := self._now_ms - each.began_ms) and self._area(each).colliderect(surface.get_clip()):
                each.draw(animations.Canvas(surface, theme, self._camera, tiles), age_ms / each.length_ms)

    def _area(self, animation: Animation) -> pygame.Rect:
        camera, corners = self._camera, animation.corners
        if not corners:
            return camera.view
        return camera.bounds(corners).inflate(camera.size, camera.size).clip(camera.view)

    def _start_in_play(
        self, draw: "Callable[[animations.Wave, animations.Canvas, float], None]", wave: "animations.Wave"
    ) -> None:
        self._running.append(Animation(partial(draw, wave), self._now_ms, IN_PLAY_MS, wave.corners))

    def _start_ending(self, draw: "Callable[[animations.Canvas, float], None]", length_ms: int) -> None:
        self._running.append(Animation(draw, self._now_ms, length_ms, None))

    def _keep(self, wanted: Callable[[Animation], bool]) -> None:
        self._moved += [each for each in self._running if not wanted(each)]
        self._running = [*filter(wanted, self._running)]


def _cannot_fire(board: Board, square: Square) -> bool:
    """Whether it is a number with squares left to open. One that is finished has nothing to be told."""
    if board.over or not all(place < side for place, side in zip(square, board.rules.shape, strict=True)):
        return False
    around = [board.tile(near) for near in neighbors(square, board.rules.shape)]
    return 0 < board.tile(square) < Tile.COVERED and (Tile.COVERED in around or Tile.QUESTION in around)
