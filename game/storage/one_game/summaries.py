"""A game's *summary*: its row in `games`, with what lists and statistics need of its record."""

import json
import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from ...core.board import Outcome
from ...core.errors import GameError
from ...core.measures import Performance, Terrain
from ...core.printable import printable
from ...core.record import Origin
from ...core.rules import Grade, Rules
from ...core.session import Session
from ...lazy import at_first_use
from .first_tries import first_try_writer
from .records import delete_record, drop_parts_after_a_gap, read_record

with at_first_use():
    from . import identity

ABANDONED = "abandoned"  # beside the board's own outcomes
RESTART_MS = 5000  # a game given up sooner than this is a restart, not a defeat
QUICK_TO_MEASURE = 40_000  # squares
HELPED = "(aided > (origin = 'retry'))"  # `aided` counts one for a board that was seen, and one for an aid
GRADE_CODES = {None: 0, Grade.STANDARD: 1, Grade.GENTLE: 2, Grade.HARD: 3}  # in the column `no_guess`

# An abandoned game that is continued stays abandoned until it has a result, and a defeat stays one for good.
# A result keeps its date even if play goes on after an undo, and so does a game that was only looked at.
_SAVE_SUMMARY = """
    INSERT INTO games (id, rows, columns, mines, level, no_guess, outcome, ranked, aided, defeat, name, seed,
                       waiting_since, played_at, origin, imported, interrupted, effective, no_flag, rival,
                       identity, board, time_ms, bbbv, solved_bbbv, clicks)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET
        outcome = CASE WHEN excluded.outcome = 'unfinished' THEN outcome ELSE excluded.outcome END,
        bbbv = max(bbbv, excluded.bbbv),
        defeat = defeat OR excluded.defeat,
        (origin, interrupted, board) = (excluded.origin, excluded.interrupted, excluded.board),
        (time_ms, solved_bbbv, clicks, ranked, aided, name, waiting_since, effective, no_flag, identity) =
        (excluded.time_ms, excluded.solved_bbbv, excluded.clicks, excluded.ranked, excluded.aided,
         excluded.name, excluded.waiting_since, excluded.effective, excluded.no_flag, excluded.identity),
        played_at = CASE WHEN outcome IN ('won', 'lost')
                           OR (outcome, time_ms) = (excluded.outcome, excluded.time_ms)
                    THEN played_at ELSE excluded.played_at END
"""


def new_game_id() -> int:
    """Random, so that a window needs neither the database nor the other windows to choose one."""
    return int.from_bytes(os.urandom(7))


def level_name(rules: Rules) -> str:
    return rules.level.name.lower() if rules.level else "custom"


def delete_rows(connection: sqlite3.Connection, game_id: int) -> None:
    """The record, the rival and the summary. Its board stays seen."""
    delete_record(connection, game_id)
    connection.execute("DELETE FROM rivals WHERE id = ?", (game_id,))
    connection.execute("DELETE FROM games WHERE id = ?", (game_id,))


def make_retry(connection: sqlite3.Connection, game_id: int) -> None:
    """A stored game turns out to be on a board that its player had seen."""
    for (text,) in connection.execute("SELECT details FROM records WHERE id = ?", (game_id,)).fetchall():
        with suppress(ValueError, TypeError):
            details = json.dumps(json.loads(text) | {"origin": Origin.RETRY.value})
            connection.execute("UPDATE records SET details = ? WHERE id = ?", (details, game_id))
    sql = f"UPDATE games SET origin = ?, aided = 1 + {HELPED}, ranked = 0, defeat = 0 WHERE id = ?"
    connection.execute(sql, (Origin.RETRY.value, game_id))
    connection.execute("DELETE FROM reviews WHERE id = ?", (game_id,))


def rebuild_summary(connection: sqlite3.Connection, game_id: int, played_at: int) -> None:
    """Make a game's row in `games` from its record. Raises ValueError if that cannot be read."""
    try:
        drop_parts_after_a_gap(connection, game_id)
        record, sitting = read_record(connection, game_id)
        session = Session(record)
    except GameError as error:
        raise ValueError(str(error)) from error
    connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
    summary_writer(game_id, session, played_at, session.started and not sitting.waiting, None)(connection)
    sql = """
        UPDATE games SET cleared = 1
        WHERE id = ? AND outcome = 'won'
          AND played_at <= (SELECT value + 0 FROM settings WHERE name = 'best_times_reset_at')
    """
    connection.execute(sql, (game_id,))


def summary_writer(
    game_id: int, session: Session, saved_at: int, abandoned: bool, seed: int | None, in_play: bool = False
) -> Callable[[sqlite3.Connection], object]:
    """The write that stores the session's summary as it is now."""
    record, clicks = session.record.snapshot(), session.clicks()
    rules, time_ms, decided = record.rules, record.time_ms, session.result is not Outcome.UNFINISHED
    outcome = ABANDONED if abandoned and not decided else session.result.value
    defeat = session.lost_unaided or (outcome == ABANDONED and not session.aided and time_ms >= RESTART_MS)
    aided = session.helped + (record.origin is Origin.RETRY)
    summary = (
        *(game_id, *rules.size, level_name(rules), GRADE_CODES[rules.grade], outcome, session.ranked),
        *(aided, defeat, printable(record.player), None if seed is None else hex(seed)),
        *(None if abandoned or session.board.over else saved_at, saved_at),
        *(record.origin.value, record.origin is Origin.REPLAY, session.interrupted),
        *(clicks.effective, clicks.no_flag, record.rival and printable(record.rival.name)),
    )
    openings = session.openings() if decided or not in_play else None  # in play, every move changes it
    measure = _measurer(session, abandoned)
    write_first_try = first_try_writer(game_id, session, saved_at, abandoned)
    # A module must not be first used by two threads at once.
    identify, board_of = identity.game_identity, identity.board_of

    def write(connection: sqlite3.Connection) -> None:
        known_as = None if openings is None else identify(record, openings)
        connection.execute(_SAVE_SUMMARY, (*summary, known_as, board_of(record), *measure()))
        write_first_try(connection, measure().time_ms)

    return write


def _measurer(session: Session, abandoned: bool) -> Callable[[], Performance]:
    """Gives the game's figures later, from any thread, without keeping the session alive."""
    record, decided = session.record.snapshot(), session.result is not Outcome.UNFINISHED
    if decided and record.rules.squares <= QUICK_TO_MEASURE:
        result = session.performance()  # which the session remembers
        return lambda: result
    if not (decided or abandoned) or (layout := record.layout) is None:
        return lambda: Performance(record.time_ms, 0, 0, 0)  # the 3BV would be a hint
    tiles, time_ms, clicks = session.result_tiles.copy(), session.result_ms, session.clicks().total

    @cache
    def measure() -> Performance:
        terrain = Terrain(layout)
        return Performance(time_ms, terrain.bbbv, terrain.solved_bbbv(tiles), clicks)

    return measure
