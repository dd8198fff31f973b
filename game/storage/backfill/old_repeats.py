"""Earlier versions took a board that came back for a new one. This makes those games retries, once."""

import json
import sqlite3
from contextlib import suppress

import numpy as np

from ...core.record import Origin
from ..database import Database
from ..one_game.seen import BEGUN, every_way_round, stored_layout

DONE = "old_repeats_judged"  # a row in `settings`

# A fresh deal is no repeat, even if chance makes it like another. A game that waits is checked when resumed.
_SUSPECTS = """
    SELECT id, rows, columns, layout FROM games CROSS JOIN records USING (id)
    WHERE NOT ranked AND NOT imported AND outcome != 'unfinished'
      AND details NOT LIKE '%"origin": "dealt"%' AND details NOT LIKE '%"origin": "retry"%'
"""
_IN_ORDER = f"""
    SELECT id, rows, columns, layout FROM games CROSS JOIN records USING (id) WHERE {BEGUN} ORDER BY played_at
"""


def judge_old_repeats(database: Database) -> None:
    """That grows with the history, so the writer's thread does it."""
    if database.query("SELECT count(*) FROM settings WHERE name = ?", (DONE,), fresh=False) == [(0,)]:
        database.writer.submit(DONE, judge)


def judge(connection: sqlite3.Connection) -> None:
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    for game_id in _repeats(connection):
        (text,) = connection.execute("SELECT details FROM records WHERE id = ?", (game_id,)).fetchone()
        with suppress(ValueError, TypeError):  # a spoilt record must not keep the others from being judged
            details = json.dumps(json.loads(text) | {"origin": Origin.RETRY.value})
            connection.execute("UPDATE records SET details = ? WHERE id = ?", (details, game_id))
        connection.execute("UPDATE games SET aided = 1, defeat = 0 WHERE id = ?", (game_id,))
    connection.execute("REPLACE INTO settings VALUES (?, 'true')", (DONE,))


def _repeats(connection: sqlite3.Connection) -> list[int]:
    """Only the few suspects are unpacked and turned. Every other game costs one look-up of its bytes."""
    suspects: set[int] = set()
    boards: dict[tuple[object, ...], int] = {}  # each stored form of a board, and one id for all its forms
    for game_id, *stored in connection.execute(_SUSPECTS):
        suspects.add(game_id)
        if tuple(stored) not in boards and (layout := stored_layout(stored)) is not None:
            for form in every_way_round(layout):
                boards[(*form.shape, np.packbits(form).tobytes())] = game_id
    met, repeats = set(), []
    for game_id, *stored in connection.execute(_IN_ORDER) if suspects else ():
        if (board := boards.get(tuple(stored))) is not None:
            if board in met and game_id in suspects:
                repeats.append(game_id)
            met.add(board)
    return repeats
