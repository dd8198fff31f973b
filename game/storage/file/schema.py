"""The tables, and opening a database so that it has them.

Each migration takes the schema one version up. Never edit one that has been released: add another, and
keep a database of the old version in tests/storage/fixtures.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from ...core.progress import Report, unreported
from ...core.text import tr
from ...lazy import at_first_use

with at_first_use():
    from . import version_6, version_7

MIGRATIONS = [
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

    -- What lists and statistics need. It is all derived from the record, and kept apart to scan quickly.
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        rows INTEGER NOT NULL,
        columns INTEGER NOT NULL,
        mines INTEGER NOT NULL,
        level TEXT NOT NULL,
        no_guess INTEGER NOT NULL,
        outcome TEXT NOT NULL,
        time_ms INTEGER NOT NULL,
        bbbv INTEGER NOT NULL,
        solved_bbbv INTEGER NOT NULL,
        clicks INTEGER NOT NULL,
        ranked INTEGER NOT NULL,
        aided INTEGER NOT NULL,
        name TEXT NOT NULL,
        played_at INTEGER NOT NULL,
        waiting_since INTEGER
    );
    CREATE INDEX games_by_date ON games (played_at);
    CREATE INDEX games_by_level ON games (level, no_guess, played_at, outcome, aided, ranked, time_ms);
    CREATE INDEX ranked_wins ON games (level, no_guess, time_ms, played_at) WHERE ranked AND outcome = 'won';
    CREATE INDEX waiting_games ON games (waiting_since) WHERE waiting_since IS NOT NULL;

    CREATE TABLE records (
        id INTEGER PRIMARY KEY,
        details TEXT NOT NULL,
        layout BLOB,
        entries BLOB NOT NULL,
        track BLOB NOT NULL,
        in_play INTEGER NOT NULL,
        scroll_x INTEGER NOT NULL,
        scroll_y INTEGER NOT NULL
    )
    """,
    """
    ALTER TABLE games ADD COLUMN avoidable INTEGER;
    CREATE INDEX judged_losses ON games (level, no_guess, played_at, avoidable) WHERE avoidable IS NOT NULL;

    -- A puzzle is due once the player has given `due` answers in all. A solved one has no `due`.
    CREATE TABLE puzzles (position TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, due INTEGER);
    CREATE TABLE answers (kind TEXT NOT NULL, correct INTEGER NOT NULL, answered_at INTEGER NOT NULL)
    """,
    """
    -- What was added to a record after its row in `records`. The last part has the clock and the sitting.
    CREATE TABLE parts (
        id INTEGER NOT NULL,
        first_entry INTEGER NOT NULL,
        first_event INTEGER NOT NULL,
        end_entry INTEGER NOT NULL,
        end_event INTEGER NOT NULL,
        seam INTEGER NOT NULL,
        time_ms INTEGER NOT NULL,
        player TEXT NOT NULL,
        waiting INTEGER NOT NULL,
        in_play INTEGER NOT NULL,
        scroll_x INTEGER NOT NULL,
        scroll_y INTEGER NOT NULL,
        entries BLOB NOT NULL,
        track BLOB NOT NULL,
        PRIMARY KEY (id, first_entry, first_event)
    );
    ALTER TABLE records ADD COLUMN waiting INTEGER;

    CREATE TABLE seen (fingerprint INTEGER PRIMARY KEY, game INTEGER NOT NULL);
    ALTER TABLE games ADD COLUMN seed TEXT;

    -- Lost or given up before it had any help. Earlier rows have NULL.
    ALTER TABLE games ADD COLUMN defeat INTEGER;

    -- A win from before the last reset of the best times.
    ALTER TABLE games ADD COLUMN cleared INTEGER NOT NULL DEFAULT 0;
    UPDATE games SET cleared = 1
    WHERE outcome = 'won' AND played_at <= (SELECT value + 0 FROM settings WHERE name = 'best_times_reset_at')
    """,
    """
    -- The first try at each daily board. It outlives its game. Earlier games stored no day, but have a date.
    CREATE TABLE dailies (
        day TEXT NOT NULL,
        level TEXT NOT NULL,
        game INTEGER NOT NULL,
        result TEXT NOT NULL,
        time_ms INTEGER NOT NULL,
        percent INTEGER NOT NULL,
        UNIQUE (level, day)
    );
    INSERT OR IGNORE INTO dailies
    SELECT date(played_at / 1000, 'unixepoch', 'localtime'), level, id,
           CASE outcome WHEN 'won' THEN CASE WHEN aided THEN 'helped' ELSE 'solved' END
                        WHEN 'unfinished' THEN outcome ELSE 'lost' END,
           time_ms, 100 * solved_bbbv / max(bbbv, 1)
    FROM games CROSS JOIN records USING (id)
    WHERE no_guess AND NOT ranked AND (outcome != 'unfinished' OR time_ms > 0)
      AND details LIKE '%"origin": "daily"%'
    ORDER BY played_at
    """,
    """
    -- `imported` is a replay from a file. `batch` is the import that brought a replay or a merged game.
    ALTER TABLE games ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN batch INTEGER;
    CREATE INDEX games_by_batch ON games (batch) WHERE batch IS NOT NULL;

    -- Earlier rows have NULL in these three until they are worked out from the record.
    ALTER TABLE games ADD COLUMN effective INTEGER;
    ALTER TABLE games ADD COLUMN no_flag INTEGER;
    ALTER TABLE games ADD COLUMN identity INTEGER;
    CREATE INDEX games_by_identity ON games (identity) WHERE identity IS NOT NULL;

    CREATE TABLE imports (id INTEGER PRIMARY KEY, source TEXT NOT NULL, imported_at INTEGER NOT NULL);

    -- The rows that a merge added to tables other than `games`, so that it can be undone.
    CREATE TABLE merged (batch INTEGER NOT NULL, target TEXT NOT NULL, key TEXT NOT NULL);

    -- A review goes with its game, and also when the game is played on.
    CREATE TABLE reviews (id INTEGER PRIMARY KEY, version INTEGER NOT NULL, data BLOB NOT NULL);
    CREATE TRIGGER review_of_deleted_game AFTER DELETE ON games
    BEGIN DELETE FROM reviews WHERE id = old.id; END;
    CREATE TRIGGER review_of_changed_game AFTER UPDATE OF clicks ON games WHEN new.clicks != old.clicks
    BEGIN DELETE FROM reviews WHERE id = old.id; END
    """,
    """
    -- Every import that held a replay. Batch 0 is a merge, which has no undo.
    CREATE TABLE brought (batch INTEGER NOT NULL, game INTEGER NOT NULL, UNIQUE (batch, game));
    CREATE INDEX brought_by_game ON brought (game);
    CREATE TRIGGER batches_of_deleted_game AFTER DELETE ON games
    BEGIN DELETE FROM brought WHERE game = old.id; END;
    INSERT INTO brought SELECT ifnull(imports.id, 0), games.id
    FROM games LEFT JOIN imports ON imports.id = batch AND source NOT LIKE '%.db' WHERE imported;
    DROP TABLE merged;
    DROP INDEX games_by_batch;

    -- What the versions of one game share, on whichever computer they were played. NULL stands for its id.
    UPDATE games SET batch = NULL;
    ALTER TABLE games RENAME COLUMN batch TO lineage;
    CREATE INDEX games_by_lineage ON games (lineage) WHERE lineage IS NOT NULL;

    -- Where the board came from. The record's own word then replaces this, if it can be read.
    ALTER TABLE games ADD COLUMN origin TEXT NOT NULL DEFAULT 'dealt';
    UPDATE games SET origin = CASE WHEN imported THEN 'replay' WHEN ranked THEN 'dealt' ELSE 'file' END;
    ALTER TABLE games ADD COLUMN interrupted INTEGER NOT NULL DEFAULT 0;
    UPDATE OR REPLACE settings SET name = 'color_blind' WHERE name = 'colour_blind';
    ALTER TABLE dailies ADD COLUMN ended_at INTEGER NOT NULL DEFAULT 0
    """,
    """
    -- `board` is shared by the games on one layout. `rival` is the name of whoever was raced, or NULL.
    ALTER TABLE games ADD COLUMN board INTEGER;
    ALTER TABLE games ADD COLUMN rival TEXT;
    CREATE INDEX games_by_board ON games (board) WHERE board IS NOT NULL;

    -- The rival's record, under the id of the race, so that it outlives the game or file that it came from.
    CREATE TABLE rivals (
        id INTEGER PRIMARY KEY,
        details TEXT NOT NULL,
        layout BLOB NOT NULL,
        entries BLOB NOT NULL,
        track BLOB NOT NULL
    );

    -- Scored runs of puzzles.
    CREATE TABLE runs (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        saved_at INTEGER NOT NULL,
        score INTEGER NOT NULL,
        details TEXT NOT NULL
    );
    CREATE INDEX runs_by_kind ON runs (kind, saved_at)
    """,
]


