"""The puzzles that wait for the player, and the answers given so far."""

import contextlib
import sqlite3
from collections import Counter
from typing import NamedTuple

from ...core.errors import GameError
from ...core.position import Position
from ...formats.boards.text import read_position, write_position
from ...storage.database import Database
from ...storage.one_game.games import now_ms

MISTAKE = "mistake"  # the kind of a puzzle from the player's own game
COMES_BACK_AFTER = 3  # other answers
MOST_LOADED = 100


class Puzzle(NamedTuple):
    kind: str
    position: Position


def add_mistake(database: Database, position: Position) -> None:
    """A mistake that is already known, even one since solved, is not added again."""
    sql, values = "INSERT OR IGNORE INTO puzzles VALUES (?, ?, 0)", (write_position(position), MISTAKE)
    database.writer.submit_sql(values, sql, values)


class Progress:
    def __init__(self, database: Database) -> None:
        self._database = database
        counts = database.query(
            "SELECT kind, count(*), total(correct) FROM answers WHERE kind NOT LIKE 'lost:%' GROUP BY kind"
        )
        self.tried = Counter({kind: tried for kind, tried, _ in counts})
        self.right = Counter({kind: int(right) for kind, _, right in counts})
        self._due: dict[Puzzle, int] = {}  # latest first
        sql = "SELECT kind, position || '', due + 0 FROM puzzles WHERE due >= 0 ORDER BY rowid DESC LIMIT ?"
        for kind, text, due in database.query(sql, (MOST_LOADED,)):
            with contextlib.suppress(GameError):
                self._due[Puzzle(kind, read_position(text))] = due

    def waiting(self, kind: str | None = None) -> list[Puzzle]:
        """The unsolved puzzles of a kind, or of all. Those that were missed come first once they are due."""
        puzzles = [puzzle for puzzle in self._due if kind in (None, puzzle.kind)]
        return sorted(
            puzzles, key=lambda puzzle: (not self.is_due(puzzle), not self._due[puzzle], self._due[puzzle])
        )

    def is_due(self, puzzle: Puzzle) -> bool:
        return self._due[puzzle] <= self.tried.total()

    def answer(self, puzzle: Puzzle, right: bool) -> None:
        self.tried[puzzle.kind] += 1
        self.right[puzzle.kind] += right
        was_waiting = self._due.pop(puzzle, None) is not None
        if not right:
            self._due[puzzle] = self.tried.total() + COMES_BACK_AFTER
        row, answered_at = (write_position(puzzle.position), puzzle.kind, self._due.get(puzzle)), now_ms()

        def write(connection: sqlite3.Connection) -> None:
            connection.execute("INSERT INTO answers VALUES (?, ?, ?)", (puzzle.kind, right, answered_at))
            if was_waiting or not right:
                connection.execute("REPLACE INTO puzzles VALUES (?, ?, ?)", row)

        self._database.writer.submit(write, write)
