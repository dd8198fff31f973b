"""Storing, loading and deleting one game."""

import os
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NamedTuple

from ...core.errors import GameError
from ...core.record import Origin, Record
from ...core.session import Session
from ..database import READ_PATIENCE_S, Database
from . import seen
from .records import Scroll, Sitting, delete_record, read_record, size, write_record
from .summaries import summary_writer

LATEST_DATE_MS = 32e12  # a spoilt date is held to this, which every system can still show
_REVISION = "SELECT waiting_since, time_ms, outcome, aided FROM games WHERE id = ?"


class StoredGame(NamedTuple):
    record: Record
    waiting: bool  # to be continued
    in_play: bool  # a window shows it, or was killed while it did
    scroll: Scroll
    seed: int | None
    revision: object  # see `is_current`


class AwaitsRepair(GameError):
    """A game cannot be read until a repair ends, which the window's thread must not wait for."""


@dataclass(eq=False, repr=False)
class _GameWrite:
    game_id: int
    record: Record
    sitting: Sitting
    saved_at: int
    write_summary: Callable[[sqlite3.Connection], object]

    def __call__(self, connection: sqlite3.Connection) -> None:
        self.write_summary(connection)
        write_record(connection, self.game_id, self.record, self.sitting)


def new_game_id() -> int:
    """Random, so that a window needs neither the database nor the other windows to choose one."""
    return int.from_bytes(os.urandom(7))


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def _start(until_ms: int, record: Record) -> datetime:
    return datetime.fromtimestamp(max(until_ms - record.time_ms, 0) // 1000)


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
        session.record.played_at = _start(now_ms(), session.record)
    record, waiting = session.record.snapshot(), not abandoned and not session.board.over
    sitting = Sitting(waiting, in_play and waiting, scroll)
    write_summary = summary_writer(game_id, session, saved_at := now_ms(), abandoned, seed)
    database.writer.submit(("game", game_id), _GameWrite(game_id, record, sitting, saved_at, write_summary))


def save_verdict(database: Database, game_id: int, avoidable: bool | None) -> None:
    sql, values = "UPDATE games SET avoidable = ? WHERE id = ?", (avoidable, game_id)
    database.writer.submit(("verdict", game_id), lambda connection: connection.execute(sql, values))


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


def load_game(database: Database, game_id: int, repairs: int = 2) -> StoredGame:
    """It is read again after each of so many `repairs`, since a wait for another window's may come first."""
    require_saved(database, game_id)
    try:
        with (connection := database.connection()):
            connection.execute("BEGIN")  # so that another window's save cannot come between the reads
            record, sitting = read_record(connection, game_id)
            sql = f"""
                SELECT waiting_since IS NOT NULL, seed, min(played_at + 0, {LATEST_DATE_MS}), outcome
                FROM games WHERE id = ?
            """
            if (row := connection.execute(sql, (game_id,)).fetchone()) is None:
                raise ValueError("it is no longer stored")
            revision = connection.execute(_REVISION, (game_id,)).fetchall()
        begun = record.time_ms or row[3] != "unfinished"
        if begun and record.played_at is None and record.origin is not Origin.REPLAY:
            record.played_at = _start(row[2], record)  # earlier versions kept only the end
        seed = None if row[1] is None else int(row[1], 16)
        return StoredGame(record, bool(row[0]), sitting.in_play, sitting.scroll, seed, revision)
    except (sqlite3.Error, OSError, ValueError, GameError) as error:
        generation = database.generation
        if repairs and (database.repair_after(error) or database.generation != generation):
            return load_game(database, game_id, repairs - 1)
        refusal = AwaitsRepair if database.repairing else GameError
        raise refusal(f"That game cannot be read: {error}.") from error


def require_saved(database: Database, game_id: int) -> None:
    """Refuse a game of which the disk has only an older state. Ask before another process loads it."""
    database.writer.wait(READ_PATIENCE_S)
    if database.writer.holds(("game", game_id)):
        raise GameError("That game is still being saved.")


def is_current(database: Database, game_id: int, stored: StoredGame) -> bool:
    """Whether the game has been neither saved nor deleted since it was loaded."""
    database.await_repair(READ_PATIENCE_S)  # the worker may have seen the end of one a moment sooner
    return database.query(_REVISION, (game_id,)) == stored.revision


def delete_game(database: Database, game_id: int) -> None:
    database.writer.submit(("game", game_id), partial(erase_game, game_id))


def erase_game(game_id: int, connection: sqlite3.Connection) -> None:
    seen.note_before_deleting(connection, game_id)
    delete_rows(connection, game_id)


def delete_rows(connection: sqlite3.Connection, game_id: int) -> None:
    """The record and the summary, without noting the board as seen."""
    delete_record(connection, game_id)
    connection.execute("DELETE FROM games WHERE id = ?", (game_id,))


def waiting_games(database: Database) -> list[int]:
    """The games to be continued, latest first."""
    sql = "SELECT id FROM games WHERE waiting_since IS NOT NULL ORDER BY waiting_since DESC"
    return [game_id for (game_id,) in database.query(sql)]


def last_unsaved_game(database: Database) -> Record | None:
    """The latest finished game among those that are not yet on the disk."""
    writes = [write for write in database.writer.pending.values() if isinstance(write, _GameWrite)]
    finished = [write for write in writes if not write.sitting.waiting]
    return max(reversed(finished), key=lambda write: write.saved_at).record if finished else None


def last_finished_game(database: Database) -> int | None:
    sql = "SELECT id FROM games WHERE waiting_since IS NULL AND NOT imported ORDER BY played_at DESC LIMIT 1"
    rows = database.query(sql)
    return rows[0][0] if rows else None
