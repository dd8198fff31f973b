"""The play area as nodes: the counter, the clock, and the board with its squares."""

from collections import defaultdict

import numpy as np
import pygame

from ..core.grid import Square, squares_of
from ..core.position import Tile
from ..core.text import listed, translated
from ..shell.board_screen import BoardScreen
from ..ui.board.board_view import BoardPicture
from ..ui.board.odds_view import percentages
from . import wording
from .node import Node

LONGEST_SIDE = 30  # of the squares in view, those nearest the cursor: more would slow every key


def reading_nodes(screen: BoardScreen) -> list[Node]:
    area = screen.area
    return [
        Node("LABEL", wording.mines_left(screen.counter()), area.counter_well),
        Node("LABEL", wording.clock(screen.seconds()), area.clock_well),
    ]


def board_node(screen: BoardScreen) -> Node:
    """Its rectangles count from the board's corner, so that a scroll changes one node and not all."""
    left, top = screen.camera.board_rect.topleft
    name, view = wording.board_name(screen.board.rules), screen.camera.view.move(-left, -top)
    # Orca would search all of a group for labels, which takes seconds.
    board = Node("GRID", name, view, {"origin": (left, top)}, widget=screen.input)
    board.focusable = True
    if not screen.hidden:  # a stopped clock gives no free look to anyone
        board.children = _square_nodes(screen)
    # A board that is only watched has no cursor to show, so the reader is always on its square.
    if (screen.shows_cursor or not screen.input.focusable) and not screen.plays_by_itself:
        cursor = screen.input.cursor
        board.current = next((child for child in board.children if child.square == cursor), None)
    return board


def _square_nodes(screen: BoardScreen) -> list[Node]:
    camera, picture, playable = screen.camera, screen.picture(), screen.input.focusable
    rows, columns = map(_near, camera.squares_in(camera.view), screen.input.cursor)
    nodes, notes = [], _notes(picture, rows, columns)
    size = camera.size
    for row, tiles in enumerate(picture.tiles[rows, columns].tolist(), rows.start):
        for column, tile in enumerate(tiles, columns.start):
            square, rect = (row, column), pygame.Rect(column * size, row * size, size, size)
            # A button, since Orca does not speak a table cell's new name.
            node = Node("BUTTON", wording.square_name(square, tile), rect, square=square)
            node.focusable, node.clickable = True, playable
            if square in notes:
                node.properties["description"] = translated(listed(notes[square]))
            nodes.append(node)
    return nodes


def _notes(picture: BoardPicture, rows: slice, columns: slice) -> dict[Square, list[str]]:
    """What is drawn over each square: its odds and the coach's marks."""
    notes = defaultdict[Square, list[str]](list)
    if picture.odds is not None:
        odds = picture.odds[rows, columns]
        shown = (picture.tiles[rows, columns] >= Tile.COVERED.value) & ~np.isnan(odds)
        for (row, column), percent in zip(squares_of(shown), percentages(odds[shown]).tolist(), strict=True):
            notes[rows.start + row, columns.start + column].append(wording.chance_of_mine(percent))
    for word, squares in (*wording.marks(picture.highlights), *wording.earlier_marks(picture.highlights)):
        for square in squares:
            notes[square].append(word)
    return notes


def _near(in_view: slice, cursor: int) -> slice:
    start = max(in_view.start, min(cursor - LONGEST_SIDE // 2, in_view.stop - LONGEST_SIDE))
    return slice(start, min(start + LONGEST_SIDE, in_view.stop))
