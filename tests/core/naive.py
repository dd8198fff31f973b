"""The slow, obvious versions of the core's fast code: the reference for tests and benchmarks."""

from collections import deque

import numpy as np

from game.core.board import Board
from game.core.moves import Action


def count_by_slices(mask):
    rows, columns = mask.shape
    padded = np.pad(mask.view(np.uint8), 1)
    counts = np.zeros(mask.shape, np.uint8)
    for down in range(3):
        for across in range(3):
            if (down, across) != (1, 1):
                counts += padded[down : down + rows, across : across + columns]
    return counts


def fill_by_queue(start, zeros, closed):
    """`zeros` and `closed` are lists of rows; `closed` is cleared as squares open."""
    rows, columns = len(zeros), len(zeros[0])
    closed[start[0]][start[1]] = False
    opened, queue = [], deque([start])
    while queue:
        row, column = square = queue.popleft()
        opened.append(square)
        if zeros[row][column]:
            for r in (row - 1, row, row + 1):
                for c in (column - 1, column, column + 1):
                    if 0 <= r < rows and 0 <= c < columns and closed[r][c]:
                        closed[r][c] = False
                        queue.append((r, c))
    return opened


def groups_by_queue(mask):
    left, groups = mask.tolist(), []
    for row, column in np.argwhere(mask).tolist():
        if left[row][column]:
            groups.append(set(fill_by_queue((row, column), mask.tolist(), left)))
    return groups


def standing_moves(record):
    """Before any entry and after each, the moves that changed the board and were not taken back."""
    done, undone, given = [], [], 0
    yield []
    for index, (_, move, _) in enumerate(record.entries):
        if move.action is Action.UNDO and len(done) > given:
            undone.append(done.pop())
        elif move.action is Action.REDO and undone:
            done.append(undone.pop())
        elif board_after(record, done).play(move).cells.size:
            done.append(move)
            undone.clear()
            given += index < record.given
        yield done.copy()


def board_after(record, moves):
    board = Board(record.rules, record.layout)
    for move in moves:
        board.play(move)
    return board


def solved_bbbv(terrain, tiles):
    openings = sum(all(tiles[square] == 0 for square in group) for group in groups_by_queue(terrain.zeros))
    return openings + int((tiles[terrain.lone_numbers] <= 8).sum())
