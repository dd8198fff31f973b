"""The first try at each daily board, as the calendar shows it, and the write that keeps it up to date."""

import sqlite3
from collections.abc import Callable
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from ...core.board import Outcome
from ...core.measures import Performance
from ...core.record import Origin
from ...core.session import Session


class DayResult(StrEnum):
    """These values are stored."""

    SOLVED = "solved"
    HELPED = "helped"  # cleared with help, or on a board that had been seen
    LOST = "lost"  # or given up
    UNFINISHED = "unfinished"


class FirstTry(NamedTuple):
    game_id: int
    result: DayResult
    time_ms: int
    percent: int  # of the board's 3BV


def result_of(session: Session, abandoned: bool = False) -> DayResult:
    if session.result is Outcome.WON:
        return DayResult.HELPED if session.aided else DayResult.SOLVED
    return DayResult.LOST if abandoned or session.result is Outcome.LOST else DayResult.UNFINISHED


def first_try_writer(
    game_id: int, session: Session, abandoned: bool
) -> Callable[[sqlite3.Connection, Performance], None]:
    record, result = session.record, result_of(session, abandoned)
    day, level, is_daily = record.day, record.rules.level, record.day or record.origin is Origin.DAILY

    def write(connection: sqlite3.Connection, done: Performance) -> None:
        figures = result, done.time_ms, 100 * done.solved_bbbv // max(done.bbbv, 1)
        if day and level:
            row = day.isoformat(), level.name.lower(), game_id, *figures
            connection.execute("INSERT OR IGNORE INTO dailies VALUES (?, ?, ?, ?, ?, ?)", row)
        if is_daily:
            sql = "UPDATE dailies SET (result, time_ms, percent) = (?, ?, ?) WHERE game = ? AND result = ?"
            connection.execute(sql, (*figures, game_id, DayResult.UNFINISHED))

    return write


def run_of_days(tries: dict[date, FirstTry], today: date) -> int:
    """The days solved in a row, up to today. Today ends no run until its first try has failed."""
    still_open = today not in tries or tries[today].result is DayResult.UNFINISHED
    last, length = today - timedelta(still_open), 0
    while (tried := tries.get(last - timedelta(length))) and tried.result is DayResult.SOLVED:
        length += 1
    return length
