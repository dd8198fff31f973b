"""The boards that the player has met, so that one which comes back is known for a retry.

A *fingerprint* is a number that stands for a layout, whichever way round it is, or for a seed. The table
`seen` gives the one game that has met it, or `SHOWN` once even that game has no claim to be surprised by it.
It outlives the games.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ...core.grid import Mask
from ...core.rules import Rules
from ..database import Database

SHOWN = 0  # in place of a game's id

NOTE = f"""
    INSERT INTO seen VALUES (?, ?)
    ON CONFLICT (fingerprint) DO UPDATE SET game = {SHOWN} WHERE game != excluded.game
"""
BEGUN = "(outcome != 'unfinished' OR time_ms > 0)"


def layout_fingerprint(layout: Mask) -> int:
    forms = min((form.shape, np.packbits(form).tobytes()) for form in _upright_forms(layout))
    return _fingerprint(f"layout {forms[0]}".encode() + forms[1])


def seed_fingerprint(seed: int, rules: Rules) -> int:
    """The first click shifts only a few of a seed's mines, so it is no part of this."""
    return _fingerprint(f"seed {seed:x} {rules.size} {rules.no_guess}".encode())


def game_fingerprint(game_id: int) -> int:
    """For a fresh deal, which is no other game's board even if chance makes them alike."""
    return _fingerprint(f"game {game_id}".encode())


def note_seen(database: Database, layout: Mask) -> None:
    """The player was shown these mines, so every game on them is a retry from now on."""
    note(database, [layout_fingerprint(layout)], SHOWN)


def note(database: Database, fingerprints: Iterable[int], game_id: int) -> None:
    for fingerprint in fingerprints:
        key = ("shown" if game_id == SHOWN else "met", fingerprint)
        database.writer.submit(key, _noting(fingerprint, game_id))


def is_known(database: Database, fingerprint: int, game_id: int, *, noted: bool) -> bool:
    """Whether it was met outside this game, which has or has not `noted` it itself. It never waits."""
    holds = database.writer.holds
    if holds(("shown", fingerprint)) or (not noted and holds(("met", fingerprint))):
        return True
    sql = "SELECT 1 FROM seen WHERE fingerprint = ? AND game != ?"
    return bool(database.query(sql, (fingerprint, game_id), fresh=False))


def search_stored_games(database: Database, layout: Mask, fingerprint: int, game_id: int) -> None:
    """Look for the layout in games that left no fingerprint, such as those of earlier versions.

    That grows with the history, so the writer's thread does it, and `is_known` has the answer afterwards.
    """

    def write(connection: sqlite3.Connection) -> None:
        if _is_stored(lambda sql, values: connection.execute(sql, values).fetchall(), layout, game_id):
            connection.execute(NOTE, (fingerprint, SHOWN))

    database.writer.submit(("search", game_id), write)


def finish_search(database: Database, layout: Mask, game_id: int) -> bool:
    """For a game that has ended before the writer could search: whether the layout is stored."""
    pending = database.writer.holds(("search", game_id))
    return pending and _is_stored(
        lambda sql, values: database.query(sql, values, fresh=False), layout, game_id
    )


def note_before_deleting(connection: sqlite3.Connection, game_id: int) -> None:
    """The game may have left no fingerprint, and `search_stored_games` will no longer find it."""
    sql = f"SELECT rows, columns, layout FROM games JOIN records USING (id) WHERE id = ? AND {BEGUN}"
    if (layout := stored_layout(connection.execute(sql, (game_id,)).fetchone())) is not None:
        connection.execute(NOTE, (layout_fingerprint(layout), SHOWN))


def stored_layout(row: object) -> Mask | None:
    """From a game's rows, columns and layout as they are stored, if they make one."""
    match row:
        case int(rows), int(columns), bytes(bits) if min(rows, columns) > 0 < len(bits) * 8 >= rows * columns:
            layout = np.unpackbits(np.frombuffer(bits, np.uint8), count=rows * columns).view(np.bool_)
            return layout.reshape(rows, columns)
    return None


def every_way_round(layout: Mask) -> list[Mask]:
    return _mirrored(layout) + _mirrored(layout.T)


def _noting(fingerprint: int, game_id: int) -> Callable[[sqlite3.Connection], object]:
    return lambda connection: connection.execute(NOTE, (fingerprint, game_id))


def _is_stored(query: Callable[[str, Sequence[Any]], list[Any]], layout: Mask, game_id: int) -> bool:
    sql = f"""
        SELECT 1 FROM games CROSS JOIN records USING (id)
        WHERE rows = ? AND columns = ? AND mines = ? AND id != ? AND {BEGUN}
          AND layout IN (?, ?, ?, ?, ?, ?, ?, ?) LIMIT 1
    """
    forms, mines = every_way_round(layout), int(np.count_nonzero(layout))
    for shape in {form.shape for form in forms}:
        blobs = [np.packbits(form).tobytes() if form.shape == shape else None for form in forms]
        if query(sql, (*shape, mines, game_id, *blobs)):
            return True
    return False


def _upright_forms(layout: Mask) -> list[Mask]:
    """Every mirroring and turn of the layout that is no taller than it is wide."""
    turns = [turn for turn in (layout, layout.T) if turn.shape[0] <= turn.shape[1]]
    return [form for turn in turns for form in _mirrored(np.ascontiguousarray(turn))]


def _mirrored(layout: Mask) -> list[Mask]:
    return [layout, layout[::-1], layout[:, ::-1], layout[::-1, ::-1]]


def _fingerprint(data: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), signed=True)
