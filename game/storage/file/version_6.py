"""The part of the sixth migration that SQL cannot do: it works out what earlier versions did not store."""

import json
import sqlite3
import zlib
from contextlib import suppress
from typing import Any

import numpy as np

from ...core.errors import GameError
from ...core.progress import Report
from ...core.quick_start import MOST_QUICK_CLICKS, QUICK_MS
from ...core.record import Origin
from ...core.session import Session
from ..merging.versions import Version, settle, versions_of
from ..one_game.fingerprints import NOTE, SHOWN, layout_fingerprint
from ..one_game.first_tries import DayResult, daily_lineage, first_try_writer
from ..one_game.identity import game_identity
from ..one_game.records import read_record, start_time
from ..one_game.summaries import ABANDONED, RESTART_MS, make_retry

_SPOILED = (ValueError, TypeError, KeyError, AttributeError, OverflowError, OSError, GameError)
_CHAPTERS = "numbers counter chords 1-1 1-2 subtracting 1-2-1 several counting guessing"
# Such a loss was judged like any other.
_FORGET_BLIND_STARTS = f"""
    UPDATE games SET avoidable = NULL
    WHERE avoidable IS NOT NULL AND no_flag AND clicks <= {MOST_QUICK_CLICKS}
      AND time_ms < {QUICK_MS} * (clicks - 1)
"""
# An import did not note the games that were there already. One of a folder held those of its sub-folders.
_SHARE_WITH_LATER_IMPORTS = """
    INSERT OR IGNORE INTO brought SELECT later.id, game
    FROM brought JOIN imports first ON first.id = batch
    JOIN imports later ON later.imported_at > first.imported_at
    WHERE substr(first.source, 1, length(later.source) + 1)
          IN (later.source, later.source || '/', later.source || '\\')
"""
_GAME = """
    SELECT games.*, details, layout, waiting, in_play, day, result
    FROM records LEFT JOIN games USING (id) LEFT JOIN dailies ON game = id WHERE id = ?
"""


def renew_rows(connection: sqlite3.Connection, report: Report) -> None:
    judged = connection.execute("DELETE FROM settings WHERE name = 'old_repeats_judged'").rowcount
    _renew_settings(connection)
    connection.execute("CREATE INDEX dailies_by_game ON dailies (game)")
    ids = connection.execute(
        "SELECT id FROM records LEFT JOIN games USING (id) ORDER BY played_at"
    ).fetchall()
    met: set[int] | None = None if judged else set()
    for done, (game_id,) in enumerate(ids):
        report(done / len(ids))
        cursor = connection.execute(_GAME, (game_id,))
        game = dict(zip([name for name, *_ in cursor.description], cursor.fetchone(), strict=True))
        with suppress(*_SPOILED):  # one spoiled row must not keep the others from being upgraded
            origin = _renew_record(connection, game_id, game)
            if game["id"] is not None:
                _note_board(connection, game, origin, met)
                _fill_figures(connection, game)
    connection.execute("DROP INDEX dailies_by_game")
    connection.execute("UPDATE games SET defeat = outcome = 'lost' AND NOT aided WHERE defeat IS NULL")
    connection.execute(_FORGET_BLIND_STARTS)
    connection.execute(_SHARE_WITH_LATER_IMPORTS)
    for doubled in connection.execute("SELECT lineage, id FROM games WHERE lineage IS NOT NULL").fetchall():
        if len(versions := versions_of(connection, *doubled)) > 1:
            with suppress(*_SPOILED):
                _join(connection, versions)


def _join(connection: sqlite3.Connection, versions: list[Version]) -> None:
    """Those that a merge made of one game. A daily board that was finished elsewhere stayed unfinished."""
    settle(connection, versions, versions)
    result, summary = versions[0].id, versions[0].summary
    connection.executemany(
        "UPDATE dailies SET game = ? WHERE game = ?", [(result, each.id) for each in versions]
    )
    session = Session(read_record(connection, result)[0])
    first_try_writer(result, session, summary["played_at"], abandoned=False)(connection, summary["time_ms"])


