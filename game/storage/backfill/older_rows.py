"""Working out `effective`, `no_flag` and `identity` for the rows of `games` that lack them.

Earlier versions stored none of the three, and a game that waits has no identity. It takes playing each game
through, so it is done when they are wanted, and never at the start.
"""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

from ...core.errors import GameError
from ...core.progress import Report
from ...core.session import Session
from ..file.transactions import reading, writing
from ..one_game.identity import UNKNOWN, game_identity
from ..one_game.records import read_record

_AT_ONCE = 250


def unfilled_games(path: Path, *, identities: bool) -> list[int]:
    """The ids of those that lack their figures, or with `identities` of those that lack anything."""
    sql = "SELECT id FROM games WHERE identity IS NULL AND (? OR effective IS NULL)"
    with reading(path) as connection:
        return [game_id for (game_id,) in connection.execute(sql, (identities,))]


def fill_rows(path: Path, ids: Sequence[int], report: Report) -> None:
    # A game that a window has saved meanwhile keeps what that save gave it.
    sql = """
        UPDATE games SET effective = ?, no_flag = ?, identity = ?
        WHERE id = ? AND identity IS NULL AND waiting_since IS ?
    """
    for start in range(0, len(ids), _AT_ONCE):
        rows = []
        with reading(path) as connection:
            for done, game_id in enumerate(ids[start : start + _AT_ONCE], start):
                report(done / len(ids))
                for saved in connection.execute("SELECT waiting_since FROM games WHERE id = ?", (game_id,)):
                    rows.append((*_worked_out(connection, game_id), game_id, *saved))
        with writing(path) as connection:
            connection.executemany(sql, rows)


def _worked_out(connection: sqlite3.Connection, game_id: int) -> tuple[int | None, bool | None, int]:
    try:
        session = Session(read_record(connection, game_id)[0])
    except (ValueError, GameError):
        return None, None, UNKNOWN
    clicks = session.clicks()
    return clicks.effective, clicks.no_flag, game_identity(session.record, session.openings())
