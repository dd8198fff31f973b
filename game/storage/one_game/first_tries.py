"""The first try at each daily board. Its row is written along with its game."""

import sqlite3
from collections.abc import Callable
from enum import StrEnum

from ...core.board import Outcome
from ...core.record import Record
from ...core.session import Session

_SAVE_TRY = """
    INSERT INTO dailies VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
    ON CONFLICT (level, day) DO UPDATE SET (result, time_ms, percent, ended_at) = (?4, ?5, ?6, ?7)
    WHERE game = ?3 AND result = 'unfinished'
"""
_MARK_TRY = """
    UPDATE games SET lineage = ? WHERE id = ? AND id = (SELECT game FROM dailies WHERE day = ? AND level = ?)
"""


class DayResult(StrEnum):
    """These values are stored."""

    SOLVED = "solved"
    HELPED = "helped"  # cleared with help, or on a board that had been seen
    LOST = "lost"
    GIVEN_UP = "given up"
    UNFINISHED = "unfinished"


def result_of(session: Session, abandoned: bool = False) -> DayResult:
    if session.result is Outcome.WON:
        return DayResult.HELPED if session.aided else DayResult.SOLVED
    if session.result is Outcome.LOST:
        return DayResult.LOST
    return DayResult.GIVEN_UP if abandoned else DayResult.UNFINISHED


def daily_lineage(record: Record) -> int | None:
    """First tries at one board are versions of one game, even if each computer began its own."""
    return -(record.day.toordinal() * 1000 + record.rules.mines) if record.day else None


def first_try_writer(
    game_id: int, session: Session, saved_at: int, abandoned: bool
) -> Callable[[sqlite3.Connection, int], None]:
    """The write takes the game's time."""
    day, level, lineage = session.record.day, session.record.rules.level, daily_lineage(session.record)
    if not (day and level):
        return lambda connection, time_ms: None
    board, result = (day.isoformat(), level.name.lower()), result_of(session, abandoned)
    percent = session.percent_open()

    def write(connection: sqlite3.Connection, time_ms: int) -> None:
        connection.execute(_SAVE_TRY, (*board, game_id, result, time_ms, percent, saved_at))
        connection.execute(_MARK_TRY, (lineage, game_id, *board))

    return write