def statements(migration: str) -> list[str]:
    """The semicolon that closes a trigger's body does not end a statement."""
    return re.split(";(?! END)", migration)


def connect(path: Path, patience_s: float, report: Report = unreported) -> sqlite3.Connection:
    """Open the database, creating or upgrading it as needed. The caller begins its own transactions."""
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=patience_s, isolation_level=None)
    try:
        upgrade(connection, report)
        connection.execute("PRAGMA synchronous = EXTRA")  # a commit must survive a power cut
        connection.execute("PRAGMA fullfsync = ON")  # which on macOS takes this as well
        connection.execute("PRAGMA cache_spill = OFF")  # so that only a commit changes the file
    except BaseException:
        connection.close()
        raise
    return connection


def upgrade(connection: sqlite3.Connection, report: Report = unreported) -> None:
    """All in one transaction, so that a kill leaves the old version whole."""
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    outdated = _version(connection) < len(MIGRATIONS)
    # With a write-ahead log, the file alone would lack the latest games after a kill.
    connection.execute("PRAGMA journal_mode = DELETE")
    if not outdated:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version = _version(connection)  # again under the lock, since another window may just have done this
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        for migration in MIGRATIONS[version:]:
            for statement in statements(migration):
                connection.execute(statement)
        # These come last, since they use the game's own code, which knows only the latest tables.
        if 0 < version < 6:
            version_6.renew_rows(connection, report)
        if 0 < version < 7:
            version_7.link_boards(connection, report)
            version_7.mark_helped_retries(connection)


def is_complete(connection: sqlite3.Connection) -> bool:
    """Whether it has every table, column and index that a new database has."""
    sql = "SELECT part.name, field.name FROM sqlite_master part LEFT JOIN pragma_table_info(part.name) field"
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as new:
        upgrade(new)
        return set(new.execute(sql)) <= set(connection.execute(sql))


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):  # so it must not be touched
        raise sqlite3.DatabaseError(tr("it is from a newer version of Minesweeper"))
    return version
