"""Merging another data folder's database, as the player's own history.

SQLite makes files beside a database even to read it, and an older one must be upgraded. So all work is done
on a copy. Each transaction adds whole games, and merging again adds only what is still missing.
"""

import shutil
import sqlite3
import tempfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

from ..core.errors import GameError, reason
from ..core.progress import Report, part_of
from ..storage.all_games.imports import MERGED_KEYS, Batch, note_batch
from ..storage.backfill import old_repeats
from ..storage.backfill.older_rows import fill_rows, unfilled_games
from ..storage.file.schema import connect, is_complete
from ..storage.file.transactions import CannotSaveError, writing
from ..storage.one_game.identity import ROUNDING_MS, UNKNOWN
from ..storage.one_game.seen import NOTE
from .totals import Refusal, Totals

_AT_ONCE = 200  # games, or ten times as many small rows
_NOT_OURS = "it is not a database of this game"
_WITH_A_GAME = ("records", "parts", "reviews")
# Two games that were played here can have the same clicks, but not the same date as well.
_SAME_GAME = f"""
    SELECT id FROM games WHERE identity BETWEEN :identity - {ROUNDING_MS} AND :identity + {ROUNDING_MS}
    AND identity != {UNKNOWN} AND (imported OR :imported OR played_at = :played_at)
"""


def merge_database(database: Path, batch: Batch, source: str, scratch: str, report: Report) -> Totals:
    """The folder `scratch` is the caller's, who can still remove it when this process has been killed."""
    totals = Totals()
    try:
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            copy = _prepared_copy(Path(source), Path(folder), part_of(report, 0, 0.5))
            with closing(connect(copy, 0)) as other:
                other.text_factory = lambda raw: raw.decode(errors="replace")
                other.row_factory = sqlite3.Row
                new_ids = _merge_games(database, batch, other, totals, part_of(report, 0.5, 1))
                _merge_progress(database, batch, other, new_ids)
    except CannotSaveError:
        raise
    except GameError as error:
        totals.refused.append(Refusal(source, str(error)))
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        totals.refused.append(Refusal(source, f"cannot read it: {reason(error)}"))
    return totals


def _prepared_copy(source: Path, scratch: Path, report: Report) -> Path:
    """Checked, in the latest version, and with an identity for every game."""
    source, copy = source.resolve(), scratch / "copy.db"
    for ending in ("", "-wal", "-journal"):  # after a kill, the last games are only in the log
        if (file := source.with_name(source.name + ending)).exists():
            shutil.copyfile(file, f"{copy}{ending}")
    with closing(sqlite3.connect(copy)) as other:
        tables = {name for (name,) in other.execute("SELECT name FROM sqlite_master")}
        if not {"games", "records"} <= tables or other.execute("PRAGMA user_version").fetchone()[0] < 1:
            raise GameError(_NOT_OURS)
        if other.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise GameError("it is damaged; start the game with --data-dir on its folder to repair it")
    with closing(connect(copy, 0)) as other, other:
        if not is_complete(other):
            raise GameError(_NOT_OURS)
        other.execute("BEGIN")
        if not other.execute("SELECT 1 FROM settings WHERE name = ?", (old_repeats.DONE,)).fetchone():
            old_repeats.judge(other)
    fill_rows(copy, unfilled_games(copy, identities=True), report)
    return copy


def _merge_games(
    database: Path, batch: Batch, other: sqlite3.Connection, totals: Totals, report: Report
) -> dict[int, int]:
    """Returns the ids here of the games that have another id there."""
    ids, new_ids = [row[0] for row in other.execute("SELECT id FROM games ORDER BY id")], {}
    for start in range(0, len(ids), _AT_ONCE):
        report(start / len(ids))
        games = [_rows_of_game(other, game_id) for game_id in ids[start : start + _AT_ONCE]]
        added = 0
        with writing(database) as connection:
            for summary, rows in games:
                layout = next((row["layout"] for table, row in rows if table == "records"), None)
                game_id, is_new = _place_for(connection, summary, layout)
                if game_id != summary["id"]:
                    new_ids[summary["id"]] = game_id
                if is_new:
                    for table, row in [("games", summary | {"batch": batch.id}), *rows]:
                        _insert(connection, "REPLACE", table, row | {"id": game_id})
                    added += 1
            if added:
                note_batch(connection, batch)
        totals.include(Totals(added, len(games) - added))
    return new_ids


def _rows_of_game(
    other: sqlite3.Connection, game_id: int
) -> tuple[dict[str, Any], list[tuple[str, dict[str, Any]]]]:
    (_, summary), *rows = [
        (table, dict(row))
        for table in ("games", *_WITH_A_GAME)
        for row in other.execute(f"SELECT * FROM {table} WHERE id = ?", (game_id,))
    ]
    return summary, rows


def _place_for(connection: sqlite3.Connection, game: dict[str, Any], layout: object) -> tuple[int, bool]:
    """The game's id here, and whether it has still to be added.

    Ids are random, so one id is one game, in a folder that was once copied. It is added again, under an id
    that follows from its own, only if it has a result there and none here, or was dealt after the copying.
    """
    if same := connection.execute(_SAME_GAME, game).fetchone():
        return same[0], False
    sql = "SELECT outcome, layout FROM games LEFT JOIN records USING (id) WHERE id = ?"
    game_id = game["id"]
    while here := connection.execute(sql, (game_id,)).fetchone():
        further = game["outcome"] in ("won", "lost") and here[0] not in ("won", "lost")
        if layout in (here[1], None) and not further:
            return game_id, False
        game_id = (game_id + 1 + zlib.crc32(repr(layout).encode()) * 2**24) % 2**56
    return game_id, True


def _merge_progress(database: Path, batch: Batch, other: sqlite3.Connection, new_ids: dict[int, int]) -> None:
    """Seen boards, daily boards and practice. Where both have a day or a puzzle, the one here stands."""
    seen = other.execute("SELECT fingerprint, game FROM seen")
    while rows := seen.fetchmany(10 * _AT_ONCE):
        with writing(database) as connection:
            connection.executemany(NOTE, [(each, new_ids.get(game, game)) for each, game in rows])
    with writing(database) as connection:
        answered = connection.execute("SELECT kind, correct, answered_at FROM answers").fetchall()
    known = set(answered)
    for table, key in MERGED_KEYS.items():
        cursor = other.execute(f"SELECT * FROM {table} ORDER BY rowid")
        while rows := cursor.fetchmany(10 * _AT_ONCE):
            with writing(database) as connection:
                for row in map(dict, rows):
                    if table == "dailies":
                        row["game"] = new_ids.get(row["game"], row["game"])
                    elif table == "puzzles" and isinstance(row["due"], int) and row["due"]:
                        row["due"] += len(answered)  # it counts the answers given in all
                    elif table == "answers" and (row["kind"], row["correct"], row["answered_at"]) in known:
                        continue
                    if (added := _insert(connection, "INSERT OR IGNORE", table, row)).rowcount:
                        sql = f"INSERT INTO merged SELECT ?, ?, {key} FROM {table} WHERE rowid = ?"
                        connection.execute(sql, (batch.id, table, added.lastrowid))
                        note_batch(connection, batch)


def _insert(connection: sqlite3.Connection, verb: str, table: str, row: dict[str, Any]) -> sqlite3.Cursor:
    """Only the columns that the table has here are named, so no text of the other file's becomes SQL."""
    names = [name for name, *_ in connection.execute(f"SELECT * FROM {table} LIMIT 0").description]
    sql = f"{verb} INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
    return connection.execute(sql, [row[name] for name in names])