def _renew_settings(connection: sqlite3.Connection) -> None:
    renewed = [("no_guess", "true", '"standard"'), ("no_guess", "false", "null")]
    renewed += [("course.chapter", f'"{name}"', str(n)) for n, name in enumerate(_CHAPTERS.split(), 1)]
    connection.executemany("UPDATE settings SET value = ?3 WHERE name = ?1 AND value = ?2", renewed)


def _renew_record(connection: sqlite3.Connection, game_id: int, game: dict[str, Any]) -> Origin:
    details = json.loads(game["details"])
    origin, rules = Origin(details["origin"]), details["rules"]
    rules.setdefault("grade", "standard" if rules.pop("no_guess", False) else None)
    details["day"] = details.get("day") or game["day"]
    details.setdefault("played_at", None)
    if not details["played_at"] and origin is not Origin.REPLAY and _is_begun(game):
        details["played_at"] = start_time(game["played_at"], game["time_ms"]).isoformat()
    waiting = game["in_play"] if game["id"] is None else game["waiting_since"] is not None
    if json.dumps(details) != game["details"] or game["waiting"] is None:
        sql = "UPDATE records SET details = ?, waiting = ifnull(waiting, ?) WHERE id = ?"
        connection.execute(sql, (json.dumps(details), waiting, game_id))
    # A merge used to add a game again, under an id that follows from its own.
    first_id = (game_id - 1 - zlib.crc32(repr(game["layout"]).encode()) * 2**24) % 2**56
    sql = """
        UPDATE games SET origin = ?, lineage = (SELECT ifnull(lineage, id) FROM games WHERE id = ?)
        WHERE id = ?
    """
    connection.execute(sql, (origin.value, first_id, game_id))
    return origin


def _note_board(
    connection: sqlite3.Connection, game: dict[str, Any], origin: Origin, met: set[int] | None
) -> None:
    """The first versions took a board that came back for a new one. `met` is None if that was put right."""
    if not _is_begun(game):
        return
    bits = np.unpackbits(np.frombuffer(game["layout"], np.uint8))[: game["rows"] * game["columns"]]
    fingerprint = layout_fingerprint(bits.view(np.bool_).reshape(game["rows"], game["columns"]))
    shown = game["outcome"] != "unfinished" and not game["imported"]
    connection.execute(NOTE, (fingerprint, SHOWN if shown else game["id"]))
    if met is not None:
        # A fresh deal is no repeat, even if chance makes it like another.
        if fingerprint in met and shown and origin is not Origin.DEALT:
            make_retry(connection, game["id"])
        met.add(fingerprint)


def _fill_figures(connection: sqlite3.Connection, game: dict[str, Any]) -> None:
    if None not in (game["defeat"], game["effective"], game["identity"]) and (
        game["ranked"] or game["imported"]
    ):
        return
    session = Session(read_record(connection, game["id"])[0])
    clicks, given_up = session.clicks(), game["outcome"] == ABANDONED
    defeat = session.lost_unaided or (given_up and not game["aided"] and game["time_ms"] >= RESTART_MS)
    identity = game_identity(session.record, session.openings())
    sql = """
        UPDATE games SET (effective, no_flag, identity, interrupted, defeat) = (?, ?, ?, ?, ifnull(defeat, ?))
        WHERE id = ?
    """
    connection.execute(
        sql, (clicks.effective, clicks.no_flag, identity, session.interrupted, defeat, game["id"])
    )
    if game["day"]:
        result = DayResult.GIVEN_UP if given_up else game["result"]
        sql = "UPDATE dailies SET result = ?, percent = ?, ended_at = ? WHERE game = ?"
        connection.execute(sql, (result, session.percent_open(), game["played_at"], game["id"]))
        sql = "UPDATE games SET lineage = ? WHERE id = ? OR lineage = ?"
        connection.execute(sql, (daily_lineage(session.record), game["id"], game["id"]))


def _is_begun(game: dict[str, Any]) -> bool:
    return bool(game["time_ms"]) or game["outcome"] not in (None, "unfinished")
