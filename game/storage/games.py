"""Storing, loading and deleting one game."""

import os
import sqlite3
import time
from functools import cache
from typing import NamedTuple

from ..core.board import Outcome
from ..core.errors import GameError
from ..core.measures import Performance
from ..core.record import Record
from ..core.rules import Rules
from ..core.session import Session
from .codec import Packed, pack, unpack
from .database import READ_PATIENCE_S, Database

Scroll = tuple[int, int]  # the view's top left corner, in sixteenths of a square

ABANDONED = "abandoned"  # beside the board's own outcomes

# An abandoned game that is continued stays abandoned until it has a result. A result keeps its date even if
# play goes on after an undo, and so does a game that was only looked at.
_SAVE_SUMMARY = """
    INSERT INTO games (id, rows, columns, mines, level, no_guess, outcome, time_ms, bbbv, solved_bbbv, clicks,
                       ranked, aided, name, played_at, waiting_since)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET
        outcome = CASE WHEN excluded.outcome = 'unfinished' THEN outcome ELSE excluded.outcome END,
        bbbv = max(bbbv, excluded.bbbv),
        (time_ms, solved_bbbv, clicks, ranked, aided, name, waiting_since) =
        (excluded.time_ms, excluded.solved_bbbv, excluded.clicks, excluded.ranked, excluded.aided,
         excluded.name, excluded.waiting_since),
        played_at = CASE WHEN outcome IN ('won', 'lost')
                           OR (outcome, time_ms) = (excluded.outcome, excluded.time_ms)
                    THEN played_at ELSE excluded.played_at END
"""


class StoredGame(NamedTuple):
    record: Record
    waiting: bool  # to be continued
    in_play: bool  # a window has it, or was killed while it did
    scroll: Scroll


def new_game_id() -> int:
    """Random, so that a window needs neither the database nor the other windows to choose one."""
    return int.from_bytes(os.urandom(7))


def level_name(rules: Rules) -> str:
    return rules.level.name.lower() if rules.level else "custom"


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
) -> None:
    record, rules, saved_at = session.record.snapshot(), session.record.rules, now_ms()
    outcome = ABANDONED if abandoned and session.result is Outcome.UNFINISHED else session.result.value
    waiting = not abandoned and not session.board.over
    # The 3BV of a game that is still to be played would be a hint, and on a huge board would cost a frame.
    undecided = outcome == Outcome.UNFINISHED.value
    performance = Performance(record.time_ms, 0, 0, 0) if undecided else session.performance()
    summary = (
        *(game_id, *rules.size, level_name(rules), rules.no_guess, outcome, *performance),
        *(session.ranked, session.aided, record.player, saved_at, saved_at if waiting else None),
    )

    packed = cache(lambda: pack(record))  # by the writer's thread, and once however often it must try

    def write(connection: sqlite3.Connection) -> None:
        connection.execute(_SAVE_SUMMARY, summary)
        row = (game_id, *packed(), in_play and waiting, *scroll)
        connection.execute("REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)

    database.writer.submit(("game", game_id), write)


def save_verdict(database: Database, game_id: int, avoidable: bool | None) -> None:
    sql, values = "UPDATE games SET avoidable = ? WHERE id = ?", (avoidable, game_id)
    database.writer.submit(("verdict", game_id), lambda connection: connection.execute(sql, values))


def load_game(database: Database, game_id: int) -> StoredGame:
    database.writer.wait(READ_PATIENCE_S)
    sql = """
        SELECT details, layout, entries, track, waiting_since IS NOT NULL, in_play, scroll_x, scroll_y
        FROM games JOIN records USING (id) WHERE id = ?
    """
    if database.writer.holds(("game", game_id)):  # what is on the disk is out of date
        raise GameError("That game is still being saved.")
    try:
        if (row := database.connection().execute(sql, (game_id,)).fetchone()) is None:
            raise ValueError("it is no longer stored")
        *packed, waiting, in_play, x, y = row
        return StoredGame(unpack(Packed(*packed)), bool(waiting), bool(in_play), (int(x), int(y)))
    except (sqlite3.Error, OSError, ValueError, GameError) as error:
        raise GameError(f"That game cannot be read: {error}.") from error


def delete_game(database: Database, game_id: int) -> None:
    def write(connection: sqlite3.Connection) -> None:
        connection.execute("DELETE FROM records WHERE id = ?", (game_id,))
        connection.execute("DELETE FROM games WHERE id = ?", (game_id,))

    database.writer.submit(("game", game_id), write)


def waiting_games(database: Database) -> list[int]:
    """The games to be continued, latest first."""
    sql = "SELECT id FROM games WHERE waiting_since IS NOT NULL ORDER BY waiting_since DESC"
    return [game_id for (game_id,) in database.query(sql)]


def last_finished_game(database: Database) -> int | None:
    rows = database.query("SELECT id FROM games WHERE waiting_since IS NULL ORDER BY played_at DESC LIMIT 1")
    return rows[0][0] if rows else None
