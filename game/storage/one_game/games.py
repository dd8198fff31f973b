"""Storing, loading and deleting one game."""

import sqlite3
import time
from dataclasses import dataclass
from typing import NamedTuple

from ...core.errors import GameError, reason
from ...core.record import Origin, Record
from ...core.session import Session
from ...core.text import tr
from ..database import READ_PATIENCE_S, Database
from ..file.faults import READ_ERRORS
from ..file.writer import Write
from .records import Scroll, Sitting, read_record, size, start_time, write_record
from .summaries import delete_rows, summary_writer

LATEST_DATE_MS = 32e12  # a spoiled date is held to this, which every system can still show
LEFT_BEHIND = 3  # games
_REVISION = "SELECT waiting_since, time_ms, outcome, aided FROM games WHERE id = ?"


class StoredGame(NamedTuple):
    record: Record
    waiting: bool  # to be continued
    in_play: bool  # a window shows it, or was killed while it did
    scroll: Scroll
    seed: int | None
    revision: object  # see `is_current`


@dataclass(eq=False, repr=False)
class _GameWrite:
    game_id: int
    record: Record
    sitting: Sitting
    saved_at: int
    write_summary: Write

    def __call__(self, connection: sqlite3.Connection) -> None:
        self.write_summary(connection)
        write_record(connection, self.game_id, self.record, self.sitting)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def save_game(
    database: Database,
    game_id: int,
    session: Session,
    *,
    scroll: Scroll = (0, 0),
    in_play: bool = False,
    abandoned: bool = False,
    seed: int | None = None,
) -> None:
    if session.started and session.record.played_at is None and session.record.origin is not Origin.REPLAY:
        session.record.played_at = start_time(now_ms(), session.record.time_ms)
    record, waiting = session.record.snapshot(), not abandoned and not session.board.over
    sitting = Sitting(waiting, in_play and waiting, scroll)
    write_summary = summary_writer(game_id, session, saved_at := now_ms(), abandoned, seed, sitting.in_play)
    database.writer.submit(("game", game_id), _GameWrite(game_id, record, sitting, saved_at, write_summary))


def save_verdict(database: Database, game_id: int, avoidable: bool | None) -> None:
    sql = "UPDATE games SET avoidable = ? WHERE id = ?"
    database.writer.submit_sql(("verdict", game_id), sql, (avoidable, game_id))


def stored_size(database: Database, game_id: int) -> int:
    """Quickly, about entries + pointer events + squares / 10. It is 0 for a game that is not stored."""
    # A game with no parts does not say how long it is, but has its clicks, and packs to a byte or two a row.
    sql = """
        SELECT rows * columns,
               coalesce((SELECT end_entry + end_event FROM parts WHERE parts.id = games.id
                         ORDER BY first_entry DESC, first_event DESC LIMIT 1),
                        max(clicks + 0, length(entries)) + length(track))
        FROM games JOIN records USING (id) WHERE id = ?
    """
    return sum(size(int(rows), 0, int(squares)) for squares, rows in database.query(sql, (game_id,)))


def load_game(database: Database, game_id: int) -> StoredGame:
    def read(connection: sqlite3.Connection) -> StoredGame:
        with connection:
            connection.execute("BEGIN")  # so that another window's save cannot come between the reads
            record, sitting = read_record(connection, game_id)
            sql = "SELECT waiting_since IS NOT NULL, seed FROM games WHERE id = ?"
            if (row := connection.execute(sql, (game_id,)).fetchone()) is None:
                raise ValueError(tr("it is no longer stored"))
            revision = connection.execute(_REVISION, (game_id,)).fetchall()
        seed = None if row[1] is None else int(row[1], 16)
        return StoredGame(record, bool(row[0]), sitting.in_play, sitting.scroll, seed, revision)

    require_saved(database, game_id)
    try:
        return database.read(read)
    except (*READ_ERRORS, ValueError, GameError) as error:
        raise GameError(tr("That game cannot be read: {cause}.", cause=reason(error))) from error


def require_saved(database: Database, game_id: int) -> None:
    """Refuse a game of which the disk has only an older state. Ask before another process loads it."""
    database.writer.wait(READ_PATIENCE_S)
    if database.writer.holds(("game", game_id)):
        raise GameError(tr("That game is still being saved."))


def is_current(database: Database, game_id: int, stored: StoredGame) -> bool:
    """Whether the game has been neither saved nor deleted since it was loaded."""
    return database.query(_REVISION, (game_id,)) == stored.revision


def delete_game(database: Database, game_id: int) -> None:
    database.writer.submit(("game", game_id), lambda connection: delete_rows(connection, game_id))


def waiting_games(database: Database) -> list[int]:
    """The games to be continued, latest first."""
    sql = "SELECT id FROM games WHERE waiting_since IS NOT NULL ORDER BY waiting_since DESC"
    return [game_id for (game_id,) in database.query(sql)]


def is_left_behind(database: Database, game_id: int) -> bool:
    """Whether the player has begun several other games since this one was put away."""
    sql = """
        SELECT 1 FROM (
            SELECT imported FROM games
            WHERE played_at > (SELECT waiting_since FROM games WHERE id = ?1) AND id != ?1 LIMIT 1000
        ) WHERE NOT imported LIMIT ?2
    """
    return len(database.query(sql, (game_id, LEFT_BEHIND))) == LEFT_BEHIND


def last_unsaved_game(database: Database) -> Record | None:
    """The latest finished game among those that are not yet on the disk."""
    writes = [write for write in database.writer.pending.values() if isinstance(write, _GameWrite)]
    finished = [write for write in writes if not write.sitting.waiting]
    return max(reversed(finished), key=lambda write: write.saved_at).record if finished else None


def last_finished_game(database: Database) -> int | None:
    sql = "SELECT id FROM games WHERE waiting_since IS NULL AND NOT imported ORDER BY played_at DESC LIMIT 1"
    rows = database.query(sql)
    return rows[0][0] if rows else None
