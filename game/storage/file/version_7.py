"""The part of the seventh migration that SQL cannot do."""

import sqlite3
from contextlib import suppress

from ...core.errors import GameError
from ...core.progress import Report, reporting
from ...core.session import Session
from ..one_game.identity import board_key
from ..one_game.records import read_record

_LAYOUTS = "SELECT id, columns, layout FROM games JOIN records USING (id) WHERE typeof(layout) = 'blob'"


def link_boards(connection: sqlite3.Connection, report: Report) -> None:
    [(count,)] = connection.execute("SELECT count(*) FROM games")
    layouts = reporting(connection.execute(_LAYOUTS), count, report)
    keys = [(board_key(columns, layout), game_id) for game_id, columns, layout in layouts]
    connection.executemany("UPDATE games SET board = ? WHERE id = ?", keys)


def mark_helped_retries(connection: sqlite3.Connection) -> None:
    """So that none of them stands as the best on its board."""
    for (game_id,) in connection.execute(
        "SELECT id FROM games WHERE origin = 'retry' AND outcome = 'won'"
    ).fetchall():
        with suppress(ValueError, GameError):
            record = read_record(connection, game_id)[0]
            if record.entries.first_aid() is not None and Session(record).helped:
                connection.execute("UPDATE games SET aided = 2 WHERE id = ?", (game_id,))
