"""The first try at each daily board, as the calendar shows it, and the write that keeps it up to date."""

import sqlite3
from collections.abc import Callable
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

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


class FirstTry(NamedTuple):
    game_id: int
    result: DayResult
    time_ms: int
    percent: int  # of the safe squares, that were open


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


def run_of_days(tries: dict[date, FirstTry], today: date) -> int:
    """The days solved in a row, up to today. Today ends no run until its first try has failed."""
    still_open = today not in tries or tries[today].result is DayResult.UNFINISHED
    last, length = today - timedelta(still_open), 0
    while (tried := tries.get(last - timedelta(length))) and tried.result is DayResult.SOLVED:
        length += 1
    return length
