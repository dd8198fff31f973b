"""Merging what is not a game: seen boards, daily boards, practice, runs and settings."""

import sqlite3
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from ..file.writer import writing
from ..one_game.fingerprints import NOTE

ROWS_AT_ONCE = 2000

# As with its game, the first try that ended first stands, and otherwise the one that went further.
_DAILY = """
    INSERT INTO dailies VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
    ON CONFLICT (level, day) DO UPDATE SET (game, result, time_ms, percent, ended_at) = (?3, ?4, ?5, ?6, ?7)
    WHERE CASE WHEN ?4 = 'unfinished' THEN result = ?4 AND (?6, ?5) > (percent, time_ms)
               ELSE result = 'unfinished' OR (?7, ?4, ?5) < (ended_at, result, time_ms) END
"""
# `due` counts the other side's answers, so a puzzle put off there is simply due. A solved one has none.
_PUZZLE = """
    INSERT INTO puzzles VALUES (?1, ?2, min(?3, 1))
    ON CONFLICT (position) DO UPDATE SET due = NULL WHERE ?3 IS NULL AND due IS NOT NULL
"""
_RUN = """
    INSERT INTO runs VALUES (?1, ?2, ?3, ?4, ?5)
    ON CONFLICT (id) DO UPDATE SET (kind, saved_at, score, details) = (?2, ?3, ?4, ?5)
    WHERE (?3, ?4, ?5) > (saved_at, score, details)
"""
_SETTING = """
    INSERT INTO settings VALUES (?1, ?2)
    ON CONFLICT (name) DO UPDATE SET value = ?2 WHERE name LIKE 'course.%' AND ?2 + 0 > value + 0
"""
_ANSWERS = "SELECT kind, correct, answered_at FROM answers ORDER BY rowid"
_OF_ONE_COMPUTER = "'window', 'fitted_size', 'last_folder'"


def merge_progress(path: Path, other: sqlite3.Connection, ids: Mapping[int, int]) -> None:
    """`ids` gives the id here of each game that has another there."""
    seen = other.execute("SELECT fingerprint, game FROM seen")
    _write(path, NOTE, ((fingerprint, ids.get(game, game)) for fingerprint, game in seen))
    dailies = other.execute("SELECT day, level, game, result, time_ms, percent, ended_at FROM dailies")
    _write(path, _DAILY, ((day, level, ids.get(game, game), *rest) for day, level, game, *rest in dailies))
    with writing(path) as connection:
        known = set(connection.execute(_ANSWERS))
    answers = (row for row in other.execute(_ANSWERS) if row not in known)
    _write(path, "INSERT INTO answers VALUES (?, ?, ?)", answers)
    _write(path, _PUZZLE, other.execute("SELECT position, kind, due FROM puzzles ORDER BY rowid"))
    _write(path, _RUN, other.execute("SELECT id, kind, saved_at, score, details FROM runs"))
    settings = other.execute(f"SELECT name, value FROM settings WHERE name NOT IN ({_OF_ONE_COMPUTER})")
    _write(path, _SETTING, settings)


def _write(path: Path, sql: str, rows: Iterator[Any]) -> None:
    while lot := list(islice(rows, ROWS_AT_ONCE)):
        with writing(path) as connection:
            connection.executemany(sql, lot)
