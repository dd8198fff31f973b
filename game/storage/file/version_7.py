"""The part of the seventh migration that SQL cannot do: it links the games that were played on one board."""

import sqlite3

from ...core.progress import Report, reporting
from ..one_game.identity import board_key

_LAYOUTS = "SELECT id, columns, layout FROM games JOIN records USING (id) WHERE typeof(layout) = 'blob'"


def link_boards(connection: sqlite3.Connection, report: Report) -> None:
    [(count,)] = connection.execute("SELECT count(*) FROM games")
    layouts = reporting(connection.execute(_LAYOUTS), count, report)
    keys = [(board_key(columns, layout), game_id) for game_id, columns, layout in layouts]
    connection.executemany("UPDATE games SET board = ? WHERE id = ?", keys)
