"""A game's *summary*: its row in `games`, with what lists and statistics need of its record."""

import sqlite3
from collections.abc import Callable
from functools import cache

from ...core.board import Outcome
from ...core.errors import GameError
from ...core.measures import Performance, Terrain
from ...core.printable import printable
from ...core.record import Origin
from ...core.rules import Grade, Rules
from ...core.session import Session
from . import identity
from .first_tries import first_try_writer
from .records import drop_parts_after_a_gap, read_record

ABANDONED = "abandoned"  # beside the board's own outcomes
RESTART_MS = 5000  # a game given up sooner than this is a restart, not a defeat
# No imported game is ranked, and `ranked` is in the index, so most rows are not fetched for this test.
PLAYED_HERE = "(ranked OR NOT imported)"
GRADE_CODES = {None: 0, Grade.STANDARD: 1, Grade.GENTLE: 2, Grade.HARD: 3}  # in the column `no_guess`

# An abandoned game that is continued stays abandoned until it has a result, and a defeat stays one for good.
# A result keeps its date even if play goes on after an undo, and so does a game that was only looked at.
# A merged game that is played on leaves its batch, so that undoing the merge spares it.
_SAVE_SUMMARY = f"""
    INSERT INTO games (id, rows, columns, mines, level, no_guess, outcome, ranked, aided, defeat, name, seed,
                       waiting_since, played_at, imported, effective, no_flag, identity,
                       time_ms, bbbv, solved_bbbv, clicks)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET
        outcome = CASE WHEN excluded.outcome = 'unfinished' THEN outcome ELSE excluded.outcome END,
        bbbv = max(bbbv, excluded.bbbv),
        defeat = excluded.defeat
                 OR coalesce(defeat, outcome = 'abandoned' AND NOT aided AND time_ms >= {RESTART_MS}),
        (time_ms, solved_bbbv, clicks, ranked, aided, name, waiting_since, effective, no_flag, identity) =
        (excluded.time_ms, excluded.solved_bbbv, excluded.clicks, excluded.ranked, excluded.aided,
         excluded.name, excluded.waiting_since, excluded.effective, excluded.no_flag, excluded.identity),
        played_at = CASE WHEN outcome IN ('won', 'lost')
                           OR (outcome, time_ms) = (excluded.outcome, excluded.time_ms)
                    THEN played_at ELSE excluded.played_at END,
        batch = CASE WHEN time_ms = excluded.time_ms AND excluded.outcome IN (outcome, 'unfinished')
                THEN batch END
"""


def level_name(rules: Rules) -> str:
    return rules.level.name.lower() if rules.level else "custom"


def rebuild_summary(connection: sqlite3.Connection, game_id: int, played_at: int) -> None:
    """Make a game's row in `games` from its record. Raises ValueError if that cannot be read."""
    try:
        drop_parts_after_a_gap(connection, game_id)
        record, sitting = read_record(connection, game_id)
        session = Session(record)
    except GameError as error:
        raise ValueError(str(error)) from error
    # Where the record does not say, giving up is by far the likelier, and the game can still be continued.
    waiting = sitting.in_play if sitting.waiting is None else sitting.waiting
    connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
    summary_writer(game_id, session, played_at, session.started and not waiting, None)(connection)
    sql = """
        UPDATE games SET cleared = 1
        WHERE id = ? AND outcome = 'won'
          AND played_at <= (SELECT value + 0 FROM settings WHERE name = 'best_times_reset_at')
    """
    connection.execute(sql, (game_id,))


def summary_writer(
    game_id: int, session: Session, saved_at: int, abandoned: bool, seed: int | None
) -> Callable[[sqlite3.Connection], object]:
    """The write that stores the session's summary as it is now."""
    rules, time_ms, decided = (
        session.record.rules,
        session.record.time_ms,
        session.result is not Outcome.UNFINISHED,
    )
    outcome = ABANDONED if abandoned and not decided else session.result.value
    defeat = session.lost_unaided or (outcome == ABANDONED and not session.aided and time_ms >= RESTART_MS)
    clicks, record = session.clicks(), session.record.snapshot()
    summary = (
        *(game_id, *rules.size, level_name(rules), GRADE_CODES[rules.grade], outcome, session.ranked),
        *(session.aided, defeat, printable(session.record.player), None if seed is None else hex(seed)),
        *(None if abandoned or session.board.over else saved_at, saved_at),
        *(record.origin is Origin.REPLAY, clicks.effective, clicks.no_flag),
    )
    openings = session.openings() if abandoned or decided else None  # until then, every move would change it
    measure, write_first_try = _measurer(session, abandoned), first_try_writer(game_id, session, abandoned)
    identify = identity.game_identity  # a deferred module must not be first used by two threads at once

    def write(connection: sqlite3.Connection) -> None:
        known_as = None if openings is None else identify(record, openings)
        connection.execute(_SAVE_SUMMARY, (*summary, known_as, *measure()))
        write_first_try(connection, measure())

    return write


def _measurer(session: Session, abandoned: bool) -> Callable[[], Performance]:
    """Gives the game's figures later, from any thread, without keeping the session alive."""
    record = session.record.snapshot()
    if session.result is not Outcome.UNFINISHED:
        result = session.performance()  # worked out once, for the ending
        return lambda: result
    if not abandoned or (layout := record.layout) is None:
        return lambda: Performance(record.time_ms, 0, 0, 0)  # the 3BV would be a hint
    tiles, clicks = session.board.tiles.copy(), session.clicks().total

    @cache
    def measure() -> Performance:
        terrain = Terrain(layout)
        return Performance(record.time_ms, terrain.bbbv, terrain.solved_bbbv(tiles), clicks)

    return measure
